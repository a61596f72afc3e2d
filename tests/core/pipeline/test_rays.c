// Rays and points, against a brute-force test of the delivered triangles.
#include "asking.h"
#include "support/thorough.h"

TestSuite(rays, .fini = stop_asking);

static const char *const extractors[] = {"mc33", "surface_nets", "dual_contouring"};

// What a random spec has besides its seed, extractor, voxel size and smoothness. The volumes leave islands to remove.
static const char *const kinds[] = {
    "'pois': 3",
    "'pois': 2, 'noise': true, 'bounds': {'min': [-32, -32, -32], 'max': [32, 0, 32]}",
    "'endless': true",
    "'pois': 2, 'terrain': true",
    "'pois': [{'name': 'a', 'radius': 4, 'open': true}, {'name': 'b'}], 'generator': 1",
};

// Opens a random cave, edits it round some point of its air, and returns the box there.
static gr_box open_random_cave(uint64_t number) {
    static const double voxel_sizes[] = {0.5, 0.35, 0.8};
    const uint64_t key = gr_hash(77, number);
    const double voxel_size = voxel_sizes[gr_hash(key, 0) % 3];
    ask_cave("{'seed': %d, 'extractor': '%s', 'voxel_size': %g, 'smoothness': %s, %s}", (int)(key % 100000),
             extractors[number % 3], voxel_size, gr_hash(key, 1) % 4 ? "1" : "0", kinds[number % 5]);
    gr_vec3 middle = gr_vec3_of(grotto_cave_poi(cave, 0).position);
    if (grotto_cave_describe(cave).endless) {
        const grotto_box bounds = grotto_cave_describe(cave).bounds;
        const gr_vec3 far = {9000000.3, (bounds.min[1] + bounds.max[1]) / 2, -7000000.7};
        for (uint64_t tried = 0; !tried || !point_at(middle).air; tried++) {
            cr_assert_lt(tried, 100000);
            middle = gr_add(far, random_vector(gr_hash(key, tried), 20 + 0.01 * (double)tried));
        }
    }
    const double reach = 14 * voxel_size;
    for (uint64_t at = 0; at < 6; at++) {
        const uint64_t own = gr_hash(key, 100 + at);
        grotto_edit edit = ball(at % 3 == 2 ? GROTTO_FILL : GROTTO_DIG, gr_add(middle, random_vector(own, reach)),
                                gr_random_between(own, 3, 1, 3.5));
        if (at % 2)
            edit = (grotto_edit){edit.op,
                                 GROTTO_BOX,
                                 {edit.center[0], edit.center[1], edit.center[2]},
                                 .size = {4, 2, 3},
                                 .rotation = {0, gr_random_between(own, 4, 0, 90), 20}};
        cast(middle, gr_vec3_of(edit.center)); // so that the cache holds chunks that the edit outdates
        add_edit(edit);
    }
    return gr_box_around(middle, reach);
}

static gr_vec3 random_in(gr_box box, uint64_t key) {
    return gr_add(gr_mix(box.min, box.max, 0.5), random_vector(key, (box.max.x - box.min.x) / 2));
}

// Rock or air, by the nearest triangle along an axis; false if there is none in the box.
static bool judge_side(const triangles *shell, gr_box box, gr_vec3 at, bool *air) {
    const gr_vec3 ends[] = {{at.x, box.min.y, at.z}, {box.max.x, at.y, at.z}, {at.x, at.y, box.min.z}};
    meeting nearest = {.distance = INFINITY};
    for (size_t way = 0; way < 3; way++) {
        const meeting met = first_meeting(shell, at, ends[way], true);
        if (met.distance < nearest.distance) {
            nearest = met;
            *air = gr_dot(met.normal, gr_sub(ends[way], at)) < 0;
        }
    }
    return nearest.distance < 1;
}

static void expect_height(const triangles *shell, gr_vec3 from, double end, double answer) {
    const double distance = first_meeting(shell, from, (gr_vec3){from.x, end, from.z}, false).distance;
    if (isfinite(distance))
        cr_expect_float_eq(answer, from.y + copysign(distance, end - from.y), 1e-3);
    else
        cr_expect_gt(fabs(answer - from.y), fabs(end - from.y) - 1e-3);
}

