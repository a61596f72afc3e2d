#include "base/crew.h"

#include "base/error.h"

#include <stdatomic.h>

// What belongs to one thread of the crew.
typedef struct hand {
    gr_arena scratch, kept;
    grotto_error error;
} hand;

typedef struct loop {
    const gr_job *job;
    gr_step *step;
    void *work;
    hand *hands;
    _Atomic(hand *) failed; // the first to
} loop;

static grotto_status take_step(const loop *all, uint32_t index, gr_arena *kept, const gr_job *job) {
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    const grotto_status status = all->step(all->work, index, kept, job);
    gr_arena_rewind(job->scratch, mark);
    return status;
}

static void take_shared_step(void *work, size_t index, size_t thread) {
    loop *all = work;
    hand *own = &all->hands[thread], *none = NULL;
    const gr_job job = {
        .scratch = &own->scratch, .isa = all->job->isa, .cancel = all->job->cancel, .error = &own->error};
    if (!all->failed && take_step(all, (uint32_t)index, &own->kept, &job) != GROTTO_OK)
        atomic_compare_exchange_strong(&all->failed, &none, own);
}

grotto_status gr_for_each(const gr_job *job, uint32_t count, gr_step *step, void *work, gr_arena *kept) {
    loop all = {.job = job, .step = step, .work = work};
    if (!gr_is_worth_sharing(job, count)) {
        for (uint32_t index = 0; index < count; index++)
            GR_TRY(take_step(&all, index, kept, job));
        return GROTTO_OK;
    }
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    all.hands = GR_ZEROED(job->scratch, hand, job->crew->thread_count);
    if (!all.hands)
        return gr_no_memory(job->error);
    job->crew->run(job->crew->context, count, take_shared_step, &all);
    for (hand *own = all.hands; own < all.hands + job->crew->thread_count; own++) {
        gr_arena_free(&own->scratch);
        gr_arena_adopt(kept, &own->kept);
    }
    const hand *failed = all.failed;
    const grotto_status status = failed ? failed->error.status : GROTTO_OK;
    if (failed && job->error)
        *job->error = failed->error;
    gr_arena_rewind(job->scratch, mark);
    return status;
}
