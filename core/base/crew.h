// Loops whose steps are independent, and so may be shared among the threads that the caller has lent.
#pragma once

#include "base/job.h"

// What it allocates in the job's scratch is taken back when it returns.
typedef grotto_status gr_step(void *work, uint32_t index, gr_arena *kept, const gr_job *job);

// Whether so many steps are worth waking other threads for.
static inline bool gr_is_worth_sharing(const gr_job *job, uint32_t count) {
    return job->crew && job->crew->thread_count > 1 && count >= 32;
}

// Takes a step for each index below `count`, in any order, until one fails. What they keep ends up in `kept`.
grotto_status gr_for_each(const gr_job *job, uint32_t count, gr_step *step, void *work, gr_arena *kept);
