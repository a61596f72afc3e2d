// Sampling single bricks, for a search or a query that reaches a little way past a chunk.
#include "base/error.h"
#include "field/protection.h"
#include "field/ways/ways.h"

enum {
    SMALL_WINDOW_BRICKS = 3 // a side; few bricks of such a window are ever sampled
};

grotto_status gr_find_small_window(gr_chunk_field *chunk, const int32_t at[3], const gr_window **window,
                                   int32_t within[3]) {
    const gr_job *job = chunk->job;
    int32_t first[3];
    for (int axis = 0; axis < 3; axis++) {
        within[axis] = at[axis] - gr_divide(at[axis], SMALL_WINDOW_BRICKS) * SMALL_WINDOW_BRICKS;
        first[axis] = chunk->window.first[axis] + at[axis] - within[axis];
    }
    uint32_t found = 0;
    while (found < chunk->small_windows.count &&
           memcmp(chunk->small_windows.items[found].first, first, sizeof first) != 0)
        found++;
    if (found == chunk->small_windows.count) {
        gr_window added;
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        GR_TRY(gr_window_gather_part(chunk->level, first, SMALL_WINDOW_BRICKS, &chunk->held, job, &added));
        if (!gr_window_cull(&added, false, job->scratch) || !GR_PUSH(job->scratch, &chunk->small_windows, added))
            return gr_no_memory(job->error);
    }
    *window = &chunk->small_windows.items[found];
    return GROTTO_OK;
}

void gr_chunk_field_leave_out_tiles(gr_chunk_field *chunk) {
    if (chunk->level->ways && !chunk->level->ways->whole)
        chunk->level = chunk->window.level = &chunk->field->untiled_levels[chunk->key.lod];
}

grotto_status gr_chunk_field_sample_brick(gr_chunk_field *chunk, const int32_t at[3], float *values) {
    const gr_window *window = NULL;
    int32_t within[3];
    GR_TRY(gr_find_small_window(chunk, at, &window, within));
    const size_t brick = (size_t)within[0] + GR_WINDOW * ((size_t)within[1] + GR_WINDOW * (size_t)within[2]);
    const gr_place first = gr_place_of_brick(window->first, within[0], within[1], within[2], chunk->key.lod);
    gr_batch batch;
    GR_PICK_WIDEST(chunk->job->isa, gr_sample_bricks)(window, gr_window_picks(window, brick), &first, 1, &batch);
    GR_TRY(gr_find_protection(chunk));
    gr_chunk_field near = *chunk; // solids must spare the pieces of the window
    near.window = *window;
    gr_apply_solids(&near, chunk->box, &batch);
    memcpy(values, batch.values, sizeof batch.values);
    return GROTTO_OK;
}
