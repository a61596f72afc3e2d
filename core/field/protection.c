#include "field/protection.h"

#include "base/error.h"
#include "field/makeup.h"
#include "field/pieces.h"

bool gr_spec_has_undiggable(const gr_spec *spec) {
    bool any = false;
    for (uint32_t at = 0; at < spec->material_count; at++)
        any |= spec->materials[at].undiggable;
    for (uint32_t at = 0; at < spec->poi_count; at++)
        any |= spec->pois[at].undiggable;
    for (uint32_t at = 0; at < spec->link_count; at++)
        any |= spec->links[at].undiggable;
    return any;
}

grotto_status gr_find_protection(gr_chunk_field *chunk) {
    if (!chunk->knows_protection)
        GR_TRY(gr_materials_for_digs(chunk, &chunk->protection));
    chunk->knows_protection = true;
    return GROTTO_OK;
}

void gr_apply_solids(const gr_chunk_field *chunk, gr_box box, gr_batch *batch) {
    gr_makeup makeup;
    if (chunk->protection)
        gr_find_makeup(chunk->protection, chunk->job->isa, batch, &makeup);
    const gr_near_boxes near = gr_solids_reaching(&chunk->solid_index, chunk->level, box);
    for (uint32_t at = 0; !chunk->protection && (at = gr_next_box(&near, at)) < chunk->solids.count; at++)
        if (gr_boxes_overlap(chunk->solids.items[at].box, box))
            GR_PICK(chunk->job->isa, gr_apply_solid)(chunk->level, &chunk->solids.items[at], batch);
    if (chunk->solids.count)
        gr_restore_pieces(&chunk->window, batch);
}

// The fills that cannot be dug, by themselves in open air and joined as they were before any dig; NULL if there are
// none. Distances taken place by place are too short where solids share a face, and would cut a groove there.
static grotto_status carve_hard_fills(const gr_chunk_field *chunk, const float **samples) {
    gr_arena *scratch = chunk->job->scratch;
    gr_chunk_field alone = *chunk;
    alone.memo = NULL;
    alone.solids = (gr_solids){0};
    alone.solid_index = (gr_slab_index){0};
    for (uint32_t at = 0; at < chunk->solids.count; at++)
        if (gr_is_hard_fill(chunk->level->rock, &chunk->solids.items[at]) &&
            !GR_PUSH(scratch, &alone.solids, chunk->solids.items[at]))
            return gr_no_memory(chunk->job->error);
    *samples = NULL;
    if (!alone.solids.count)
        return GROTTO_OK;
    const size_t count = (size_t)GR_SIDE * GR_SIDE * GR_SIDE;
    *samples = alone.volume.samples = GR_ALLOC(scratch, float, count);
    if (!*samples)
        return gr_no_memory(chunk->job->error);
    for (size_t at = 0; at < count; at++)
        alone.volume.samples[at] = GR_BAND;
    return gr_carve_solids(&alone);
}

static void restore_brick(const gr_chunk_field *chunk, const int brick[3], const float *hard_fills) {
    const gr_place first = gr_place_of_brick(chunk->window.first, brick[0], brick[1], brick[2], chunk->key.lod);
    const uint32_t cell = (uint32_t)GR_SUBCELLS << chunk->key.lod;
    size_t indices[GR_BATCH];
    gr_batch batch;
    batch.count = GR_BATCH;
    for (int at = 0; at < GR_BATCH; at++) {
        const int x = gr_coordinate_in_brick(at, 0), y = gr_coordinate_in_brick(at, 1),
                  z = gr_coordinate_in_brick(at, 2);
        indices[at] = gr_sample_index(brick[0] * GR_BRICK + x - GR_HALO, brick[1] * GR_BRICK + y - GR_HALO,
                                      brick[2] * GR_BRICK + z - GR_HALO);
        gr_batch_set(
            &batch, at,
            (gr_place){first.x + (uint32_t)x * cell, first.y + (uint32_t)y * cell, first.z + (uint32_t)z * cell});
        batch.values[at] = chunk->natural.samples[indices[at]];
    }
    gr_makeup makeup;
    gr_find_makeup(chunk->protection, chunk->job->isa, &batch, &makeup);
    for (uint64_t left = makeup.spared; left; left &= left - 1) {
        const int at = __builtin_ctzll(left);
        float value = batch.values[at], *sample = &chunk->volume.samples[indices[at]];
        if (hard_fills && value <= 0 && hard_fills[indices[at]] > -1)
            value = (float)gr_min(value, hard_fills[indices[at]]);
        *sample = value < *sample ? value : *sample;
    }
}

grotto_status gr_restore_protected(gr_chunk_field *chunk) {
    GR_TRY(gr_find_protection(chunk));
    if (!chunk->protection)
        return GROTTO_OK;
    const float *hard_fills = NULL;
    GR_TRY(carve_hard_fills(chunk, &hard_fills));
    uint32_t dug[GR_WINDOW][GR_WINDOW] = {{0}}; // by Z and Y, a bit for each brick along X
    for (uint32_t at = chunk->shape_solids; at < chunk->solids.count; at++)
        if (chunk->solids.items[at].op == GROTTO_DIG)
            gr_mark_bricks(chunk, chunk->solids.items[at].box, dug);
    for (int row = 0; row < GR_WINDOW * GR_WINDOW; row++) {
        GR_TRY(gr_check_cancel(chunk->job->cancel, chunk->job->error));
        for (uint32_t left = dug[row / GR_WINDOW][row % GR_WINDOW]; left; left &= left - 1)
            restore_brick(chunk, (int[]){__builtin_ctz(left), row % GR_WINDOW, row / GR_WINDOW}, hard_fills);
    }
    return GROTTO_OK;
}
