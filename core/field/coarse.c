// The cave round a chunk sampled again, coarsely and without wall detail, on a lattice that neighbours share.
//
// Finding what is near a chunk costs three times as much as its few coarse bricks. So a small cave has them all made
// with its plan, in windows of 64 chunks.
#include "base/error.h"
#include "field/internal.h"

enum {
    CHUNK_BRICKS = (GR_CELLS >> GR_COARSE_LEVELS) / GR_BRICK,
    BRICKS = CHUNK_BRICKS + 1,
    SIDE = BRICKS * GR_BRICK,
    STEPS = 60,                 // what a distance of one cell is stored as in a byte
    MOST_MAPPED_BRICKS = 16384, // of a cave's bounds; about twice the default's
};

static void to_bytes(const gr_batch *batch, int8_t *restrict brick) {
    for (int at = 0; at < GR_BATCH; at++)
        brick[at] = (int8_t)(batch->values[at] * STEPS);
}

static uint16_t *number_at(const gr_coarse_map *map, int32_t x, int32_t y, int32_t z) {
    return &map->numbers[(y * map->size[2] + z) * map->size[0] + x];
}

// `corner` is counted from the map's first brick.
static grotto_status map_window(gr_field *field, const int32_t corner[3], const gr_job *job) {
    gr_coarse_map *map = &field->coarse_map;
    const int32_t first[3] = {map->first[0] + corner[0], map->first[1] + corner[1], map->first[2] + corner[2]};
    gr_held_regions held = {.plan = field->plan}; // a bounded cave has nothing to release
    gr_window window;
    GR_TRY(gr_window_gather(&field->coarse_level, first, &held, job, &window));
    if (!gr_window_cull(&window, false, job->scratch))
        return gr_no_memory(job->error);
    gr_batch batch;
    for (int32_t y = 0; y < GR_WINDOW && corner[1] + y < map->size[1]; y++) {
        for (int32_t z = 0; z < GR_WINDOW && corner[2] + z < map->size[2]; z++) {
            for (int32_t x = 0; x < GR_WINDOW && corner[0] + x < map->size[0]; x++) {
                if (!gr_sample_window_brick(&window, job->isa, x, y, z, &batch, &(gr_brick){0}))
                    continue;
                *number_at(map, corner[0] + x, corner[1] + y, corner[2] + z) = map->count;
                to_bytes(&batch, map->bricks[map->count++]);
            }
        }
    }
    return gr_check_cancel(job->cancel, job->error);
}

// Its `bricks` have room for all.
static grotto_status fill_map(gr_field *field, const gr_job *job) {
    gr_coarse_map *map = &field->coarse_map;
    memset(map->bricks[map->count++], -GR_BAND * STEPS, GR_BATCH);
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    for (int32_t y = 0; y < map->size[1]; y += GR_WINDOW) {
        for (int32_t z = 0; z < map->size[2]; z += GR_WINDOW) {
            for (int32_t x = 0; x < map->size[0]; x += GR_WINDOW) {
                GR_TRY(map_window(field, (int32_t[]){x, y, z}, job));
                gr_arena_rewind(job->scratch, mark);
            }
        }
    }
    map->bricks = gr_arena_copy(&field->arena, map->bricks, map->count, GR_BATCH);
    return map->bricks ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_make_coarse_map(gr_field *field, const gr_job *job) {
    const gr_spec *spec = field->spec;
    if (spec->endless || gr_field_has_ways(field))
        return GROTTO_OK;
    gr_coarse_map map = {0};
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double side = GR_CELLS * spec->voxel_size, first = floor(gr_axis(spec->bounds.min, axis) / side);
        map.first[axis] = (int32_t)first * CHUNK_BRICKS;
        map.size[axis] = (int32_t)(ceil(gr_axis(spec->bounds.max, axis) / side) - first) * CHUNK_BRICKS + 1;
        count *= map.size[axis];
    }
    if (count > MOST_MAPPED_BRICKS)
        return GROTTO_OK;
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    map.numbers = GR_ZEROED(&field->arena, uint16_t, (size_t)count);
    map.bricks = gr_arena_alloc(job->scratch, (size_t)count + 1, GR_BATCH);
    field->coarse_map = map;
    const grotto_status status = map.numbers && map.bricks ? fill_map(field, job) : gr_no_memory(job->error);
    gr_arena_rewind(job->scratch, mark);
    return status;
}

// Puts a brick among a chunk's samples.
static void store_brick(const int8_t brick[GR_BATCH], ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, int8_t *samples) {
    int8_t *first = samples + ((y * SIDE + z) * SIDE + x) * GR_BRICK;
    for (ptrdiff_t row = 0; row < GR_BATCH / GR_BRICK; row++)
        memcpy(first + (row / GR_BRICK * SIDE + row % GR_BRICK) * SIDE, brick + row * GR_BRICK, GR_BRICK);
}

// False if the map lacks any of them.
static bool copy_bricks(const gr_coarse_map *map, const int32_t first[3], int8_t *samples) {
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = first[axis] - map->first[axis];
        if (at[axis] < 0 || at[axis] + BRICKS > map->size[axis])
            return false;
    }
    for (int32_t y = 0; y < BRICKS; y++)
        for (int32_t z = 0; z < BRICKS; z++)
            for (int32_t x = 0; x < BRICKS; x++)
                store_brick(map->bricks[*number_at(map, at[0] + x, at[1] + y, at[2] + z)], x, y, z, samples);
    return true;
}

static grotto_status sample_bricks(gr_chunk_field *chunk, const int32_t first[3], int8_t *samples) {
    const gr_job *job = chunk->job;
    gr_window window;
    GR_TRY(gr_window_gather_part(&chunk->field->coarse_level, first, BRICKS, &chunk->held, job, &window));
    if (!gr_window_cull(&window, false, job->scratch))
        return gr_no_memory(job->error);
    gr_open_bricks open;
    gr_list_open_bricks(chunk, &window, (int32_t[]){BRICKS, BRICKS, BRICKS}, &open);
    for (uint32_t next = 0; next < open.count;) {
        gr_batch batches[GR_STACK];
        const uint32_t count = gr_sample_open_bricks(chunk, &open, next, batches);
        for (const gr_batch *batch = batches; batch < batches + count; batch++) {
            const uint8_t *at = open.items[next++].at;
            int8_t brick[GR_BATCH];
            to_bytes(batch, brick);
            store_brick(brick, at[0], at[1], at[2], samples);
        }
    }
    return GROTTO_OK;
}

static grotto_status sample_coarse(gr_chunk_field *chunk) {
    const gr_level *level = &chunk->field->coarse_level;
    const int32_t first[3] = {chunk->key.x * CHUNK_BRICKS, chunk->key.y * CHUNK_BRICKS, chunk->key.z * CHUNK_BRICKS};
    const size_t size = (size_t)SIDE * SIDE * SIDE + sizeof(int32_t); // a lookup reads whole words
    int8_t *samples = GR_ALLOC(chunk->job->scratch, int8_t, size);
    if (!samples)
        return gr_no_memory(chunk->job->error);
    memset(samples, -GR_BAND * STEPS, size);
    if (!copy_bricks(&chunk->field->coarse_map, first, samples))
        GR_TRY(sample_bricks(chunk, first, samples));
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
