// Which shapes and edits reach a chunk, and applying them to its samples.
#include "base/error.h"
#include "field/parts.h"
#include "plan/solid.h"

// Samples are clamped, so a solid changes none that is farther off than the band. The rest is for rounding and for the
// points that a probe looks at.
static double reach_of(const gr_field *field, int32_t lod) {
    return (GR_BAND + 0.1) * field->levels[lod].cell;
}

gr_box gr_edit_reach(const gr_field *field, const grotto_edit *edit, int32_t lod) {
    return gr_box_intersection(gr_box_grow(gr_solid_box(edit), reach_of(field, lod)),
                               gr_box_grow(field->spec->bounds, reach_of(field, lod)));
}

bool gr_edit_reaches(const gr_field *field, const grotto_edit *edit, int32_t lod, gr_box box) {
    box = gr_box_intersection(box, gr_edit_reach(field, edit, lod));
    return !gr_box_is_empty(box) && gr_solid_distance(edit, gr_mix(box.min, box.max, 0.5)) <=
                                        gr_distance(box.min, box.max) / 2 + reach_of(field, lod);
}

static void to_floats(gr_vec3 vector, float floats[3]) {
    for (int axis = 0; axis < 3; axis++)
        floats[axis] = (float)gr_axis(vector, axis);
}

static bool add_solid(gr_chunk_field *chunk, const grotto_edit *edit) {
    if (!gr_edit_reaches(chunk->field, edit, chunk->key.lod, chunk->box))
        return true;
    const double step = chunk->field->spec->voxel_size / GR_SUBCELLS;
    const gr_vec3 origin = gr_vec3_of(edit->shape == GROTTO_CAPSULE ? edit->from : edit->center);
    const gr_vec3 along = edit->shape == GROTTO_CAPSULE ? gr_sub(gr_vec3_of(edit->to), origin) : (gr_vec3){0};
    gr_scene_solid solid = {
        .anchor = gr_spot_near(origin, step),
        .box = gr_edit_reach(chunk->field, edit, chunk->key.lod),
        .dig = edit->op == GROTTO_DIG,
        .is_box = edit->shape == GROTTO_BOX,
        .per_length_squared = (float)(1 / gr_max(gr_dot(along, along), 1e-12)),
    };
    to_floats(gr_sub(origin, gr_snapped(origin, step)), solid.origin);
    to_floats(along, solid.along);
    if (solid.is_box) {
        gr_vec3 axes[3];
        gr_solid_axes(edit, axes);
        for (int axis = 0; axis < 3; axis++)
            to_floats(axes[axis], solid.axes[axis]);
        to_floats(gr_scale(gr_vec3_of(edit->size), 0.5), solid.half_size);
    } else {
        solid.radius = (float)edit->radius;
    }
    return GR_PUSH(chunk->job->scratch, &chunk->solids, solid);
}

grotto_status gr_gather_solids(gr_chunk_field *chunk, grotto_edits edits) {
    const gr_field *field = chunk->field;
    gr_ids shapes = {0};
    bool complete = gr_index_find(&field->shapes, gr_box_grow(chunk->box, reach_of(field, chunk->key.lod)),
                                  chunk->job->scratch, &shapes);
    gr_sort_ids(&shapes);
    for (uint32_t at = 0; complete && at < shapes.count; at++)
        complete = add_solid(chunk, &field->spec->shapes[shapes.items[at]]);
    for (size_t at = 0; complete && at < edits.count; at++)
        complete = add_solid(chunk, &edits.items[at]);
    return complete ? GROTTO_OK : gr_no_memory(chunk->job->error);
}

grotto_status gr_carve_solids(const gr_chunk_field *chunk) {
    const double cell = chunk->level->cell;
    for (uint32_t at = 0; at < chunk->solids.count; at++) {
        const gr_scene_solid *solid = &chunk->solids.items[at];
        int low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            const double first = gr_axis(chunk->box.min, axis);
            low[axis] = (int)gr_clamp(ceil((gr_axis(solid->box.min, axis) - first) / cell), 0, GR_SIDE) - GR_HALO;
            high[axis] =
                (int)gr_clamp(floor((gr_axis(solid->box.max, axis) - first) / cell), -1, GR_SIDE - 1) - GR_HALO;
        }
        GR_TRY(gr_check_cancel(chunk->job->cancel, chunk->job->error));
        GR_PICK(chunk->job->isa, gr_carve_volume)(chunk->level, solid, chunk->origin, low, high, chunk->volume.samples);
    }
    return GROTTO_OK;
}
