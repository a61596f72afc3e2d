// Sampling one brick of a chunk, for a query that reaches a little way past a neighbouring chunk.
#include "base/error.h"
#include "field/protection.h"

grotto_status gr_chunk_field_sample_brick(gr_chunk_field *chunk, const int32_t at[3], float *values) {
    const gr_job *job = chunk->job;
    gr_window *window = &chunk->window;
    if (!window->picks) {
        GR_TRY(gr_window_gather(chunk->level, window->first, &chunk->held, job, window));
        if (!gr_window_cull(window, false, job->scratch))
            return gr_no_memory(job->error);
    }
    const size_t brick = (size_t)at[0] + GR_WINDOW * ((size_t)at[1] + GR_WINDOW * (size_t)at[2]);
    const gr_place first = gr_place_of_brick(window->first, at[0], at[1], at[2], chunk->key.lod);
    gr_batch batch;
    GR_PICK_WIDEST(job->isa, gr_sample_brick)(window, gr_window_picks(window, brick), first, &batch);
    GR_TRY(gr_find_protection(chunk));
    gr_apply_solids(chunk, chunk->box, &batch);
    memcpy(values, batch.values, sizeof batch.values);
    return GROTTO_OK;
}
