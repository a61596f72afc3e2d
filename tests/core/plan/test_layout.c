#include "support/planning.h"

Test(layout, depths_and_lengths_are_met) {
    for (int seed = 0; seed < 10; seed++) {
        planned cave =
            must_plan("{'seed': %d, 'automata': false, 'pois': [{'name': 'a', 'depth': 8}, {'name': 'b', 'depth': 30}, "
                      "{'name': 'c', 'branches': 2}], 'links': [{'from': 'a', 'to': 'b', 'length': 60}, "
                      "{'from': 'b', 'to': 'c', 'length': 50}, {'from': 'c', 'to': 'a', 'length': 70}]}",
                      seed);
        const gr_chamber *pois = cave.home->chambers;
        const double top = gr_plan_resolved(cave.plan)->bounds.max.y;
        cr_assert(top - pois[0].position.y == 8 && top - pois[1].position.y == 30);
        cr_assert_float_eq(gr_distance(pois[0].position, pois[1].position), 60, 0.1);
        cr_assert_float_eq(gr_distance(pois[1].position, pois[2].position), 50, 0.5);
        cr_assert_float_eq(gr_distance(pois[2].position, pois[0].position), 70, 0.5);
        int routed = 0;
        for (uint32_t at = 0; at < cave.home->passage_count; at++)
            routed += !cave.home->passages[at].walk_of;
        cr_assert_eq(routed, 5);
        planned_free(&cave);
    }
}

Test(layout, automatic_links_are_a_tree_and_the_loops_asked_for) {
    for (uint32_t loops = 0; loops < 6; loops++) {
        planned cave = must_plan("{'seed': %u, 'automata': false, 'pois': 12, 'loops': %u}", loops, loops);
        cr_assert_eq(gr_plan_resolved(cave.plan)->link_count, 11 + loops);
        planned_free(&cave);
    }
}

static bool same_passage(const gr_passage *a, const gr_passage *b) {
    bool same = a->station_count == b->station_count;
    for (uint32_t at = 0; same && at < a->station_count; at++)
        same = gr_distance(a->stations[at].centre, b->stations[at].centre) == 0 &&
               a->stations[at].half_width == b->stations[at].half_width;
    return same;
}

static planned replan(const gr_spec *resolved) {
    grotto_bytes json = {0};
    cr_assert_eq(gr_spec_write(resolved, &json, NULL), GROTTO_OK);
    planned again = must_plan("%.*s", (int)json.size, json.data);
    grotto_bytes_free(&json);
    return again;
}

static bool ends_at(const gr_passage *passage, const char *name) {
    return !passage->walk_of && (!strcmp(passage->from, name) || !strcmp(passage->to, name));
}

// Whether a passage ends at this room or a neighbour, where it must make way for the room's own.
static bool is_near(const gr_region *home, const gr_passage *passage, const char *room) {
    bool near = false;
    for (const gr_passage *own = home->passages; own < home->passages + home->passage_count; own++)
        near |= ends_at(own, room) && (ends_at(passage, own->from) || ends_at(passage, own->to));
    return near;
}

Test(layout, a_resolved_spec_gives_the_same_plan_and_moving_one_room_changes_only_what_is_near) {
    for (int seed = 0; seed < 6; seed++) {
        planned first = must_plan("{'seed': %d, 'automata': false}", seed);
        gr_spec resolved = *gr_plan_resolved(first.plan);
        planned second = replan(&resolved);
        gr_poi_spec pois[16];
        resolved.pois = memcpy(pois, resolved.pois, resolved.poi_count * sizeof *pois);
        pois[resolved.poi_count - 1].position.x += 2;
        planned moved = replan(&resolved);
        uint32_t far = 0, changed = 0;
        cr_assert_eq(first.home->passage_count, second.home->passage_count);
        for (uint32_t at = 0; at < first.home->passage_count; at++) {
            const gr_passage *passage = &first.home->passages[at];
            cr_expect(same_passage(passage, &second.home->passages[at]));
            if (!passage->link || passage->walk_of) // dead ends are laid last, round all the rest
                continue;
            const bool stays = same_passage(passage, &moved.home->passages[at]),
                       near = is_near(first.home, passage, pois[resolved.poi_count - 1].name);
            cr_expect(stays || near, "seed %d: the passage from %s to %s moved", seed, passage->from, passage->to);
            far += !near;
            changed += !stays;
        }
        cr_expect(far > 0 && changed > 0, "seed %d: %u are far, and %u changed", seed, far, changed);
        planned_free(&first);
        planned_free(&second);
        planned_free(&moved);
    }
}

