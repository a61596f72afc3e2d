#include "scheduler/turns.h"

#include "common/memory.h"

#include <criterion/criterion.h>

enum {
    MOST = 8
};

typedef struct claim {
    lane lane;
    uint64_t milliseconds; // that it has had
    bool is_blocked;
} claim;

// The claims are oldest first. Returns a letter for each: it goes on, or pauses.
static const char *choose(size_t workers, size_t round, const claim *claims, size_t count) {
    static char letters[MOST + 1];
    task items[MOST];
    long_task tasks[MOST];
    for (size_t at = 0; at < count; at++) {
        items[at] = (task){.lane = claims[at].lane};
        tasks[at] = (long_task){&items[at], at, claims[at].milliseconds * 1000000, .is_blocked = claims[at].is_blocked};
    }
    turns_choose(&(queue){.workers = workers, .max_planning = workers / 2}, tasks, count, round);
    for (size_t at = 0; at < count; at++)
        letters[tasks[at].item - items] = tasks[at].pauses ? 'p' : 'g';
    letters[count] = 0;
    return letters;
}

Test(turns, a_new_task_overtakes_long_ones_but_not_the_oldest_of_a_lane) {
    const claim claims[] = {{LANE_CHUNK, 900, false},
                            {LANE_CHUNK, 5000, false},
                            {LANE_CHUNK, 700, false},
                            {LANE_EXPORT, 900, false},
                            {LANE_CHUNK, 20, false}};
    cr_expect_str_eq(choose(1, 0, claims, COUNT_OF(claims)), "gppgg");
    cr_expect_str_eq(choose(2, 0, claims, COUNT_OF(claims)), "ggpgg");
}

Test(turns, large_plans_keep_to_their_share_and_a_small_one_gets_past) {
    claim claims[MOST];
    for (size_t at = 0; at < MOST; at++)
        claims[at] = (claim){LANE_PLAN, at + 1 < MOST ? 1000 : 300, false};
    cr_expect_str_eq(choose(6, 0, claims, MOST), "gggggppg");
}

Test(turns, a_blocked_task_takes_no_place_and_gives_each_paused_one_a_turn) {
    const claim claims[] = {{LANE_CHUNK, 20, true},
                            {LANE_CHUNK, 900, false},
                            {LANE_CHUNK, 900, false},
                            {LANE_CHUNK, 900, false},
                            {LANE_CHUNK, 900, false}};
    cr_expect_str_eq(choose(1, 0, claims, COUNT_OF(claims)), "ggggp");
    cr_expect_str_eq(choose(1, 1, claims, COUNT_OF(claims)), "gggpg");
}
