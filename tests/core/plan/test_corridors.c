#include "plan/endless/endless.h"
#include "support/planning.h"

static double steepest_grade(const gr_passage *passage) {
    double steepest = 0;
    for (const gr_station *at = passage->stations + 1; at < passage->stations + passage->station_count; at++)
        steepest =
            gr_max(steepest, fabs(floor_of(at) - floor_of(at - 1)) / gr_flat_distance(at->centre, at[-1].centre));
    return steepest;
}

Test(corridors, a_steep_link_winds_under_the_slope_limit) {
    for (int seed = 0; seed < 12; seed++) {
        const int slope = 15 + 3 * seed;
        planned cave =
            must_plan("{'seed': %d, 'automata': false, 'agent': {'max_slope': %d}, 'pois': [{'position': [0, 0, 0]}, "
                      "{'position': [%d, -45, 0]}]}",
                      seed, slope, 6 * seed);
        cr_assert_lt(steepest_grade(&cave.home->passages[0]), tan(0.7 * slope * M_PI / 180));
        planned_free(&cave);
    }
}

// The least rock between two passages, as far as their stations show.
static double clearance_between(const gr_passage *a, const gr_passage *b) {
    double least = INFINITY;
    for (const gr_station *one = a->stations; one < a->stations + a->station_count; one++)
        for (const gr_station *other = b->stations; other < b->stations + b->station_count; other++)
            least =
                gr_min(least, gr_max(gr_flat_distance(one->centre, other->centre) - one->half_width - other->half_width,
                                     fabs(one->centre.y - other->centre.y) - one->half_height - other->half_height));
    return least;
}

Test(corridors, passages_that_cross_on_the_map_pass_over_each_other) {
    for (int seed = 0; seed < 8; seed++) {
        planned cave = must_plan(
            "{'seed': %d, 'automata': false, 'pois': [{'name': 'w', 'position': [-50, 0, 0]}, "
            "{'name': 'e', 'position': [50, 0, 0]}, {'name': 'n', 'position': [0, 0, -50]}, "
            "{'name': 's', 'position': [0, 0, 50]}], 'links': [{'from': 'w', 'to': 'e', 'route': 'straight'}, "
            "{'from': 'n', 'to': 's', 'traverse': '%s'}]}",
            seed, seed % 2 ? "walk" : "any");
        cr_assert_gt(clearance_between(&cave.home->passages[0], &cave.home->passages[1]), 2);
        planned_free(&cave);
    }
}

Test(corridors, a_passage_gives_way_to_a_later_link_that_has_no_choice) {
    // The via point is in the rock under the first link's floor, were that left straight and level.
    planned cave =
        must_plan("{'automata': false, 'pois': [{'name': 'w', 'position': [-50, 0, 0], 'height': 6}, "
                  "{'name': 'e', 'position': [50, 0, 0], 'height': 6}, {'name': 'n', 'position': [0, 0, -50]}, "
                  "{'name': 's', 'position': [0, 0, 50]}], 'links': [{'from': 'w', 'to': 'e', 'route': 'straight'}, "
                  "{'from': 'n', 'to': 's', 'traverse': 'any', 'via': [[0, -3.5, 0]]}]}");
    cr_assert_gt(clearance_between(&cave.home->passages[0], &cave.home->passages[1]), 2);
    planned_free(&cave);
}

typedef struct portal_tally {
    gr_box within;
    GR_LIST(gr_station) ends;
    gr_arena *arena;
} portal_tally;

static grotto_status note_portals(void *context, const gr_region *region) {
    portal_tally *tally = context;
    for (const gr_passage *passage = region->passages; passage < region->passages + region->passage_count; passage++) {
        if (!strncmp(passage->from, "portal", 6) && gr_box_contains(tally->within, passage->start))
            cr_assert(GR_PUSH(tally->arena, &tally->ends, passage->stations[0]));
        cr_assert(strncmp(passage->to, "portal", 6) != 0, "portals are listed first, so passages start at them");
    }
    return GROTTO_OK;
}

Test(corridors, every_portal_of_an_endless_cave_is_met_level_from_both_sides) {
    for (int seed = 0; seed < 2; seed++) {
        planned cave = must_plan("{'seed': %d, 'endless': true, 'automata': false}", seed);
        gr_arena arena = {0};
        const gr_job job = job_of(&cave);
        portal_tally tally = {gr_box_around((gr_vec3){seed * 1.6e7, 0, seed * -1.6e7}, 300), .arena = &arena};
        cr_assert_eq(gr_plan_visit_regions(cave.plan, tally.within, &job, note_portals, &tally), GROTTO_OK);
        cr_assert_gt(tally.ends.count, 60);
        for (uint32_t at = 0; at < tally.ends.count; at++) {
            int twins = 0;
            for (uint32_t other = 0; other < tally.ends.count; other++)
                twins += gr_flat_distance(tally.ends.items[at].centre, tally.ends.items[other].centre) == 0 &&
                         fabs(floor_of(&tally.ends.items[at]) - floor_of(&tally.ends.items[other])) < 1e-9;
            cr_assert_eq(twins, 2);
        }
        gr_arena_free(&arena);
        planned_free(&cave);
    }
}

Test(corridors, the_resolved_spec_gives_the_size_of_a_link_that_was_enlarged) {
    for (int generator = 1; generator <= GROTTO_GENERATOR; generator++) {
        planned cave = must_plan("{'generator': %d, 'pois': [{'name': 'a'}, {'name': 'b'}], 'links': [{'from': 'a', "
                                 "'to': 'b', 'radius': 0.6}]}",
                                 generator);
        const gr_link_spec *link = gr_plan_resolved(cave.plan)->links;
        const gr_passage *passage = cave.home->passages;
        for (uint32_t at = 0; at < passage->station_count; at++) {
            cr_expect_float_eq(2 * passage->stations[at].half_width, link->min_width, 0.011);
            cr_expect_float_eq(2 * passage->stations[at].half_height, link->min_height, 0.011);
        }
        cr_expect_gt(link->min_width, 2 * link->radius);
        planned_free(&cave);
    }
}
