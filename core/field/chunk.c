// One chunk's samples: the natural cave brick by brick, with its islands removed, and then shapes and edits applied.
#include "base/error.h"
#include "field/internal.h"
#include "field/pieces.h"
#include "field/protection.h"
#include "field/ways/ways.h"
#include "plan/volumes/volumes.h"

// The search for islands gives up on a body, and keeps it, after this many bricks. In an endless cave's volumes almost
// no sample is sure, so every chunk searches up to the limit; elsewhere it is never reached in practice.
enum {
    MOST_BRICKS = 32768,
    MOST_BRICKS_IN_VOLUMES = 512,
    ISLAND_REACH = 13, // bricks; in volumes, few searches for islands go farther from their chunk
};

enum {
    CHUNK_BRICKS = GR_CELLS / GR_BRICK,
    SAMPLES = GR_SIDE * GR_SIDE * GR_SIDE + 8, // with those past the end that may be read
};

bool gr_sample_window_brick(const gr_window *window, gr_isa isa, int32_t x, int32_t y, int32_t z, gr_batch *batch,
                            gr_brick *brick) {
    const uint64_t *picks = gr_window_picks(window, (size_t)x + GR_WINDOW * ((size_t)y + GR_WINDOW * (size_t)z));
    gr_sample_bricks_fn *const sample = GR_PICK_WIDEST(isa, gr_sample_bricks);
    const gr_place first = gr_place_of_brick(window->first, x, y, z, window->level->lod);
    if (picks)
        sample(window, picks, &first, 1, batch);
    *brick = (gr_brick){.air = picks ? batch->air : 0, .kept = picks ? batch->sure : UINT64_MAX};
    return picks;
}

static grotto_status gather(gr_chunk_field *chunk, grotto_edits edits) {
    return gr_boxes_overlap(chunk->box, chunk->field->spec->bounds) ? gr_gather_solids(chunk, edits) : GROTTO_OK;
}

static grotto_status open_bricks(const gr_field *field, int32_t lod, const int32_t first[3], const int32_t bricks[3],
                                 grotto_edits edits, const gr_job *job, gr_chunk_field **chunk) {
    *chunk = GR_ALLOC(job->scratch, gr_chunk_field, 1);
    if (!*chunk)
        return gr_no_memory(job->error);
    const gr_level *level = &field->levels[lod];
    const gr_vec3 corner = gr_scale((gr_vec3){first[0], first[1], first[2]}, GR_BRICK * level->cell);
    const int32_t halos = 2 * GR_HALO + 1;
    const gr_vec3 cells = {bricks[0] * GR_BRICK - halos, bricks[1] * GR_BRICK - halos, bricks[2] * GR_BRICK - halos};
    **chunk = (gr_chunk_field){
        .field = field,
        .level = level,
        .job = job,
        .key = {lod, gr_divide(first[0], CHUNK_BRICKS), gr_divide(first[1], CHUNK_BRICKS),
                gr_divide(first[2], CHUNK_BRICKS)},
        .box = gr_box_grow((gr_box){corner, gr_add(corner, gr_scale(cells, level->cell))}, GR_HALO * level->cell),
        .origin = gr_place_of_sample(first[0] * GR_BRICK, first[1] * GR_BRICK, first[2] * GR_BRICK, lod),
        .bricks = {bricks[0], bricks[1], bricks[2]},
        .held = {.plan = field->plan},
        .window = {.level = level, .first = {first[0], first[1], first[2]}},
    };
    return gather(*chunk, edits);
}

grotto_status gr_chunk_field_open(const gr_field *field, grotto_chunk_key key, grotto_edits edits, const gr_job *job,
                                  gr_chunk_field **chunk) {
    const int32_t first[3] = {key.x * CHUNK_BRICKS, key.y * CHUNK_BRICKS, key.z * CHUNK_BRICKS};
    return open_bricks(field, key.lod, first, (int32_t[]){GR_WINDOW, GR_WINDOW, GR_WINDOW}, edits, job, chunk);
}

grotto_status gr_patch_field_open(const gr_field *field, const int32_t first[3], const int32_t bricks[3],
                                  grotto_edits edits, const gr_job *job, gr_chunk_field **patch) {
    return open_bricks(field, 0, first, bricks, edits, job, patch);
}

