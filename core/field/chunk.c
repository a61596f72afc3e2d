// One chunk's samples: the natural cave brick by brick, with its islands removed, and then shapes and edits applied.
#include "base/error.h"
#include "field/internal.h"
#include "plan/volumes/volumes.h"

// The search for islands gives up on a body, and keeps it, after this many bricks. In an endless cave's volumes almost
// no sample is sure, so every chunk searches up to the limit; elsewhere it is never reached in practice.
enum {
    MOST_BRICKS = 32768,
    MOST_BRICKS_IN_VOLUMES = 512
};

enum {
    OUTER_WINDOW_BRICKS = 3
}; // a side of a window outside the chunk; small, as few bodies are followed far

inline bool gr_sample_window_brick(const gr_window *window, gr_isa isa, int32_t x, int32_t y, int32_t z,
                                   gr_batch *batch, gr_brick *brick) {
    const uint64_t *picks = gr_window_picks(window, (size_t)x + GR_WINDOW * ((size_t)y + GR_WINDOW * (size_t)z));
    gr_sample_brick_fn *const sample = GR_PICK_WIDEST(isa, gr_sample_brick);
    if (picks)
        sample(window, picks, gr_place_of_brick(window->first, x, y, z, window->level->lod), batch);
    *brick = (gr_brick){.air = picks ? batch->air : 0, .kept = picks ? batch->sure : UINT64_MAX};
    return picks;
}

grotto_status gr_chunk_field_open(const gr_field *field, grotto_chunk_key key, grotto_edits edits, const gr_job *job,
                                  gr_chunk_field **chunk) {
    *chunk = GR_ALLOC(job->scratch, gr_chunk_field, 1);
    if (!*chunk)
        return gr_no_memory(job->error);
    const gr_level *level = &field->levels[key.lod];
    const gr_vec3 corner = gr_scale((gr_vec3){key.x, key.y, key.z}, GR_CELLS * level->cell);
    const double side = (GR_CELLS - 1) * level->cell;
    **chunk = (gr_chunk_field){
        .field = field,
        .level = level,
        .job = job,
        .key = key,
        .box = gr_box_grow((gr_box){corner, gr_add(corner, (gr_vec3){side, side, side})}, GR_HALO * level->cell),
        .origin = gr_place_of_sample(key.x * GR_CELLS, key.y * GR_CELLS, key.z * GR_CELLS, key.lod),
        .held = {.plan = field->plan},
        .window = {.level = level},
    };
    return gr_boxes_overlap((*chunk)->box, field->spec->bounds) ? gr_gather_solids(*chunk, edits) : GROTTO_OK;
}

void gr_chunk_field_close(gr_chunk_field *chunk) {
    if (chunk)
        gr_release_regions(&chunk->held);
}

static float *first_sample_of(const gr_volume *volume, int32_t x, int32_t y, int32_t z) {
    return volume->samples + gr_sample_index(x * GR_BRICK - GR_HALO, y * GR_BRICK - GR_HALO, z * GR_BRICK - GR_HALO);
}

static size_t row_offset(int row) {
    return (size_t)(row % GR_BRICK) * GR_SIDE + (size_t)(row / GR_BRICK);
}

// Toggles a brick's bits in `rows`, which is laid out as gr_volume's `air`.
static void toggle_bits(uint64_t *rows, int32_t x, int32_t y, int32_t z, uint64_t bits) {
    if (!bits)
        return;
    rows += gr_row_index(y * GR_BRICK - GR_HALO, z * GR_BRICK - GR_HALO);
#pragma GCC unroll 16
    for (int row = 0; row < GR_BRICK * GR_BRICK; row++)
        rows[row_offset(row)] ^= (bits >> row * GR_BRICK & 15) << x * GR_BRICK;
}

static void store_brick(const gr_volume *volume, int32_t x, int32_t y, int32_t z, const gr_batch *batch) {
    float *samples = first_sample_of(volume, x, y, z);
#pragma GCC unroll 16
    for (int row = 0; row < GR_BRICK * GR_BRICK; row++)
        memcpy(samples + row_offset(row) * GR_SIDE, batch->values + (ptrdiff_t)row * GR_BRICK,
               GR_BRICK * sizeof(float));
    toggle_bits(volume->air, x, y, z, batch->air);
    if (volume->floor)
        toggle_bits(volume->floor, x, y, z, batch->floor);
}

static void sample_bricks(const gr_chunk_field *chunk, gr_brick *bricks) {
    gr_batch batch;
    for (int32_t z = 0; z < GR_WINDOW; z++) {
        GR_PICK(chunk->job->isa, gr_fill_with_rock)(first_sample_of(&chunk->volume, 0, 0, z));
        for (int32_t y = 0; y < GR_WINDOW; y++)
            for (int32_t x = 0; x < GR_WINDOW; x++)
                if (gr_sample_window_brick(&chunk->window, chunk->job->isa, x, y, z, &batch, bricks++))
                    store_brick(&chunk->volume, x, y, z, &batch);
    }
}

