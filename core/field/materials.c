// Gathering what decides a chunk's materials: only so much as the purpose needs, so that a plain chunk pays nothing.
#include "field/materials.h"

#include "base/error.h"
#include "field/makeup.h"
#include "field/memo.h"
#include "field/packing.h"
#include "field/protection.h"

static gr_solids_summary summarize(const gr_chunk_field *chunk) {
    const bool *undiggable = chunk->level->rock->materials.undiggable;
    gr_memo *memo = chunk->memo;
    const uint32_t first = memo ? memo->summed : 0;
    gr_solids_summary found =
        first ? memo->summary : (gr_solids_summary){.digs = gr_box_empty(), .paints = gr_box_empty()};
    for (uint32_t at = first; at < chunk->solids.count; at++) {
        const gr_window_solid *solid = &chunk->solids.items[at];
        const bool is_edit = at >= chunk->shape_solids;
        found.changes_material |= gr_changes_material(solid, is_edit);
        found.fills |= solid->op == GROTTO_FILL;
        found.adds_undiggable |= solid->material && undiggable[solid->material - 1];
        for (uint32_t node = 0; solid->coated && node < solid->tree->node_count; node++)
            found.adds_undiggable |= solid->tree[node].material && undiggable[solid->tree[node].material - 1];
        if (is_edit && solid->op == GROTTO_DIG)
            found.digs = gr_box_union(found.digs, solid->box);
        if (is_edit && solid->op == GROTTO_PAINT)
            found.paints = gr_box_union(found.paints, solid->box);
    }
    if (memo) {
        memo->summary = found;
        memo->summed = chunk->solids.count;
    }
    return found;
}

static grotto_status keep_natural(gr_chunk_field *chunk, gr_arena *arena, gr_window_lattice *natural) {
    GR_TRY(gr_chunk_field_sample_natural(chunk));
    int8_t *packed = GR_ALLOC(arena, int8_t, GR_PACKED_BYTES);
    if (!packed)
        return gr_no_memory(chunk->job->error);
    gr_pack_samples(chunk->natural.samples, packed);
    const float last = GR_SIDE - 1.001F;
    *natural = (gr_window_lattice){.anchor = gr_place_of_brick(chunk->window.first, 0, 0, 0, chunk->key.lod),
                                   .samples = packed,
                                   .row = GR_SIDE * GR_SIDE,
                                   .layer = GR_SIDE,
                                   .per_step = 1 / (float)(GR_SUBCELLS << chunk->key.lod),
                                   .last = {last, last, last},
                                   .metres = 1.0F / GR_PACKED_STEPS};
    return GROTTO_OK;
}

// All but `natural`, and with the chunk's own list of solids. Spaces that cannot be dug are known only inside
// `guarded`.
static grotto_status gather(gr_chunk_field *chunk, const gr_solids_summary *solids, gr_box guarded, gr_arena *arena,
                            gr_chunk_materials *made) {
    const gr_level *level = chunk->level;
    const gr_rock *rock = level->rock;
    const double halo = GR_HALO * level->cell;
    *made = (gr_chunk_materials){
        .level = level, .corner = gr_add(chunk->box.min, (gr_vec3){halo, halo, halo}), .origin = chunk->origin};
    GR_TRY(gr_find_deposits_of_level(chunk->field, level->lod, gr_box_grow(chunk->box, level->band), chunk->job, arena,
                                     &made->deposits));
    GR_TRY(gr_measure_protected_spaces(chunk, gr_box_intersection(guarded, chunk->box), arena, &made->spaces));
    made->has_undiggable = made->spaces.samples || solids->adds_undiggable;
    made->thinnest_undiggable = INFINITY;
    GR_EACH_BIOME(biome, chunk->field->spec) {
        const gr_rock *own = level->rocks[biome->number];
        made->has_undiggable |= own->column.has_undiggable || own->materials.undiggable[own->sheet_material];
        made->thinnest_undiggable =
            (float)gr_min(made->thinnest_undiggable, (float)own->column.thinnest_undiggable * own->row_metres);
    }
    for (uint32_t at = 0; at < made->deposits.count; at++)
        made->has_undiggable |= rock->materials.undiggable[made->deposits.items[at].material];
    if (solids->changes_material || made->has_undiggable) {
        made->solids = chunk->solids.items;
        made->solid_count = chunk->solids.count;
        made->shape_count = chunk->shape_solids;
    }
    if (made->solid_count && chunk->solid_index.words && arena == chunk->job->scratch) {
        made->solid_index = chunk->solid_index;
        return GROTTO_OK;
    }
    return gr_index_solids(made->solids, made->solid_count, chunk->box.min, level->cell, arena, &made->solid_index)
               ? GROTTO_OK
               : gr_no_memory(chunk->job->error);
}

