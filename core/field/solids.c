// Which shapes and edits reach a chunk, and applying them to its samples.
#include "base/error.h"
#include "field/internal.h"
#include "field/joins.h"
#include "field/pruning.h"
#include "plan/solid.h"

enum {
    TREE_BLOCK = 8 // samples a side, and at least the lanes of the kernels that carve
};

// Metres. Samples are clamped to GR_BAND cells, so a solid changes none that is farther off. The extra tenth of a cell
// is for rounding, and for the points beside an edge that a probe samples.
static double reach_of(const gr_field *field, int32_t lod) {
    return (GR_BAND + 0.1) * field->levels[lod].cell;
}

gr_box gr_reach_round(const gr_field *field, gr_box body, int32_t lod) {
    return gr_box_intersection(gr_box_grow(body, reach_of(field, lod)),
                               gr_box_grow(field->spec->bounds, reach_of(field, lod)));
}

static gr_box body_of(const grotto_edit *edit) {
    return gr_box_grow(gr_solid_box(edit), edit->roughness);
}

gr_box gr_edit_reach(const gr_field *field, const grotto_edit *edit, int32_t lod) {
    return gr_reach_round(field, body_of(edit), lod);
}

bool gr_edit_reaches(const gr_field *field, const grotto_edit *edit, int32_t lod, gr_box box) {
    box = gr_box_intersection(box, gr_edit_reach(field, edit, lod));
    return !gr_box_is_empty(box) && gr_solid_distance(edit, gr_mix(box.min, box.max, 0.5)) <=
                                        gr_distance(box.min, box.max) / 2 + edit->roughness + reach_of(field, lod);
}

gr_window_solid gr_solid_at_level(const gr_field *field, const grotto_edit *edit, int32_t lod) {
    gr_window_solid solid = gr_solid_of_edit(edit, gr_step_size(field->spec->voxel_size, 0));
    solid.body = body_of(edit);
    solid.box = gr_reach_round(field, solid.body, lod);
    return solid;
}

static bool add_solid(gr_chunk_field *chunk, const grotto_edit *edit) {
    chunk->has_heaps |= edit->shape == GROTTO_HEAP;
    return gr_own_op(edit) == GROTTO_MARK || !gr_edit_reaches(chunk->field, edit, chunk->key.lod, chunk->box) ||
           GR_PUSH(chunk->job->scratch, &chunk->solids, gr_solid_at_level(chunk->field, edit, chunk->key.lod));
}

static bool add_shape(gr_chunk_field *chunk, uint32_t index) {
    const gr_field *field = chunk->field;
    gr_window_solid solid = field->shape_solids.items[index];
    solid.box = gr_reach_round(field, solid.body, chunk->key.lod);
    if (solid.op == GROTTO_MARK || gr_box_is_empty(solid.box) ||
        (solid.plain && !gr_edit_reaches(field, solid.plain, chunk->key.lod, chunk->box)))
        return true;
    if (solid.tree) {
        gr_form *pruned = GR_ALLOC(chunk->job->scratch, gr_form, solid.tree->node_count);
        // Seams and joins ask about places a few cells outside the volume.
        if (!pruned || !gr_prune_tree(chunk->level, &solid, gr_box_grow(chunk->box, 4 * chunk->level->cell), pruned))
            return pruned;
        solid.tree = pruned;
    }
    chunk->has_heaps |= solid.is_heap;
    chunk->has_last_shape = index + 1 == field->shape_solids.count;
    return GR_PUSH(chunk->job->scratch, &chunk->solids, solid);
}

grotto_status gr_gather_solids(gr_chunk_field *chunk, grotto_edits edits) {
    const gr_field *field = chunk->field;
    GR_TRY(gr_gather_coats(chunk));
    gr_ids shapes = {0};
    bool complete = gr_index_find_in_order(&field->shapes, gr_box_grow(chunk->box, reach_of(field, chunk->key.lod)),
                                           chunk->job->scratch, &shapes);
    for (uint32_t at = 0; complete && at < shapes.count; at++)
        complete = add_shape(chunk, shapes.items[at]);
    chunk->shape_solids = chunk->solids.count;
    return complete ? gr_gather_edits(chunk, edits, 0) : gr_no_memory(chunk->job->error);
}

grotto_status gr_gather_edits(gr_chunk_field *chunk, grotto_edits edits, size_t first) {
    bool complete = true;
    for (size_t at = first; complete && at < edits.count; at++) {
        if (edits.items[at].shape >= GROTTO_MESH && !edits.items[at].data)
            return gr_fail(chunk->job->error, GROTTO_INVALID, "Edit %zu has a mesh that no request has read or made.",
                           at);
        complete = add_solid(chunk, &edits.items[at]);
    }
    return complete ? GROTTO_OK : gr_no_memory(chunk->job->error);
}