Test(layout, a_shape_moves_no_room_and_no_passage) {
    planned bare = must_plan("{'seed': 7, 'automata': false}");
    planned dug = must_plan(
        "{'seed': 7, 'automata': false, 'shapes': [{'shape': 'sphere', 'center': [40, -30, 9], 'radius': 6}]}");
    cr_assert_eq(bare.home->passage_count, dug.home->passage_count);
    for (uint32_t at = 0; at < bare.home->passage_count; at++)
        cr_assert(same_passage(&bare.home->passages[at], &dug.home->passages[at]));
    planned_free(&bare);
    planned_free(&dug);
}

Test(layout, fitted_bounds_take_in_a_shape_above_a_poi_given_by_depth) {
    planned cave =
        must_plan("{'pois': [{'depth': 20}], 'shapes': [{'shape': 'sphere', 'center': [0, 10, 0], 'radius': 5}]}");
    const double top = gr_plan_resolved(cave.plan)->bounds.max.y;
    cr_assert(top > 15 && top - cave.home->chambers[0].position.y == 20);
    planned_free(&cave);
}

Test(layout, passages_leave_an_open_poi_a_side_to_cut) {
    for (int seed = 0; seed < 24; seed++) {
        planned cave = must_plan(
            "{'seed': %d, 'automata': false, 'pois': [{'name': 'a', 'open': true}, {'name': 'b'}, {'name': 'c'}, "
            "{'name': 'd'}], %s}",
            seed,
            seed % 2 ? "'growth': [{'type': 'dla'}]"
                     : "'links': [{'from': 'a', 'to': 'b'}, {'from': 'a', 'to': 'c'}, {'from': 'a', 'to': 'd'}]");
        cr_assert_eq(cave.home->doorway_count, 1);
        planned_free(&cave);
    }
}

Test(layout, pools_keep_off_the_cut_of_an_open_poi) {
    uint32_t basins = 0;
    for (int seed = 1; seed <= 8; seed++) {
        planned cave = must_plan("{'seed': %d, 'automata': false, 'pois': [{'open': true}, {}]}", seed);
        const gr_chamber *room = cave.home->chambers;
        for (const gr_basin *basin = room->basins; basin < room->basins + room->basin_count; basin++, basins++) {
            const gr_vec3 middle = {basin->x, room->floor, basin->z};
            cr_assert_gt(gr_distance(middle, gr_box_nearest(cave.home->doorways->cut, middle)), basin->radius + 0.5);
        }
        planned_free(&cave);
    }
    cr_assert_gt(basins, 0);
}

Test(layout, a_drop_may_lead_to_a_room_right_below) {
    for (int seed = 0; seed < 6; seed++) {
        planned cave = must_plan("{'seed': %d, 'automata': false, 'pois': [{'name': 'a', 'position': [0, 0, 0], "
                                 "'radius': 5}, {'name': 'b', 'position': [0, %d, 0], 'radius': 5}], "
                                 "'links': [{'from': 'a', 'to': 'b', 'traverse': 'drop'}]}",
                                 seed, -15 - 9 * seed);
        const gr_passage *way = cave.home->passages;
        cr_assert_gt(way->lip, 0);
        cr_assert_gt(floor_of(&way->stations[way->lip]) - floor_of(&way->stations[way->lip + 1]), 1.78);
        planned_free(&cave);
    }
}

Test(layout, via_points_may_be_at_the_ends_and_in_other_rooms) {
    for (int seed = 0; seed < 6; seed++) {
        planned cave = must_plan("{'seed': %d, 'pois': [{'name': 'a', 'position': [0, 0, 0], 'radius': 5}, {'name': "
                                 "'b', 'position': [60, 0, 0], 'radius': 5}, "
                                 "{'name': 'c', 'position': [30, 0, 25], 'radius': 7}, {'name': 'd', 'position': [30, "
                                 "0, 60]}], 'links': [{'from': 'c', 'to': 'd'}, "
                                 "{'from': 'a', 'to': 'b', 'via': [[0, 0, 0], [30, 0, 25], [60, 0, 0]]}]}",
                                 seed);
        const gr_passage *passage = &cave.home->passages[1];
        int on_the_floor = 0;
        for (const gr_station *at = passage->stations; at < passage->stations + passage->station_count; at++)
            on_the_floor += gr_flat_distance(at->centre, cave.home->chambers[2].position) == 0 &&
                            fabs(floor_of(at) - cave.home->chambers[2].floor) < 1e-9;
        cr_assert_eq(on_the_floor, 1);
        planned_free(&cave);
    }
}

