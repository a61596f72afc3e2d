#include "scheduler/queue.h"

#include <criterion/criterion.h>

// Keeps every worker lane full, and counts whose tasks one worker runs.
static void run_saturated(int turns, int counts[WORKER_LANES], int longest_wait[WORKER_LANES]) {
    queue tasks = {.max_planning = 1};
    task items[WORKER_LANES];
    int last_run[WORKER_LANES] = {0};
    for (int which = 0; which < WORKER_LANES; which++) {
        items[which] = (task){.lane = (lane)which};
        queue_add(&tasks, &items[which]);
    }
    for (int turn = 1; turn <= turns; turn++) {
        task *item = queue_take(&tasks, queue_choose(&tasks));
        counts[item->lane]++;
        if (turn - last_run[item->lane] > longest_wait[item->lane])
            longest_wait[item->lane] = turn - last_run[item->lane];
        last_run[item->lane] = turn;
        queue_finish(&tasks, item->lane);
        queue_add(&tasks, item);
    }
}

Test(queue, chunks_go_before_streams_and_streams_before_exports) {
    queue tasks = {.max_planning = 1};
    task items[] = {{.lane = LANE_EXPORT}, {.lane = LANE_STREAM}, {.lane = LANE_CHUNK}, {.lane = LANE_CHUNK}};
    for (int i = 0; i < 4; i++)
        queue_add(&tasks, &items[i]);
    const int order[] = {2, 3, 1, 0};
    for (int i = 0; i < 4; i++)
        cr_assert_eq(queue_take(&tasks, queue_choose(&tasks)), &items[order[i]]);
    cr_assert_null(queue_take(&tasks, queue_choose(&tasks)));
}

Test(queue, a_new_export_goes_before_an_old_one_for_at_most_a_second) {
    const uint64_t ms = 1000000, now = 60000 * ms;
    queue tasks = {0};
    task items[] = {{.lane = LANE_EXPORT, .due = queue_due(LANE_EXPORT, now, 0)},
                    {.lane = LANE_EXPORT, .due = queue_due(LANE_EXPORT, now, 0)},
                    {.lane = LANE_EXPORT, .due = queue_due(LANE_EXPORT, now + 50 * ms, now)},
                    {.lane = LANE_EXPORT, .due = queue_due(LANE_EXPORT, now + 1001 * ms, now + 1001 * ms)}};
    for (int i = 0; i < 4; i++)
        queue_add(&tasks, &items[i]);
    const int order[] = {2, 0, 1, 3};
    for (int i = 0; i < 4; i++)
        cr_assert_eq(queue_take(&tasks, LANE_EXPORT), &items[order[i]]);
}

Test(queue, no_lane_starves) {
    int counts[WORKER_LANES] = {0}, longest_wait[WORKER_LANES] = {0};
    run_saturated(1000, counts, longest_wait);
    cr_assert(counts[LANE_CHUNK] > 500 && counts[LANE_STREAM] > counts[LANE_EXPORT] && counts[LANE_EXPORT] > 50);
    for (int which = 0; which < WORKER_LANES; which++)
        cr_assert_leq(longest_wait[which], 16, "%s", lane_name((lane)which));
}

Test(queue, a_reserve_is_called_for_chunks_behind_other_work) {
    queue tasks = {0};
    task items[] = {{.lane = LANE_CHUNK}, {.lane = LANE_CHUNK}, {.lane = LANE_STREAM}};
    for (int i = 0; i < 3; i++)
        queue_add(&tasks, &items[i]);
    queue_take(&tasks, LANE_CHUNK);
    cr_assert_not(queue_calls_a_reserve(&tasks, LANE_CHUNK));
    queue_take(&tasks, LANE_STREAM);
    cr_assert(queue_calls_a_reserve(&tasks, LANE_CHUNK));
    queue_take(&tasks, LANE_CHUNK);
    cr_assert_not(queue_calls_a_reserve(&tasks, LANE_CHUNK));
}

Test(queue, a_lane_lacks_a_worker_when_all_are_busy_or_its_share_is_used) {
    queue tasks = {.workers = 2, .max_planning = 1};
    task items[] = {{.lane = LANE_PLAN}, {.lane = LANE_PLAN}, {.lane = LANE_EXPORT}, {.lane = LANE_EXPORT}};
    for (int i = 0; i < 4; i++)
        queue_add(&tasks, &items[i]);
    cr_assert_not(queue_lacks_a_worker(&tasks, LANE_PLAN));
    queue_take(&tasks, LANE_PLAN);
    cr_assert(queue_lacks_a_worker(&tasks, LANE_PLAN) && !queue_lacks_a_worker(&tasks, LANE_EXPORT));
    queue_take(&tasks, LANE_EXPORT);
    cr_assert(queue_lacks_a_worker(&tasks, LANE_EXPORT) && !queue_lacks_a_worker(&tasks, LANE_STREAM));
}

Test(queue, planning_keeps_to_its_share) {
    queue tasks = {.max_planning = 1};
    task items[] = {{.lane = LANE_PLAN}, {.lane = LANE_PLAN}, {.lane = LANE_EXPORT}};
    for (int i = 0; i < 3; i++)
        queue_add(&tasks, &items[i]);
    cr_assert_eq(queue_take(&tasks, queue_choose(&tasks)), &items[0]);
    cr_assert_eq(queue_take(&tasks, queue_choose(&tasks)), &items[2]);
    cr_assert_eq(queue_choose(&tasks), LANE_COUNT);
    queue_finish(&tasks, LANE_PLAN);
    cr_assert(!queue_withdraw(&tasks, &items[0]) && queue_withdraw(&tasks, &items[1]));
    cr_assert_eq(queue_choose(&tasks), LANE_COUNT);
}
