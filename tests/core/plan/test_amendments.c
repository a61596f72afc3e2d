// The planner changes its own choices rather than refuse, and changes no more of them than it must.
#include "plan/layout/amendments.h"
#include "support/planning.h"

#define CHAIN "'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}, {'from': 'c', 'to': 'd'}"

static int count_moved(const planned *before, planned after, uint32_t touched) {
    int moved = 0;
    for (uint32_t at = 0; at < 4; at++)
        moved +=
            at != touched && gr_distance(before->home->chambers[at].position, after.home->chambers[at].position) > 0;
    planned_free(&after);
    return moved;
}

Test(amendments, a_change_to_one_room_leaves_the_others_where_they_were) {
    const char *start =
        "'automata': false, 'landforms': 0, 'pois': [{'name': 'a'}, {'name': 'c'}, {'name': 'd'}, {'name': 'b'";
    for (int seed = 0; seed < 5; seed++) {
        planned first = must_plan("{'seed': %d, %s}], " CHAIN "]}", seed, start);
        const gr_vec3 at = first.home->chambers[3].position;
        for (int lower = 0; lower <= 3; lower += 3) {
            planned given = must_plan("{'seed': %d, %s, 'position': [%.2f, %.2f, %.2f]}], " CHAIN "]}", seed, start,
                                      at.x, at.y - lower, at.z);
            cr_expect_eq(count_moved(&first, given, 3), 0);
        }
        cr_expect_eq(count_moved(&first, must_plan("{'seed': %d, %s, 'radius': 20}], " CHAIN "]}", seed, start), 3), 0);
        planned added =
            must_plan("{'seed': %d, %s}, {'name': 'e'}], " CHAIN ", {'from': 'a', 'to': 'e'}]}", seed, start);
        cr_expect_eq(count_moved(&first, added, 4), 0);
        planned_free(&first);
    }
}

static void expect_the_same_from_its_resolved_spec(planned *cave) {
    const gr_job job = job_of(cave);
    gr_plan *again = NULL;
    cr_assert_eq(gr_plan_create(gr_plan_resolved(cave->plan), &job, &again), GROTTO_OK);
    cr_assert_eq(gr_plan_home(again)->passage_count, cave->home->passage_count);
    for (uint32_t at = 0; at < cave->home->passage_count; at++)
        cr_expect_eq(passage_length(&cave->home->passages[at]), passage_length(&gr_plan_home(again)->passages[at]));
    gr_plan_free(again);
}

// A binary tree of gates crowds its rooms together when they are placed in turn.
Test(amendments, a_tree_of_sixty_gates_is_accepted_and_its_resolved_spec_gives_the_same_stations) {
    char pois[3000], links[4000];
    int pois_end = 0, links_end = 0;
    for (int room = 1; room < 60; room++) {
        pois_end += snprintf(pois + pois_end, sizeof pois - (size_t)pois_end, ", {'name': 'r%d', 'radius': 24}", room);
        links_end += snprintf(links + links_end, sizeof links - (size_t)links_end,
                              ",{'from': 'r%d', 'to': 'r%d', 'gate': true}", (room - 1) / 2, room);
    }
    planned cave = must_plan(
        "{'generator': 1, 'seed': 2, 'automata': false, 'pois': [{'name': 'r0', 'radius': 24}%s], 'links': [%s]}", pois,
        links + 1);
    cr_expect_eq(gr_plan_resolved(cave.plan)->placement, GR_PLACE_STABLE, "it needed no amendment");
    cr_expect_eq(cave.home->passage_count, 59);
    expect_the_same_from_its_resolved_spec(&cave);
    planned_free(&cave);
}

Test(amendments, too_many_loops_are_refused_before_any_passage_is_tried) {
    planned cave = try_plan("{'pois': 1000, 'loops': 20000}");
    cr_expect(!cave.plan && strstr(cave.error.detail, "No more than 6000 of the 20000"), "%s", cave.error.detail);
    planned_free(&cave);
}

Test(amendments, a_crowded_hub_is_accepted_and_its_resolved_spec_gives_the_same_stations) {
    const char *hubs[] = {"'form': 'terraces', 'branches': 4", "'radius': 4, 'branches': 12"};
    for (size_t hub = 0; hub < sizeof hubs / sizeof *hubs; hub++) {
        planned cave = must_plan("{'seed': 700, 'automata': false, 'pois': [{%s}, {}]}", hubs[hub]);
        expect_the_same_from_its_resolved_spec(&cave);
        planned_free(&cave);
    }
}

Test(amendments, fixed_rooms_that_keep_blocking_a_link_end_the_amendments) {
    planned cave = must_plan("{'automata': false, 'landforms': 0, 'pois': [{'name': 'a'}, {'name': 'b'}, {'name': "
                             "'c'}, {'name': 'd'}], " CHAIN "]}");
    const gr_spec *resolved = gr_plan_resolved(cave.plan);
    const gr_job job = job_of(&cave);
    // Only "b" is free. Its link from "a" is blocked by itself, and then by "d".
    gr_spec given = *resolved;
    gr_poi_spec pois[4];
    memcpy(pois, resolved->pois, sizeof pois);
    pois[1].position.x = NAN;
    given.pois = pois;
    int tries[2] = {0, 0};
    for (int fixed = 0; fixed < 2; fixed++) {
        gr_amendments amendments = {0};
        const gr_refusal refusal = {{.pointer = "/links/0"}, resolved, {pois[fixed ? 3 : 1].name}, .work = 1};
        while (gr_amend(&amendments, &given, &refusal, &job) == GROTTO_OK)
            tries[fixed]++;
    }
    cr_expect(tries[0] > 20 && tries[1] == 6, "%d and %d", tries[0], tries[1]);
    planned_free(&cave);
}