static grotto_status keep(const gr_chunk_field *chunk, const gr_chunk_materials *materials, gr_arena *arena,
                          const gr_chunk_materials **made) {
    *made = gr_arena_copy(arena, materials, 1, sizeof *materials);
    return *made ? GROTTO_OK : gr_no_memory(chunk->job->error);
}

static bool copy_solids(gr_chunk_materials *materials, gr_arena *arena) {
    gr_window_solid *solids = gr_arena_copy(arena, materials->solids, materials->solid_count, sizeof *solids);
    for (uint32_t at = 0; solids && at < materials->shape_count; at++) {
        const gr_form *tree = solids[at].tree;
        solids[at].tree = tree ? gr_arena_copy(arena, tree, tree->node_count, sizeof *tree) : NULL;
        if (tree && !solids[at].tree)
            return false;
    }
    materials->solids = solids;
    return solids;
}

grotto_status gr_chunk_materials_make(gr_chunk_field *chunk, gr_arena *arena, const gr_chunk_materials **made) {
    const gr_solids_summary solids = summarize(chunk);
    gr_chunk_materials materials;
    GR_TRY(gather(chunk, &solids, chunk->box, arena, &materials));
    if (materials.solid_count && solids.fills)
        GR_TRY(keep_natural(chunk, arena, &materials.natural));
    if (materials.solid_count && !copy_solids(&materials, arena))
        return gr_no_memory(chunk->job->error);
    return keep(chunk, &materials, arena, made);
}

grotto_status gr_materials_for_paint(gr_chunk_field *chunk, const gr_chunk_materials **made) {
    const gr_solids_summary solids = summarize(chunk);
    *made = NULL;
    if (!solids.changes_material && !chunk->field->ores)
        return GROTTO_OK;
    gr_chunk_materials materials;
    GR_TRY(gather(chunk, &solids, solids.paints, chunk->job->scratch, &materials));
    if (!solids.changes_material)
        materials.solid_count = materials.shape_count = 0;
    else if (solids.fills)
        GR_TRY(keep_natural(chunk, chunk->job->scratch, &materials.natural));
    return materials.solid_count || materials.deposits.count ? keep(chunk, &materials, chunk->job->scratch, made)
                                                             : GROTTO_OK;
}

grotto_status gr_materials_for_digs(gr_chunk_field *chunk, const gr_chunk_materials **made) {
    *made = NULL;
    if (!chunk->field->has_undiggable)
        return GROTTO_OK;
    const gr_solids_summary solids = summarize(chunk);
    if (gr_box_is_empty(solids.digs))
        return GROTTO_OK;
    gr_chunk_materials materials;
    GR_TRY(gather(chunk, &solids, solids.digs, chunk->job->scratch, &materials));
    return materials.has_undiggable ? keep(chunk, &materials, chunk->job->scratch, made) : GROTTO_OK;
}

void gr_materials_at_points(const gr_chunk_materials *materials, gr_isa isa, gr_rock_points points, uint8_t *numbers,
                            bool *undiggable) {
    const double step = gr_step_size(materials->level->clearances->voxel, 0),
                 behind = step * (GR_WALL_DEPTH << materials->level->lod);
    for (size_t first = 0; first < points.count; first += GR_BATCH) {
        const size_t count = points.count - first < GR_BATCH ? points.count - first : GR_BATCH;
        gr_batch batch;
        gr_makeup makeup;
        for (size_t at = 0; at < count; at++) {
            const gr_vec3 point = points.positions[first + at];
            gr_batch_set(
                &batch, (int)at,
                gr_place_near(points.normals ? gr_sub(point, gr_scale(points.normals[first + at], behind)) : point,
                              step));
        }
        gr_find_makeup_at(materials, isa, (int)count, &batch, &makeup);
        memcpy(numbers + first, makeup.materials, count);
        for (size_t at = 0; undiggable && at < count; at++)
            undiggable[first + at] = materials->has_undiggable && makeup.to_hard[at] < makeup.to_soft[at];
    }
}

void gr_assay_points(const gr_chunk_materials *materials, gr_isa isa, const gr_vec3 *positions, size_t count,
                     gr_assay *assays) {
    const double step = gr_step_size(materials->level->clearances->voxel, 0);
    for (size_t first = 0; first < count; first += GR_BATCH) {
        const int size = count - first < GR_BATCH ? (int)(count - first) : GR_BATCH;
        gr_batch batch;
        gr_makeup makeup;
        for (int at = 0; at < size; at++)
            gr_batch_set(&batch, at, gr_place_near(*positions++, step));
        gr_find_makeup_at(materials, isa, size, &batch, &makeup);
        for (int at = 0; at < size; at++)
            *assays++ = (gr_assay){makeup.materials[at],
                                   makeup.hosts[at],
                                   .undiggable = materials->has_undiggable && makeup.to_hard[at] < makeup.to_soft[at],
                                   .placed = makeup.placed >> at & 1,
                                   .backfill = makeup.sources[at] == GR_FROM_BACKFILL,
                                   .rock = batch.values[at] <= 0};
    }
}
