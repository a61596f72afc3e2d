// What holds for every growth method.
#include "grown.h"

static bool same_passages(const gr_region *a, const gr_region *b) {
    bool same = a->passage_count == b->passage_count && a->chamber_count == b->chamber_count;
    for (uint32_t at = 0; same && at < a->passage_count; at++) {
        const gr_passage *one = &a->passages[at], *other = &b->passages[at];
        same = one->station_count == other->station_count && !strcmp(one->to, other->to);
        for (uint32_t station = 0; same && station < one->station_count; station++)
            same = gr_distance(one->stations[station].centre, other->stations[station].centre) == 0;
    }
    return same;
}

Test(growth, methods_combine_into_one_graph_that_the_resolved_spec_repeats) {
    for (int seed = 0; seed < 3; seed++) {
        planned cave =
            must_plan("{'seed': %d, 'pois': 4, 'automata': false, 'growth': [{'type': 'rooms'}, {'type': 'lsystem', "
                      "'from': 'passages'}, "
                      "{'type': 'karst', 'waypoints': 2}, {'type': 'erosion', 'steps': 8}, {'type': 'dla'}]}",
                      seed);
        cr_expect_eq(survey_of(&cave).parts, 1);
        grotto_bytes json;
        cr_assert_eq(gr_spec_write(gr_plan_resolved(cave.plan), &json, NULL), GROTTO_OK);
        planned again = must_plan("%.*s", (int)json.size, (const char *)json.data);
        cr_expect(same_passages(cave.home, again.home), "seed %d", seed);
        grotto_bytes_free(&json);
        planned_free(&again);
        planned_free(&cave);
    }
}

Test(growth, a_variation_grows_differently_and_any_walks_nothing) {
    planned usual = plan_example("dla", 1, "{}"), other = plan_example("dla", 1, "{\"variation\": 1}"),
            open = plan_example("dla", 1, "{\"traverse\": \"any\"}");
    cr_expect(!same_passages(usual.home, other.home));
    EACH_PASSAGE(passage, usual)
    cr_expect_eq(passage->traverse, GR_WALK);
    EACH_PASSAGE(passage, open)
    cr_expect_eq(passage->traverse, GR_ANY);
    planned_free(&usual);
    planned_free(&other);
    planned_free(&open);
}

#define GATED                                                                                                          \
    "'automata': false, 'bounds': {'min': [-90, -30, -60], 'max': [90, 10, 60]}, 'pois': ["                            \
    "{'name': 'a', 'kind': 'inlet', 'position': [-30, 0, 0], 'radius': 5}, "                                           \
    "{'name': 'b', 'kind': 'outlet', 'position': [30, -4, 0], 'radius': 5}], 'links': [{'from': 'a', 'to': 'b', "      \
    "'gate': true}]"

Test(growth, no_grown_passage_leads_round_a_gate) {
    for (int seed = 0; seed < 4; seed++) {
        planned cave =
            must_plan("{'seed': %d, " GATED
                      ", 'growth': [{'type': 'lsystem', 'loops': 1, 'count': 4}, {'type': 'karst', 'gamma': 1.2}]}",
                      seed);
        gr_region grown = *cave.home;
        grown.passages++;
        grown.passage_count--;
        cave.home = &grown;
        cr_expect_eq(survey_of(&cave).parts, 2, "seed %d", seed);
        planned_free(&cave);
    }
}

static grotto_status count_grown(void *context, const gr_region *region) {
    int *regions_with = context;
    bool trees = false, rooms = false;
    for (uint32_t at = 0; at < region->passage_count; at++)
        trees |= strstr(region->passages[at].to, "lsystem") != NULL;
    for (uint32_t at = 0; at < region->chamber_count; at++)
        rooms |= strstr(region->chambers[at].name, "rooms") != NULL;
    *regions_with += trees && rooms;
    return GROTTO_OK;
}

Test(growth, local_methods_grow_in_every_region_of_an_endless_cave) {
    planned cave =
        must_plan("{'endless': true, 'automata': false, 'growth': [{'type': 'lsystem'}, {'type': 'rooms'}]}");
    const gr_job job = job_of(&cave);
    int regions = 0;
    cr_assert_eq(
        gr_plan_visit_regions(cave.plan, gr_box_around((gr_vec3){1e6, 0, -1e6}, 200), &job, count_grown, &regions),
        GROTTO_OK);
    cr_expect_geq(regions, 4);
    planned_free(&cave);
}

Test(growth, what_cannot_be_grown_is_refused) {
    expect_impossible(try_plan("{'pois': 1, 'growth': [{'type': 'rooms'}]}"), GROTTO_IMPOSSIBLE, "It needs passages");
    expect_impossible(try_plan("{'pois': 0, 'growth': [{'type': 'lsystem'}]}"), GROTTO_IMPOSSIBLE, "no room");
    expect_impossible(try_plan("{'pois': 0, 'growth': [{'type': 'karst'}]}"), GROTTO_IMPOSSIBLE, "needs a POI");
    expect_impossible(try_plan("{'pois': 0, 'growth': [{'type': 'erosion'}]}"), GROTTO_IMPOSSIBLE, "needs a POI");
    for (int erosion = 0; erosion < 2; erosion++) {
        const char *format =
            "{'automata': false, 'links': [], 'pois': [{'position': [0, 0, 0]}, {'position': [300, -9, 0]}], 'growth': "
            "[{'type': '%s', 'within': {'min': [0, -30, 0], 'max': [%d, 0, %d]}}]}";
        expect_impossible(try_plan(format, erosion ? "erosion" : "karst", 50, 50), GROTTO_IMPOSSIBLE, "no way");
        expect_impossible(try_plan(format, erosion ? "erosion" : "karst", 9000, 9000), GROTTO_OVER_LIMIT,
                          "the limit is 100000 samples");
    }
}