gr_sample_span gr_span_in(const gr_chunk_field *chunk, gr_box box, int margin) {
    gr_sample_span span;
    for (int axis = 0; axis < 3; axis++) {
        const double first = gr_axis(chunk->box.min, axis), last = chunk->bricks[axis] * GR_BRICK - 1 + margin;
        const double from = ceil((gr_axis(box.min, axis) - first) / chunk->level->cell);
        const double to = floor((gr_axis(box.max, axis) - first) / chunk->level->cell);
        span.low[axis] = (int)gr_clamp(from, -margin, last + 1) - GR_HALO;
        span.high[axis] = (int)gr_clamp(to, -margin - 1, last) - GR_HALO;
    }
    return span;
}

void gr_mark_bricks(const gr_chunk_field *chunk, gr_box box, uint32_t rows[GR_WINDOW][GR_WINDOW]) {
    gr_sample_span span = gr_span_in(chunk, box, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (span.low[axis] > span.high[axis])
            return;
        span.low[axis] = (span.low[axis] + GR_HALO) / GR_BRICK;
        span.high[axis] = (span.high[axis] + GR_HALO) / GR_BRICK;
    }
    for (int z = span.low[2]; z <= span.high[2]; z++)
        for (int y = span.low[1]; y <= span.high[1]; y++)
            rows[z][y] |= (2U << span.high[0]) - (1U << span.low[0]);
}

static void carve_span(const gr_chunk_field *chunk, const gr_window_solid *solid, const gr_sample_span *span,
                       gr_limits *limits) {
    if (limits)
        GR_PICK(chunk->job->isa, gr_carve_limits)(chunk->level, solid, chunk->origin, span, limits);
    else
        GR_PICK(chunk->job->isa, gr_carve_volume)
    (chunk->level, solid, chunk->origin, span->low, span->high, chunk->volume.samples);
}

// The box of the samples that a kernel may touch for a block: its vectors may run past either end of a row.
static gr_box box_of_block(const gr_chunk_field *chunk, gr_sample_span block) {
    const int last_vector = GR_SIDE - GR_HALO - TREE_BLOCK;
    block.high[0] = block.low[0] + TREE_BLOCK - 1;
    block.low[0] = block.low[0] < last_vector ? block.low[0] : last_vector;
    const gr_vec3 low = {block.low[0] + GR_HALO, block.low[1] + GR_HALO, block.low[2] + GR_HALO},
                  high = {block.high[0] + GR_HALO, block.high[1] + GR_HALO, block.high[2] + GR_HALO};
    return (gr_box){gr_add(chunk->box.min, gr_scale(low, chunk->level->cell)),
                    gr_add(chunk->box.min, gr_scale(high, chunk->level->cell))};
}

// Carves block by block, each with only the parts that are near it.
static grotto_status carve_tree(const gr_chunk_field *chunk, const gr_window_solid *solid, gr_sample_span span,
                                gr_limits *limits) {
    gr_arena *scratch = chunk->job->scratch;
    const gr_arena_mark mark = gr_arena_save(scratch);
    gr_form *pruned = GR_ALLOC(scratch, gr_form, solid->tree->node_count);
    if (!pruned)
        return gr_no_memory(chunk->job->error);
    gr_window_solid near = *solid;
    near.tree = pruned;
    for (int z = span.low[2]; z <= span.high[2]; z += TREE_BLOCK) {
        for (int y = span.low[1]; y <= span.high[1]; y += TREE_BLOCK) {
            for (int x = span.low[0]; x <= span.high[0]; x += TREE_BLOCK) {
                gr_sample_span block = {.low = {x, y, z}};
                for (int axis = 0; axis < 3; axis++)
                    block.high[axis] = (int)gr_min(block.low[axis] + TREE_BLOCK - 1, span.high[axis]);
                if (gr_prune_tree(chunk->level, solid, box_of_block(chunk, block), pruned))
                    carve_span(chunk, &near, &block, limits);
            }
        }
    }
    gr_arena_rewind(scratch, mark);
    return GROTTO_OK;
}

grotto_status gr_carve_each_solid(const gr_chunk_field *chunk, bool only_signs, gr_limits *limits) {
    const float on_face = gr_on_face_within(chunk->level);
    for (const gr_window_solid *solid = chunk->solids.items; solid < chunk->solids.items + chunk->solids.count;
         solid++) {
        const gr_box box =
            only_signs ? gr_box_intersection(solid->box, gr_solid_within(chunk->level, solid, on_face)) : solid->box;
        const gr_sample_span span = gr_span_in(chunk, box, limits ? GR_LIMITS_MARGIN : 0);
        GR_TRY(gr_check_cancel(chunk->job->cancel, chunk->job->error));
        if (gr_carves(solid) && solid->tree)
            GR_TRY(carve_tree(chunk, solid, span, limits));
        else if (gr_carves(solid))
            carve_span(chunk, solid, &span, limits);
    }
    return GROTTO_OK;
}

grotto_status gr_carve_solids(const gr_chunk_field *chunk) {
    return chunk->memo || chunk->signs || gr_may_have_joins(chunk)
               ? gr_carve_joined(chunk)
               : gr_carve_each_solid(chunk, chunk->only_signs, NULL);
}