grotto_status gr_chunk_field_branch(const gr_chunk_field *chunk, grotto_edits edits, gr_chunk_field **branch) {
    *branch = gr_arena_copy(chunk->job->scratch, chunk, 1, sizeof *chunk);
    if (!*branch)
        return gr_no_memory(chunk->job->error);
    (*branch)->held = (gr_held_regions){.plan = chunk->held.plan};
    (*branch)->memo = NULL;
    (*branch)->signs = NULL;
    (*branch)->solids = (gr_solids){0};
    (*branch)->solid_index = (gr_slab_index){0};
    (*branch)->knows_protection = (*branch)->knows_covers = false;
    return gather(*branch, edits);
}

const gr_land *gr_chunk_field_ground(const gr_chunk_field *chunk) {
    return chunk->window.ground;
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

static void sample_bricks(const gr_chunk_field *chunk, gr_open_bricks *open, gr_brick *bricks) {
    const int32_t *size = chunk->bricks;
    for (int32_t at = 0; at < size[0] * size[1] * size[2]; at++)
        bricks[at] = (gr_brick){.kept = UINT64_MAX};
    gr_batch batches[GR_STACK];
    uint32_t next = 0;
    for (int32_t z = 0; z < GR_WINDOW; z++) {
        GR_PICK(chunk->job->isa, gr_fill_with_rock)(first_sample_of(&chunk->natural, 0, 0, z));
        while (next < open->count && open->items[next].at[2] == z) {
            const uint32_t count = gr_sample_open_bricks(chunk, open, next, batches);
            for (const gr_batch *batch = batches; batch < batches + count; batch++, next++) {
                const int32_t x = open->items[next].at[0], y = open->items[next].at[1];
                bricks[(z * size[1] + y) * size[0] + x] = (gr_brick){.air = batch->air, .kept = batch->sure};
                store_brick(&chunk->natural, x, y, z, batch);
            }
        }
    }
}

static grotto_status sample_outside(void *context, const int32_t at[3], gr_brick *brick) {
    gr_chunk_field *chunk = context;
    const gr_window *window = NULL;
    int32_t within[3];
    GR_TRY(gr_find_small_window(chunk, at, &window, within));
    gr_batch batch;
    gr_sample_window_brick(window, chunk->job->isa, within[0], within[1], within[2], &batch, brick);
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

// Silt cuts off pockets whose size does not depend on the voxel. So with fine ones, islands may be this much wider.
static double fineness_of(const gr_spec *spec) {
    return gr_generator_of(spec->generator)->no_traps ? gr_clamp(0.5 / spec->voxel_size, 1, 2) : 1;
}

// Coarse levels break thin passages into separate bubbles, which look better than nothing. So they search for no
// islands of their own, and lose only those in the island map.
static grotto_status remove_islands(gr_chunk_field *chunk, gr_brick *bricks) {
    const gr_spec *spec = chunk->field->spec;
    const gr_island_map *island_map = &chunk->field->island_map;
    const double fineness = fineness_of(spec);
    const gr_islands_def def = {
        .bricks = bricks,
        .size = {chunk->bricks[0], chunk->bricks[1], chunk->bricks[2]},
        .fill_pockets = spec->pockets != GR_POCKETS_KEEP,
        .remove_floaters = spec->floaters == GR_FLOATERS_REMOVE,
        .most_bricks =
            gr_has_volumes(spec) ? (uint32_t)(MOST_BRICKS_IN_VOLUMES * fineness * fineness * fineness) : MOST_BRICKS,
        .sample = sample_outside,
        .context = chunk,
    };
    if (!island_map->flips && chunk->key.lod == 0)
        GR_TRY(gr_find_islands(&def, chunk->job));
    const int32_t *first = chunk->window.first;
    for (int32_t z = 0; z < chunk->bricks[2]; z++)
        for (int32_t y = 0; y < chunk->bricks[1]; y++)
            for (int32_t x = 0; x < chunk->bricks[0]; x++, bricks++)
                flip(&chunk->natural, x, y, z,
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

static grotto_status sample_natural(gr_chunk_field *chunk) {
    const gr_job *job = chunk->job;
    const gr_spec *spec = chunk->field->spec;
    const size_t rows = (size_t)GR_SIDE * GR_SIDE;
    gr_brick *bricks = GR_ALLOC(job->scratch, gr_brick, GR_WINDOW_BRICKS);
    chunk->natural = (gr_volume){GR_ALLOC(job->scratch, float, SAMPLES), GR_ZEROED(job->scratch, uint64_t, rows),
                                 spec->smoothness < 1 ? GR_ZEROED(job->scratch, uint64_t, rows) : NULL};
    if (!bricks || !chunk->natural.samples || !chunk->natural.air || (spec->smoothness < 1 && !chunk->natural.floor))
        return gr_no_memory(job->error);
    memset(chunk->natural.samples + rows * GR_SIDE, 0, (SAMPLES - rows * GR_SIDE) * sizeof(float));
    gr_open_bricks open;
    gr_list_open_bricks(chunk, &chunk->window, chunk->bricks, &open);
    sample_bricks(chunk, &open, bricks);
    GR_TRY(remove_islands(chunk, bricks));
    gr_share_kept_samples(chunk, &open, bricks);
    return GROTTO_OK;
}

static grotto_status gather_window(gr_chunk_field *chunk) {
    const int32_t *size = chunk->bricks, side = (int32_t)gr_max(size[0], gr_max(size[1], size[2]));
    const gr_job *job = chunk->job;
    if (side == GR_WINDOW) {
        const bool seeks_far = chunk->key.lod == 0 && gr_has_volumes(chunk->field->spec);
        const double islands =
            seeks_far ? ISLAND_REACH * fineness_of(chunk->field->spec) * GR_BRICK * chunk->level->cell : 0;
        GR_TRY(gr_ways_prepare(chunk->level->ways, gr_box_grow(chunk->box, islands), job));
    }
    GR_TRY(gr_window_gather_part(chunk->level, chunk->window.first, side, &chunk->held, job, &chunk->window));
    return gr_window_cull(&chunk->window, chunk->field->spec->extractor == GR_DUAL_CONTOURING, job->scratch)
               ? GROTTO_OK
               : gr_no_memory(job->error);
}

static bool has_open_brick(const gr_window *window) {
    return memchr(window->open, true, (size_t)window->bricks * GR_WINDOW * GR_WINDOW);
}

grotto_status gr_chunk_field_sample_natural(gr_chunk_field *chunk) {
    if (chunk->natural.samples)
        return GROTTO_OK;
    GR_TRY(gather_window(chunk));
    return sample_natural(chunk);
}

static grotto_status carve_copy(gr_chunk_field *chunk) {
    const gr_job *job = chunk->job;
    chunk->volume.samples = gr_arena_copy(job->scratch, chunk->natural.samples, SAMPLES, sizeof(float));
    chunk->volume.air = GR_ALLOC(job->scratch, uint64_t, (size_t)GR_SIDE * GR_SIDE);
    if (!chunk->volume.samples || !chunk->volume.air ||
        (!chunk->memo && !gr_index_solids(chunk->solids.items, chunk->solids.count, chunk->box.min, chunk->level->cell,
                                          job->scratch, &chunk->solid_index)))
        return gr_no_memory(job->error);
    GR_TRY(gr_carve_solids(chunk));
    GR_TRY(gr_restore_protected(chunk));
    gr_restore_pieces_in_chunk(chunk);
    GR_PICK(job->isa, gr_sign_rows)(chunk->volume.samples, chunk->volume.air);
    return GROTTO_OK;
}

grotto_status gr_chunk_field_sample(gr_chunk_field *chunk, grotto_content *content, gr_volume *volume) {
    *content = GROTTO_ALL_ROCK;
    if (!gr_boxes_overlap(chunk->box, chunk->field->spec->bounds))
        return GROTTO_OK;
    if (!chunk->natural.samples) {
        GR_TRY(gather_window(chunk));
        if (!chunk->solids.count && !chunk->signs && !has_open_brick(&chunk->window))
            return GROTTO_OK;
        GR_TRY(sample_natural(chunk));
    }
    chunk->volume = chunk->natural;
    if (chunk->solids.count || chunk->signs)
        GR_TRY(carve_copy(chunk));
    *content = content_of(chunk->volume.air);
    *volume = chunk->volume;
    return GROTTO_OK;
}

grotto_status gr_chunk_field_sample_unedited(const gr_chunk_field *chunk, grotto_content *content, gr_volume *volume) {
    *content = GROTTO_GEOMETRY;
    *volume = chunk->volume;
    if (chunk->solids.count == chunk->shape_solids)
        return GROTTO_OK;
    gr_chunk_field *unedited = NULL;
    GR_TRY(gr_chunk_field_branch(chunk, (grotto_edits){0}, &unedited));
    const grotto_status status = gr_chunk_field_sample(unedited, content, volume);
    gr_chunk_field_close(unedited);
    return status;
}
