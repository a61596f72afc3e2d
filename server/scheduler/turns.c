#include "scheduler/turns.h"

#include <stdlib.h>

// Tasks that have had much the same go one after another, or they would all end late. The newest is first, so that a
// crowd need not be tried before it. In the last tier the oldest is, so that few take all the memory that they need.
enum {
    FIRST_TIER_NANOSECONDS = 40000000,
    TIER_RATIO = 4,
    LAST_TIER = 3,
    SPARE_PLANS = 2, // in the last tier, besides the workers' share
};

static int tier_of(const long_task *one) {
    int tier = 0;
    for (uint64_t most = FIRST_TIER_NANOSECONDS; tier < LAST_TIER && one->had > most; most *= TIER_RATIO)
        tier++;
    return tier;
}

static int compare_claims(const void *left, const void *right) {
    const long_task *a = left, *b = right;
    const int later = (a->started > b->started) - (a->started < b->started);
    return tier_of(a) != tier_of(b) ? tier_of(a) - tier_of(b) : tier_of(a) == LAST_TIER ? later : -later;
}

void turns_choose(const queue *shares, long_task *tasks, size_t count, size_t round) {
    qsort(tasks, count, sizeof *tasks, compare_claims);
    const long_task *oldest[WORKER_LANES] = {0};
    bool any_blocked = false;
    for (const long_task *one = tasks; one < tasks + count; one++) {
        const long_task **first = &oldest[one->item->lane];
        any_blocked |= one->is_blocked;
        if (!one->is_blocked && (!*first || one->started < (*first)->started))
            *first = one;
    }
    size_t places = shares->workers, large_plans = 0, paused = 0;
    for (long_task *one = tasks; one < tasks + count; one++) {
        const bool contends = !one->is_blocked && one != oldest[one->item->lane];
        large_plans += !one->is_blocked && one->item->lane == LANE_PLAN && tier_of(one) == LAST_TIER;
        const bool is_over_share = one->item->lane == LANE_PLAN && large_plans > shares->max_planning + SPARE_PLANS;
        one->pauses = contends && (!places || is_over_share);
        places -= contends && !one->pauses;
        paused += one->pauses;
    }
    // What a blocked task waits for may be a paused one's to finish, so those take turns at going on.
    for (size_t at = 0, seen = 0; any_blocked && paused && at < count; at++)
        if (tasks[at].pauses && seen++ == round % paused)
            tasks[at].pauses = false;
}
