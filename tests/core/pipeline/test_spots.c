// Spots, against the delivered triangles and the pathfinder.
#include "asking.h"

#include <grotto/nav.h>

TestSuite(spots, .fini = stop_asking);

static grotto_spot spots[GROTTO_MAX_SPOTS];

static size_t find(grotto_spots_def def) {
    size_t found = 0;
    assert_ok(grotto_query_spots(query, &def, spots, &found, &error));
    for (size_t at = 0; at < found; at++) {
        const gr_vec3 position = gr_vec3_of(spots[at].position);
        cr_assert_str_eq(point_at(position).room, def.room);
        for (size_t other = 0; other < at; other++)
            cr_assert_geq(gr_distance(position, gr_vec3_of(spots[other].position)), def.spacing);
    }
    return found;
}

static bool can_walk(const double from[3], const double to[3]) {
    grotto_path path;
    assert_ok(grotto_query_path(
        query, &(grotto_path_def){.from = {from[0], from[1], from[2]}, .to = {to[0], to[1], to[2]}}, &path, &error));
    const bool found = path.count;
    grotto_path_free(&path);
    return found;
}

Test(spots, lie_on_the_delivered_shell_and_face_the_way_asked) {
    static const char *const extractors[] = {"mc33", "surface_nets", "dual_contouring"};
    for (size_t at = 0; at < 3; at++) {
        ask_cave("{'seed': %zu, 'extractor': '%s', 'pois': [{'name': 'hall', 'radius': 7}, {}]}", at, extractors[at]);
        const grotto_poi room = grotto_cave_poi(cave, 0);
        add_edit(ball(GROTTO_DIG, gr_add(gr_vec3_of(room.spawn), (gr_vec3){3, 0, 0}), 1.5));
        triangles shell = delivered(gr_box_around(gr_vec3_of(room.position), 16), GROTTO_LAYER_SHELL);
        for (grotto_surface on = GROTTO_ON_FLOOR; on <= GROTTO_ON_CEILING; on++) {
            cr_assert_eq(find((grotto_spots_def){"hall", 12, 1.5, on, at}), 12);
            for (const grotto_spot *spot = spots; spot < spots + 12; spot++) {
                const gr_vec3 position = gr_vec3_of(spot->position), out = gr_scale(gr_vec3_of(spot->normal), 0.01);
                const meeting met = first_meeting(&shell, gr_add(position, out), gr_sub(position, out), false);
                cr_expect_float_eq(met.distance, 0.01, 0.001);
                cr_expect(on == GROTTO_ON_FLOOR     ? met.normal.y > 0.5
                          : on == GROTTO_ON_CEILING ? met.normal.y < -0.3
                                                    : fabs(met.normal.y) < 0.8);
                cr_expect(on != GROTTO_ON_FLOOR || can_walk(room.spawn, spot->position));
            }
        }
        free(shell.corners);
    }
}

Test(spots, stay_on_the_spawns_side_of_a_wall_and_outlive_its_burial) {
    ask_cave(
        "{'pois': [{'name': 'hall', 'position': [0, 0, 0], 'radius': 9, 'branches': 0}, {'position': [-40, 0, 0]}]}");
    add_edit((grotto_edit){GROTTO_FILL, GROTTO_BOX, {3, 0, 0}, .size = {1.5, 40, 40}});
    cr_assert_eq(find((grotto_spots_def){"hall", 100, .spacing = 0.5}), 100);
    for (size_t at = 0; at < 100; at++)
        cr_expect_lt(spots[at].position[0], 2.25);
    add_edit((grotto_edit){GROTTO_FILL, GROTTO_BOX, {0, 0, 0}, .size = {3, 40, 3}});
    cr_expect_eq(find((grotto_spots_def){"hall", 8, .spacing = 1}), 8);
    add_edit(ball(GROTTO_FILL, (gr_vec3){0}, 22));
    cr_expect_eq(find((grotto_spots_def){"hall", 8, .spacing = 1}), 0);
}

Test(spots, and_points_take_a_spawns_ledge_for_part_of_its_room) {
    ask_cave(
        "{'pois': [{'name': 'top', 'position': [0, 0, 0], 'radius': 3}, {'name': 'foot', 'position': [0, -30, 0]}], "
        "'links': [{'from': 'top', 'to': 'foot', 'traverse': 'any', 'radius': 3.5, 'route': 'straight'}]}");
    const grotto_poi top = grotto_cave_poi(cave, 0);
    cr_assert(top.has_spawn && gr_flat_distance(gr_vec3_of(top.spawn), gr_vec3_of(top.position)) > 2);
    cr_expect_str_eq(point_at(gr_add(gr_vec3_of(top.spawn), (gr_vec3){0, 1.5, 0})).room, "top");
    cr_assert_eq(find((grotto_spots_def){"top", .count = 2, .spacing = 0.3}), 2);
    cr_expect(can_walk(top.spawn, spots[0].position) && can_walk(top.spawn, spots[1].position));
}

Test(spots, are_fewer_only_when_no_place_is_left) {
    ask_cave("{'seed': 2, 'pois': [{'name': 'hall', 'radius': 6}]}");
    const size_t count = find((grotto_spots_def){"hall", 500, .spacing = 3});
    cr_assert(count > 4 && count < 40, "%zu", count);
    grotto_spot packed[40];
    memcpy(packed, spots, sizeof packed);
    cr_assert_eq(find((grotto_spots_def){"hall", 300, .seed = 9}), 300);
    for (size_t at = 0; at < 300; at++) {
        double nearest = INFINITY;
        for (size_t other = 0; other < count; other++)
            nearest = gr_min(nearest, gr_distance(gr_vec3_of(spots[at].position), gr_vec3_of(packed[other].position)));
        cr_expect_lt(nearest, 3.2);
    }
}

Test(spots, find_a_room_of_an_endless_cave_far_away_and_follow_the_seed) {
    ask_cave("{'seed': 3, 'endless': true}");
    grotto_point point = {0};
    for (int at = 0; at < 400 && !point.room; at++)
        point = point_at((gr_vec3){-9000000 + 3.0 * at, -30, 5000000});
    cr_assert(point.room);
    char room[64];
    snprintf(room, sizeof room, "%s", point.room);
    cr_assert_eq(find((grotto_spots_def){room, 3, 1, .seed = 1}), 3);
    const double first = spots[0].position[0];
    find((grotto_spots_def){room, 3, 1, .seed = 2});
    cr_expect_neq(spots[0].position[0], first);
    find((grotto_spots_def){room, 5, 1, .seed = 1});
    cr_expect_eq(spots[0].position[0], first);

    size_t found = 0;
    assert_refused(grotto_query_spots(query, &(grotto_spots_def){"chamber 99999999999999999999 1 0", .count = 1}, spots,
                                      &found, &error),
                   GROTTO_INVALID, "no node");
    cr_expect_str_eq(error.pointer, "/room");
}