// Returns how many points it could judge.
static int check_random_cave(uint64_t number) {
    const gr_box box = open_random_cave(number);
    triangles shell = delivered(box, GROTTO_LAYER_SHELL);
    int judged = 0;
    for (uint64_t ray = 0; ray < 120; ray++) {
        const gr_vec3 from = random_in(box, gr_hash(number, 2 * ray)),
                      to = random_in(box, gr_hash(number, 2 * ray + 1));
        const meeting expected = first_meeting(&shell, from, to, false);
        const grotto_hit hit = cast(from, to);
        cr_assert_eq(hit.found, isfinite(expected.distance), "cave %d, ray %d", (int)number, (int)ray);
        if (!hit.found)
            continue;
        cr_expect_float_eq(hit.distance, expected.distance, 1e-3, "cave %d, ray %d", (int)number, (int)ray);
        cr_expect_float_eq(gr_distance(from, gr_vec3_of(hit.position)), hit.distance, 1e-6);
        cr_expect_gt(gr_dot(gr_vec3_of(hit.normal), expected.normal), 0.999);
        cr_expect(hit.material);

        // Points so near the wall that the samples alone cannot place them.
        const gr_vec3 at = gr_add(gr_vec3_of(hit.position), random_vector(gr_hash(number, 999 + ray), 0.1));
        const grotto_point point = point_at(at);
        bool air = false;
        if (!gr_box_contains(box, at) || !judge_side(&shell, box, at, &air))
            continue;
        judged++;
        cr_assert_eq(point.air, air, "cave %d, point %d", (int)number, (int)ray);
        cr_expect_eq(point.material == NULL, air);
        if (air) {
            expect_height(&shell, at, box.min.y, point.floor);
            expect_height(&shell, at, box.max.y, point.ceiling);
        }
    }
    free(shell.corners);
    return judged;
}

// Five caves cover every extractor and every kind, and fifteen every pair of them. GROTTO_CAVES tries more.
Test(rays, and_points_agree_with_the_triangles_of_random_edited_caves) {
    const char *given = getenv("GROTTO_CAVES");
    const int count = given ? (int)strtol(given, NULL, 10) : is_thorough() ? 15 : 5;
    int judged = 0;
    for (int number = 0; number < count; number++)
        judged += check_random_cave((uint64_t)number);
    cr_expect_gt(judged, 25 * count);
}

Test(rays, and_points_agree_at_the_open_edge_of_a_doorway) {
    cr_expect_gt(check_random_cave(109), 0);
}

// One of the whole points of a cube round the origin.
static gr_vec3 point_of_cube(int number, int side) {
    const int x = number % side - side / 2, y = number / side % side - side / 2, z = number / side / side - side / 2;
    return (gr_vec3){x, y, z};
}

// These run along the faces and edges of cells and chunks, and through the corners of triangles.
Test(rays, never_leak_out_of_a_closed_room) {
    for (int extractor = 0; extractor < 6; extractor++) {
        ask_cave("{'extractor': '%s', 'smoothness': %d, 'pois': [], 'automata': false, 'shapes': ["
                 "{'op': 'dig', 'shape': 'box', 'center': [0, 0, 0], 'size': [8, 4, 6]},"
                 "{'op': 'dig', 'shape': 'sphere', 'center': [0, 0, 0], 'radius': 3.5}]}",
                 extractors[extractor % 3], extractor / 3);
        for (int start = 0; start < 27; start++) {
            const gr_vec3 from = gr_scale(point_of_cube(start, 3), 0.25);
            for (int way = 0; way < 125; way++) {
                const gr_vec3 direction = point_of_cube(way, 5);
                cr_assert_eq(cast(from, gr_add(from, gr_scale(direction, 16))).found, way != 62);
            }
        }
        triangles shell = delivered(gr_box_around((gr_vec3){0}, 6), GROTTO_LAYER_SHELL);
        for (size_t at = 0; at < shell.count; at++)
            cr_assert(cast((gr_vec3){0}, gr_scale(shell.corners[at][at % 3], 2)).found);
        free(shell.corners);
    }
}

Test(rays, pass_from_rock_into_air_and_may_start_anywhere) {
    ask_cave(SHAPES("", BALL(0, 0, 0, 4)));
    const grotto_hit hit = cast((gr_vec3){-1e9, 0.1, 0.1}, (gr_vec3){1e9, 0.1, 0.1});
    cr_expect_float_eq(hit.position[0], 4, 0.03);
    cr_expect_float_eq(hit.distance, 1e9 + 4, 0.03);
    cr_expect_lt(hit.normal[0], -0.99);
    cr_expect(!cast((gr_vec3){0}, (gr_vec3){3.9, 0, 0}).found);
    cr_expect(!cast((gr_vec3){1e12, 1e12, 1e12}, (gr_vec3){1e12, -1e12, 1e12}).found);
    cr_expect(point_at((gr_vec3){1e12, -1e12, 0}).material);
}

