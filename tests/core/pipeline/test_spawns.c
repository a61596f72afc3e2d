#include "asking.h"
#include "base/trig.h"

TestSuite(spawns, .fini = stop_asking);

#define ROOM "'pois': [{'name': 'hall', 'position': [0, 0, 0], 'radius': 10, 'branches': 1}], 'water': false"
#define SHAFT                                                                                                          \
    "'pois': [{'name': 'top', 'position': [0, 0, 0], 'radius': %g}, {'name': 'foot', 'position': [0, -40, 0], "        \
    "'radius': %g}], 'links': [{'from': 'top', 'to': 'foot', 'traverse': 'any', 'route': 'straight', 'radius': %g}]"

// The default agent has floor under its middle and all round, and air up to its head.
static gr_vec3 expect_footing(size_t poi, const char *title) {
    const grotto_poi room = grotto_cave_poi(cave, poi);
    const gr_vec3 feet = gr_vec3_of(room.spawn);
    cr_assert(room.has_spawn, "%s", title);
    for (int probe = 0; probe <= 8; probe++) {
        const gr_vec3 out = gr_scale((gr_vec3){gr_cos(45.0 * probe), 0, gr_sin(45.0 * probe)}, probe ? 0.4 : 0);
        const grotto_point point = point_at(gr_add(gr_add(feet, out), (gr_vec3){0, 1, 0}));
        cr_expect(point.air && fabs(point.floor - feet.y) < (probe ? 0.3 : 0.05) && point.ceiling > feet.y + 1.8, "%s",
                  title);
    }
    return feet;
}

Test(spawns, a_room_over_a_shaft_has_a_ledge_that_leaves_the_shaft_open) {
    const double sizes[][2] = {{10, 2}, {3, 1}, {3, 3}, {4, 9}}; // radii of the rooms and of the shaft
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        ask_cave("{'seed': %zu, " SHAFT "}", i, sizes[i][0], sizes[i][0], sizes[i][1]);
        const gr_vec3 top = expect_footing(0, "top"), foot = expect_footing(1, "foot");
        cr_expect_lt(gr_length(top), gr_max(sizes[i][0], sizes[i][1]) + 4);
        cr_expect_lt(foot.y, -40);
        cr_expect(!cast((gr_vec3){0, 0, 0}, (gr_vec3){0, -40, 0}).found);
        cr_expect(!cast((gr_vec3){0, top.y + 1, 0}, gr_add(top, (gr_vec3){0, 1, 0})).found, "the ledge is walled in");
    }
    ask_cave("{'generator': 1, " SHAFT "}", 10.0, 10.0, 2.0);
    cr_expect(!grotto_cave_poi(cave, 0).has_spawn);
}

Test(spawns, a_room_that_is_too_low_gets_one_only_from_a_radius_of_3) {
    ask_cave("{'pois': [{'radius': 3, 'height': 1}, {'radius': 2.9, 'height': 1}], 'links': []}");
    expect_footing(0, "low");
    cr_expect(!grotto_cave_poi(cave, 1).has_spawn);
}

Test(spawns, shapes_move_only_those_that_they_bury_or_undercut) {
    ask_cave("{" ROOM "}");
    const gr_vec3 old = expect_footing(0, "untouched");
    const struct {
        const char *op;
        double up, radius, least, most; // the sphere's, and how far the spawn goes
    } cases[] = {{"dig", 0, 3, 3, 5}, {"fill", 0, 2, 2, 4}, {"fill", 2, 1, 0.5, 3}, {"dig", 3, 2.5, 0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ask_cave("{" ROOM ", 'shapes': [{'op': '%s', 'shape': 'sphere', 'center': [0, %g, 0], 'radius': %g}]}",
                 cases[i].op, old.y + cases[i].up, cases[i].radius);
        const gr_vec3 feet = expect_footing(0, cases[i].op);
        cr_expect(gr_flat_distance(feet, old) >= cases[i].least && gr_distance(feet, old) <= cases[i].most,
                  "case %zu moves it by %g m", i, gr_distance(feet, old));
    }
}

Test(spawns, a_room_that_is_filled_has_none) {
    const char *fill = "'shapes': [{'op': 'fill', 'shape': 'sphere', 'center': [0, 0, 0], 'radius': 20}]";
    ask_cave("{" ROOM ", %s}", fill);
    cr_expect(!grotto_cave_poi(cave, 0).has_spawn);
    ask_cave("{'generator': 1, " ROOM ", %s}", fill);
    cr_expect(grotto_cave_poi(cave, 0).has_spawn);
}
