// Which feature curve's material is nearest to a vertex.
#include "field/kernels/forms.h"
#include "paint/kernels/kernels.h"

void GR_KERNEL(gr_find_curve_materials)(const gr_level *level, const gr_window_solid *solid, gr_batch *batch,
                                        int32_t *materials) {
    for (int at = 0; at < batch->count; at += GR_LANES) {
        const gr_wide_place place = gr_batch_places(batch, at);
        const gr_wide_point point = gr_offset_from(place, solid->anchor, level->step);
        const gr_wf noise = gr_curve_noise(level->rock, place);
        gr_wf nearest = gr_wf_all(INFINITY);
        gr_wi material = {0};
        for (const gr_form *form = solid->tree; form < solid->tree + solid->tree->node_count; form++) {
            if (form->kind != GR_CURVE)
                continue;
            const gr_wf distance = gr_piece_distance(form, gr_from_origin(form, point), noise);
            material = ((distance < nearest) & (int32_t)form->material) | ((distance >= nearest) & material);
            nearest = gr_wmin(nearest, distance);
        }
        // Nothing is coated outside the solid's box, since chunks that do not meet the box do not know of the solid.
        const gr_wf outside = gr_box_distance(&solid->form, gr_from_origin(&solid->form, point));
        gr_wf_store(batch->values + at, gr_wmax(gr_wabs(nearest), outside) * level->per_cell);
        memcpy(materials + at, &material, sizeof material);
    }
}
