#include "field/signs.h"

#include "base/error.h"
#include "field/joins.h"

enum {
    DUG = 1,       // rock becomes air
    OFF_FACES = 2, // and does not lie on a dug face
    FILLED = 4,    // air becomes rock
};

static void unpack_row(const uint8_t *restrict signs, int count, float on_face, float *restrict lower,
                       float *restrict upper) {
    for (int x = 0; x < count; x++) {
        lower[x] = signs[x] & OFF_FACES ? GR_BAND : signs[x] & DUG ? on_face : -GR_BAND;
        upper[x] = signs[x] & FILLED ? -GR_BAND : GR_BAND;
    }
}

static void pack_row(const float *restrict lower, const float *restrict upper, int count, float on_face,
                     uint8_t *restrict signs) {
    for (int x = 0; x < count; x++)
        signs[x] = (uint8_t)(DUG * (lower[x] > 0) | OFF_FACES * (lower[x] > on_face) | FILLED * (upper[x] <= 0));
}

static float *limit_at(gr_limits *limits, int which, int x, int y, int z) {
    return &limits->samples[which][gr_limits_row_index(y, z)][x - GR_LIMITS_FIRST];
}

static grotto_status carve(gr_signs *signs, const gr_chunk_field *chunk) {
    gr_limits *limits = GR_ALLOC(chunk->job->scratch, gr_limits, 1);
    if (!limits)
        return gr_no_memory(chunk->job->error);
    const gr_sample_span span = gr_span_in(chunk, gr_reach_of_solids(chunk->solids), GR_LIMITS_MARGIN);
    const int first_y = (int)gr_max(span.low[1], 0), last_y = (int)gr_min(span.high[1], GR_CELLS - 1),
              first_z = (int)gr_max(span.low[2], 0), last_z = (int)gr_min(span.high[2], GR_CELLS - 1);
    const float on_face = gr_on_face_within(chunk->level);
    gr_clear_limits(span, limits);
    for (int z = first_z; z <= last_z; z++)
        for (int y = first_y; y <= last_y; y++)
            unpack_row(signs->samples[z][y], GR_CELLS, on_face, limit_at(limits, GR_FROM_ROCK, 0, y, z),
                       limit_at(limits, GR_FROM_AIR, 0, y, z));
    GR_TRY(gr_carve_each_solid(chunk, true, limits));
    for (int z = first_z; z <= last_z; z++)
        for (int y = first_y; y <= last_y; y++)
            pack_row(limit_at(limits, GR_FROM_ROCK, 0, y, z), limit_at(limits, GR_FROM_AIR, 0, y, z), GR_CELLS, on_face,
                     signs->samples[z][y]);
    return GROTTO_OK;
}

static void drop_shapes(gr_chunk_field *chunk) {
    if (!chunk->shape_solids)
        return;
    const uint32_t count = chunk->solids.count - chunk->shape_solids;
    chunk->solids = (gr_solids){chunk->solids.items + chunk->shape_solids, count, count};
    chunk->shape_solids = 0;
}

grotto_status gr_signs_carve(gr_signs *signs, const gr_field *field, grotto_chunk_key key, grotto_edits edits,
                             const gr_job *job) {
    if (signs->has_shapes && !edits.count)
        return GROTTO_OK;
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    gr_chunk_field *chunk = NULL;
    grotto_status status = gr_chunk_field_open(field, key, edits, job, &chunk);
    if (status == GROTTO_OK && signs->has_shapes)
        drop_shapes(chunk);
    if (status == GROTTO_OK && chunk->solids.count)
        status = carve(signs, chunk);
    signs->has_shapes = true;
    gr_chunk_field_close(chunk);
    gr_arena_rewind(job->scratch, mark);
    return status;
}

void gr_patch_start_from(gr_chunk_field *patch, gr_patch_signs *signs) {
    drop_shapes(patch);
    patch->signs = signs;
    patch->only_signs = true;
}

void gr_unpack_patch_signs(const gr_chunk_field *patch, gr_limits *limits) {
    const float on_face = gr_on_face_within(patch->level);
    int first[3]; // the patch's first sample, in its chunk
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (patch->window.first[axis] * GR_BRICK - GR_HALO) & (GR_CELLS - 1);
    const int width = patch->bricks[0] * GR_BRICK;
    for (int z = first[2]; z < first[2] + patch->bricks[2] * GR_BRICK; z++) {
        for (int y = first[1]; y < first[1] + patch->bricks[1] * GR_BRICK; y++) {
            for (int x = first[0], count = 0; x < first[0] + width; x += count) {
                const gr_signs *signs = patch->signs->chunks[z / GR_CELLS][y / GR_CELLS][x / GR_CELLS];
                const int at[3] = {x - first[0] - GR_HALO, y - first[1] - GR_HALO, z - first[2] - GR_HALO};
                count = (x < GR_CELLS && first[0] + width > GR_CELLS ? GR_CELLS : first[0] + width) - x;
                unpack_row(&signs->samples[z % GR_CELLS][y % GR_CELLS][x % GR_CELLS], count, on_face,
                           limit_at(limits, GR_FROM_ROCK, at[0], at[1], at[2]),
                           limit_at(limits, GR_FROM_AIR, at[0], at[1], at[2]));
            }
        }
    }
}