Test(layout, a_poi_has_no_spawn_on_a_floor_that_its_passage_cuts_away) {
    for (int radius = 1; radius <= 6; radius += 5) {
        planned cave =
            must_plan("{'pois': [{'name': 'a', 'position': [0, 0, 0], 'radius': 5}, {'name': 'b', 'position': [40, 0, "
                      "0], 'radius': 5}], "
                      "'links': [{'from': 'a', 'to': 'b', 'route': 'straight', 'traverse': 'any', 'radius': %d}]}",
                      radius);
        cr_assert_eq(cave.home->chambers[0].has_spawn, radius == 1);
        planned_free(&cave);
    }
}

#define THREE_ROOMS                                                                                                    \
    "'pois': [{'name': 'a', 'position': [0, 0, 0], 'radius': 9}, {'name': 'b', 'position': [60, 0, 0], 'radius': 9}, "

Test(layout, what_cannot_be_done_names_its_cause) {
    const struct {
        const char *spec, *pointer, *words;
        grotto_status status;
    } cases[] = {
        {THREE_ROOMS "{'name': 'c'}], 'links': [{'from': 'a', 'to': 'b'}, {'from': 'a', 'to': 'c', 'gate': true}, "
                     "{'from': 'c', 'to': 'b'}]",
         "/links/1/gate", "lead round", GROTTO_IMPOSSIBLE},
        {THREE_ROOMS
         "{'name': 'c', 'position': [64, 0, 5], 'radius': 9}], 'links': [{'from': 'a', 'to': 'b', 'gate': true}, "
         "{'from': 'a', 'to': 'c'}]",
         "/links/0/gate", "would meet", GROTTO_IMPOSSIBLE},
        {"'bounds': {'min': [-4, -90, -4], 'max': [4, 0, 4]}, 'pois': [{'name': 'a', 'position': [0, -5, 0]}, "
         "{'name': 'b', 'position': [0, -80, 0]}], 'links': [{'from': 'a', 'to': 'b'}]",
         "/links/0", "\"traverse\": \"any\"", GROTTO_IMPOSSIBLE},
        {"'bounds': {'min': [0, 0, 0], 'max': [60, 2, 60]}, 'pois': 3", "/bounds", "at least 342 cm high",
         GROTTO_IMPOSSIBLE},
        {"'bounds': {'min': [0, 0, 0], 'max': [1, 10, 20]}, 'pois': 6", "/bounds", "at least 290 cm wide",
         GROTTO_IMPOSSIBLE},
        {"'bounds': {'min': [0, 0, 0], 'max': [8, 40, 8]}, 'terrain': {}, 'seed': 67", "/bounds", "no room for a walk",
         GROTTO_IMPOSSIBLE},
        {"'pois': [{'name': 'a', 'depth': 0}]", "/pois/0", "too near the bounds", GROTTO_IMPOSSIBLE},
        {"'pois': 20000, 'bounds': {'min': [0, 0, 0], 'max': [9, 9, 9]}", "/pois", "at most 8 POIs", GROTTO_OVER_LIMIT},
        {"'pois': 2, 'loops': 3", "/loops", "No more than 0 of the 3", GROTTO_IMPOSSIBLE},
        {"'endless': true, 'bounds': {'min': [null, -2, null], 'max': [null, 0, null]}", "/endless", "higher",
         GROTTO_IMPOSSIBLE},
        {"'automata': {'where': 'everywhere', 'cell_size': 0.125}", "/automata/cell_size", "limit", GROTTO_OVER_LIMIT},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        planned cave = try_plan("{%s}", cases[at].spec);
        cr_assert(!cave.plan && cave.error.status == cases[at].status, "case %zu: %s", at, cave.error.detail);
        cr_assert_str_eq(cave.error.pointer, cases[at].pointer);
        cr_assert(strstr(cave.error.detail, cases[at].words), "%s", cave.error.detail);
        planned_free(&cave);
    }
}
