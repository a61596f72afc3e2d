#include "plan/terrain/hills.h"
#include "plan/terrain/land.h"
#include "support/planning.h"

#define BOUNDS "'automata': false, 'bounds': {'min': [-60, -40, -60], 'max': [60, 40, 60]}"

static const gr_passage *passage_to(const planned *cave, const char *name) {
    for (uint32_t at = 0; at < cave->home->passage_count; at++)
        if (!strcmp(cave->home->passages[at].to, name))
            return &cave->home->passages[at];
    cr_log_error("no passage leads to %s", name);
    abort();
}

Test(terrain, the_ground_passes_through_a_heightmap_and_depth_is_below_it) {
    planned cave = must_plan("{%s, 'pois': [{'kind': 'inlet', 'depth': 17}], 'terrain': {'heightmap': {'spacing': 20, "
                             "'center': [10, 2, 0], 'rows': [[0, 9, 3, 5], [4, 1, 12, 0], [7, 7, 2, 8]]}}}",
                             BOUNDS);
    const gr_heightmap_spec *map = &cave.spec->values.terrain.heightmap;
    for (int at = 0; at < 12; at++) {
        const int x = at % 4, z = at / 4;
        cr_expect_float_eq(gr_land_at(cave.home->ground, (gr_vec3){20 * x - 20, 0, 20 * z - 20}),
                           2 + map->rows[z].heights[x], 1e-4);
    }
    const gr_vec3 position = cave.home->chambers[0].position;
    cr_expect_float_eq(gr_land_at(cave.home->ground, position) - position.y, 17, 0.05);
    planned_free(&cave);
}

// The mean bend of the ground where it is steep without its finer octaves.
static double roughness_of_slopes(double damping) {
    gr_spec spec = {.terrain = {.relief = 30, .size = 40, .octaves = 5, .damping = damping}}, broad = spec;
    broad.terrain.octaves = 1;
    double sum = 0;
    for (int at = 0; at < 2000; at++) {
        const gr_vec3 here = {at * 1.7, 0, at % 45 * 13}, east = {here.x + 2, 0, here.z},
                      west = {here.x - 2, 0, here.z};
        if (fabs(gr_hills_height(&broad, east) - gr_hills_height(&broad, west)) > 1.5)
            sum += fabs(gr_hills_height(&spec, east) + gr_hills_height(&spec, west) - 2 * gr_hills_height(&spec, here));
    }
    return sum;
}

Test(terrain, slope_damps_the_finer_octaves) {
    cr_expect_lt(roughness_of_slopes(1), 0.5 * roughness_of_slopes(0));
}

Test(terrain, a_path_goes_round_a_hill_unless_slope_is_free) {
    double highest[2] = {0};
    for (int costly = 0; costly < 2; costly++) {
        planned cave =
            must_plan("{%s, 'pois': [{'name': 'a', 'position': [-45, 1, 0], 'radius': 4}], 'terrain': "
                      "{'approach': 'east', 'slope_cost': %d, 'heightmap': {'spacing': 20, 'rows': [[0, 0, 0, "
                      "0, 0], [0, 0, 0, 0, 0], [0, 0, 12, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]}}}",
                      BOUNDS, 4 * costly);
        const gr_passage *path = passage_to(&cave, "a, trailhead");
        const double grade = gr_clearances_of(&cave.spec->values).grade;
        cr_expect_gt(path->end.x, 50);
        for (const gr_station *at = path->stations + 1; at < path->stations + path->station_count; at++) {
            highest[costly] = gr_max(highest[costly], floor_of(at));
            cr_expect_leq(fabs(floor_of(at) - floor_of(at - 1)), grade * gr_flat_distance(at->centre, at[-1].centre));
            cr_expect_float_eq(gr_land_at(cave.home->ground, at->centre), floor_of(at), 0.15);
        }
        planned_free(&cave);
    }
    cr_expect(highest[0] > 6 && highest[1] < 3, "%g and %g", highest[0], highest[1]);
}

Test(terrain, links_stay_under_a_valley) {
    planned cave = must_plan("{%s, 'pois': [{'name': 'a', 'kind': 'inlet', 'position': [-45, 0, 0], 'radius': 4}, "
                             "{'name': 'b', 'kind': 'outlet', 'position': [45, 0, 0], 'radius': 4}], 'terrain': "
                             "{'heightmap': {'spacing': 30, 'rows': [[14, -4, 14], [14, -4, 14]]}}}",
                             BOUNDS);
    const gr_passage *link = passage_to(&cave, "b");
    for (const gr_station *at = link->stations; at < link->stations + link->station_count; at++)
        cr_expect_geq(gr_land_at(cave.home->ground, at->centre) - floor_of(at), 3 + 2.9);
    planned_free(&cave);
}

#define GATE "'links': [{'from': 'a', 'to': 'b', 'gate': true}]"

Test(terrain, refusals_name_a_remedy) {
    const char *const cases[][3] = {
        {"'pois': [{'name': 'a', 'kind': 'entrance'}, {'name': 'b', 'kind': 'entrance'}], 'terrain': {}, " GATE,
         "/pois/1", "round a gate"},
        {"'pois': [{'name': 'a', 'kind': 'entrance'}, {'name': 'b'}], 'terrain': {'sinkholes': 1}, " GATE,
         "/terrain/sinkholes", "Only 0 of the 1"},
        {"'pois': [{'kind': 'inlet', 'depth': 1}], 'terrain': {}", "/pois/0", "too little roof"},
        {BOUNDS ", 'terrain': {'level': 30}", "/terrain", "outside the bounds"},
        {"'bounds': {'min': [0, 0, 0], 'max': [4000, 90, 4000]}, 'terrain': {}", "/terrain", "4300000"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        planned cave = try_plan("{%s}", cases[at][0]);
        cr_expect(!cave.plan && !strcmp(cave.error.pointer, cases[at][1]) && strstr(cave.error.detail, cases[at][2]),
                  "%s: %s", cases[at][0], cave.error.detail);
        planned_free(&cave);
    }
}
