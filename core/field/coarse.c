// The cave round a chunk sampled again, coarsely and without wall detail, on a lattice that neighbours share.
#include "base/error.h"
#include "field/internal.h"

enum {
    CHUNK_BRICKS = (GR_CELLS >> GR_COARSE_LEVELS) / GR_BRICK,
    BRICKS = CHUNK_BRICKS + 1,
    SIDE = BRICKS * GR_BRICK,
    STEPS = 60, // what a distance of one cell is stored as in a byte
};

static void store_brick(const gr_batch *batch, int8_t *first) {
    int8_t samples[GR_BATCH];
    for (int at = 0; at < GR_BATCH; at++)
        samples[at] = (int8_t)(batch->values[at] * STEPS);
    for (ptrdiff_t row = 0; row < GR_BATCH / GR_BRICK; row++)
        memcpy(first + (row / GR_BRICK * SIDE + row % GR_BRICK) * SIDE, samples + row * GR_BRICK, GR_BRICK);
}

static grotto_status sample_coarse(gr_chunk_field *chunk) {
    const gr_job *job = chunk->job;
    const gr_level *level = &chunk->field->coarse_level;
    const int32_t first[3] = {chunk->key.x * CHUNK_BRICKS, chunk->key.y * CHUNK_BRICKS, chunk->key.z * CHUNK_BRICKS};
    const size_t size = (size_t)SIDE * SIDE * SIDE + sizeof(int32_t); // a lookup reads whole words
    int8_t *samples = GR_ALLOC(job->scratch, int8_t, size);
    gr_window window;
    GR_TRY(gr_window_gather_part(level, first, BRICKS, &chunk->held, job, &window));
    if (!samples || !gr_window_cull(&window, false, job->scratch))
        return gr_no_memory(job->error);
    gr_open_bricks open;
    gr_list_open_bricks(chunk, &window, (int32_t[]){BRICKS, BRICKS, BRICKS}, &open);
    memset(samples, -GR_BAND * STEPS, size);
    for (uint32_t next = 0; next < open.count;) {
        gr_batch batches[GR_STACK];
        const uint32_t count = gr_sample_open_bricks(chunk, &open, next, batches);
        for (const gr_batch *batch = batches; batch < batches + count; batch++) {
            const uint8_t *at = open.items[next++].at;
            store_brick(batch, samples + (ptrdiff_t)((at[1] * SIDE + at[2]) * SIDE + at[0]) * GR_BRICK);
        }
    }
    const float last = SIDE - 1.001F;
    chunk->coarse = (gr_window_lattice){.anchor = gr_place_of_brick(first, 0, 0, 0, level->lod),
                                        .samples = samples,
                                        .row = SIDE,
                                        .layer = SIDE * SIDE,
                                        .per_step = 1 / (float)(GR_SUBCELLS << level->lod),
                                        .last = {last, last, last},
                                        .metres = 1.0F / STEPS};
    return GROTTO_OK;
}

grotto_status gr_chunk_field_sample_coarse(gr_chunk_field *chunk, gr_window_lattice *coarse) {
    if (!chunk->coarse.samples)
        GR_TRY(sample_coarse(chunk));
    *coarse = chunk->coarse;
    return GROTTO_OK;
}