Test(rays, errors_point_at_the_item) {
    ask_cave("{'endless': true, 'automata': false, 'landforms': 0}");
    const double under_all = grotto_cave_describe(cave).bounds.min[1] - 0.75;
    grotto_ray rays[2] = {[1] = {{0, under_all, 0}, {5000, under_all, 0}}};
    grotto_hit hits[2];
    assert_refused(grotto_query_rays(query, rays, 2, 0, hits, &error), GROTTO_OVER_LIMIT, "4096 m");
    cr_expect_str_eq(error.pointer, "/1");
    rays[1].to[2] = NAN;
    assert_refused(grotto_query_rays(query, rays, 2, 0, hits, &error), GROTTO_INVALID, "Z must be a number");
    cr_expect_str_eq(error.pointer, "/1/to");
}

Test(rays, an_edit_remakes_only_the_chunks_that_it_touches) {
    ask_cave(SHAPES("", BALL(8, 8, 8, 3) "," BALL(72, 8, 8, 3)));
    const gr_vec3 here = {8, 8, 8}, there = {72, 8, 8}, down = {0, -7, 0};
    cast(here, gr_add(here, down));
    cast(there, gr_add(there, down));
    cr_expect_eq(grotto_query_chunks_made(query), 4, "a shell and its materials for each");
    add_edit(ball(GROTTO_DIG, (gr_vec3){8, 6, 8}, 2));
    cr_expect_float_eq(cast(there, gr_add(there, down)).distance, 3, 0.02);
    cr_expect_eq(grotto_query_chunks_made(query), 0);
    cr_expect_float_eq(cast(here, gr_add(here, down)).distance, 4, 0.02);
    cr_expect_eq(grotto_query_chunks_made(query), 2);
}

Test(rays, the_cache_keeps_to_its_budget_and_changes_no_answer) {
    ask_cave("{'seed': 4, 'extractor': 'surface_nets'}");
    grotto_ray rays[200];
    grotto_hit roomy[200], tight[200];
    for (size_t at = 0; at < 200; at++) {
        const gr_vec3 from = gr_vec3_of(grotto_cave_poi(cave, at / 40).position);
        const gr_vec3 to = gr_add(from, random_vector(at, 30));
        rays[at] = (grotto_ray){{from.x, from.y, from.z}, {to.x, to.y, to.z}};
    }
    assert_ok(grotto_query_rays(query, rays, 200, 0, roomy, &error));
    grotto_query_free(query);
    query = NULL;
    cr_expect_gt(grotto_cache_bytes(cache), 1000000);
    grotto_cache_free(cache);
    cache = grotto_cache_create(100000);
    reopen_query();
    assert_ok(grotto_query_rays(query, rays, 200, 0, tight, &error));
    reopen_query();
    cr_expect_leq(grotto_cache_bytes(cache), 100000);
    for (size_t at = 0; at < 200; at++)
        cr_expect(roomy[at].distance == tight[at].distance && roomy[at].material == tight[at].material);
}

Test(rays, and_points_know_fills_and_paint_even_after_the_cave_is_planned_again) {
    static const char spec[] = "{\"seed\": 1, \"pois\": [{\"name\": \"a\", \"position\": [0, 0, 0], \"radius\": 8}]}";
    ask_cave("%s", spec);
    grotto_edit edits[] = {ball(GROTTO_FILL, (gr_vec3){0}, 1.5), ball(GROTTO_PAINT, (gr_vec3){0, 1.5, 0}, 1)};
    edits[0].material = grotto_spec_material(grotto_cave_spec(cave), "sandstone");
    edits[1].material = grotto_spec_material(grotto_cave_spec(cave), "basalt");
    for (int plan = 0; plan < 2; plan++) {
        add_edit(edits[0]);
        add_edit(edits[1]);
        cr_expect_str_eq(cast((gr_vec3){2.5, 0, 0}, (gr_vec3){0}).material, "sandstone");
        cr_expect_str_eq(cast((gr_vec3){0, 2, 0}, (gr_vec3){0}).material, "basalt");
        cr_expect_str_eq(point_at((gr_vec3){0, -0.5, 0}).material, "sandstone");
        cr_expect_eq(grotto_query_chunks_made(query) == 0, plan == 1);
        grotto_log_free(edit_log);
        plan_cave(spec);
        edit_log = grotto_log_create(cave);
    }
}