static grotto_status sample_outside(void *context, const int32_t at[3], gr_brick *brick) {
    gr_chunk_field *chunk = context;
    const gr_job *job = chunk->job;
    int32_t first[3], within[3];
    for (int axis = 0; axis < 3; axis++) {
        within[axis] = at[axis] - gr_divide(at[axis], OUTER_WINDOW_BRICKS) * OUTER_WINDOW_BRICKS;
        first[axis] = chunk->window.first[axis] + at[axis] - within[axis];
    }
    uint32_t outer = 0;
    while (outer < chunk->outer_windows.count &&
           memcmp(chunk->outer_windows.items[outer].first, first, sizeof first) != 0)
        outer++;
    if (outer == chunk->outer_windows.count) {
        gr_window window;
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        GR_TRY(gr_window_gather_part(chunk->level, first, OUTER_WINDOW_BRICKS, &chunk->held, job, &window));
        if (!gr_window_cull(&window, false, job->scratch) || !GR_PUSH(job->scratch, &chunk->outer_windows, window))
            return gr_no_memory(job->error);
    }
    gr_batch batch;
    gr_sample_window_brick(&chunk->outer_windows.items[outer], job->isa, within[0], within[1], within[2], &batch,
                           brick);
    return GROTTO_OK;
}

// Moves samples to the other side of the wall. A whole island goes, so no wall is left beside them and their sizes
// hardly matter; but 0 counts as rock, so new air is kept above it.
static inline void flip(const gr_volume *volume, int32_t x, int32_t y, int32_t z, uint64_t flips) {
    toggle_bits(volume->air, x, y, z, flips);
    for (float *samples = first_sample_of(volume, x, y, z); flips; flips &= flips - 1) {
        const int bit = __builtin_ctzll(flips);
        float *sample = samples + row_offset(bit / GR_BRICK) * GR_SIDE + bit % GR_BRICK;
        *sample = *sample > 0 ? -*sample : 0.01F - *sample * 0.99F;
    }
}

// Coarse levels break thin passages into separate bubbles, which look better than nothing. So they search for no
// islands of their own, and lose only those in the island map.
static grotto_status remove_islands(gr_chunk_field *chunk, gr_brick *bricks) {
    const gr_spec *spec = chunk->field->spec;
    const gr_island_map *island_map = &chunk->field->island_map;
    const gr_islands_def def = {
        .bricks = bricks,
        .size = {GR_WINDOW, GR_WINDOW, GR_WINDOW},
        .fill_pockets = spec->pockets != GR_POCKETS_KEEP,
        .remove_floaters = spec->floaters == GR_FLOATERS_REMOVE,
        .most_bricks = gr_has_volumes(spec) ? MOST_BRICKS_IN_VOLUMES : MOST_BRICKS,
        .sample = sample_outside,
        .context = chunk,
    };
    if (!island_map->flips && chunk->key.lod == 0)
        GR_TRY(gr_find_islands(&def, chunk->job));
    const int32_t *first = chunk->window.first;
    for (int32_t z = 0; z < GR_WINDOW; z++)
        for (int32_t y = 0; y < GR_WINDOW; y++)
            for (int32_t x = 0; x < GR_WINDOW; x++, bricks++)
                flip(&chunk->volume, x, y, z,
                     island_map->flips
                         ? gr_island_map_flips(island_map, (int32_t[]){first[0] + x, first[1] + y, first[2] + z},
                                               chunk->key.lod)
                         : gr_brick_flips(bricks));
    return GROTTO_OK;
}

static grotto_content content_of(const uint64_t *air) {
    const uint64_t whole_row = (UINT64_C(1) << GR_SIDE) - 1;
    uint64_t any = 0, all = whole_row;
    for (int row = 0; row < GR_SIDE * GR_SIDE; row++) {
        any |= air[row];
        all &= air[row];
    }
    return !any ? GROTTO_ALL_ROCK : all == whole_row ? GROTTO_ALL_AIR : GROTTO_GEOMETRY;
}

grotto_status gr_chunk_field_sample(gr_chunk_field *chunk, grotto_content *content, gr_volume *volume) {
    const gr_job *job = chunk->job;
    const gr_spec *spec = chunk->field->spec;
    const int32_t per_chunk = GR_CELLS / GR_BRICK;
    const int32_t first[3] = {chunk->key.x * per_chunk, chunk->key.y * per_chunk, chunk->key.z * per_chunk};
    *content = GROTTO_ALL_ROCK;
    if (!gr_boxes_overlap(chunk->box, spec->bounds))
        return GROTTO_OK;
    GR_TRY(gr_window_gather(chunk->level, first, &chunk->held, job, &chunk->window));
    if (!chunk->window.words && !chunk->solids.count)
        return GROTTO_OK;

    const size_t rows = (size_t)GR_SIDE * GR_SIDE, past_the_end = 8;
    gr_brick *bricks = GR_ALLOC(job->scratch, gr_brick, GR_WINDOW_BRICKS);
    chunk->volume = (gr_volume){GR_ALLOC(job->scratch, float, (rows * GR_SIDE) + past_the_end),
                                GR_ZEROED(job->scratch, uint64_t, rows),
                                spec->smoothness < 1 ? GR_ZEROED(job->scratch, uint64_t, rows) : NULL};
    if (!bricks || !chunk->volume.samples || !chunk->volume.air || (spec->smoothness < 1 && !chunk->volume.floor) ||
        !gr_window_cull(&chunk->window, spec->extractor == GR_DUAL_CONTOURING, job->scratch))
        return gr_no_memory(job->error);
    memset(chunk->volume.samples + rows * GR_SIDE, 0, past_the_end * sizeof(float));
    sample_bricks(chunk, bricks);
    GR_TRY(remove_islands(chunk, bricks));
    GR_TRY(gr_carve_solids(chunk));
    if (chunk->solids.count)
        GR_PICK(job->isa, gr_sign_rows)(chunk->volume.samples, chunk->volume.air);
    *content = content_of(chunk->volume.air);
    *volume = chunk->volume;
    return GROTTO_OK;
}
