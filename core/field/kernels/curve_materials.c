// Which feature curve's material is nearest to a place.
#include "field/kernels/forms.h"
#include "field/kernels/materials.h"

void GR_KERNEL(gr_find_curve_materials)(const gr_level *level, const gr_window_solid *solid, const gr_batch *batch,
                                        int32_t *materials, float *distances) {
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
        // The lining is a cell thick. Chunks two cells from the solid's box do not know of it, so by there it must be
        // two away.
        const gr_wf outside = gr_box_distance(&solid->form, gr_from_origin(&solid->form, point)) * level->per_cell;
        const gr_wf off = (solid->op == GROTTO_DIG ? gr_wabs(nearest) : nearest) * level->per_cell;
        gr_wf_store(distances + at, gr_wmax(off - 1, 2 * outside - 2));
        memcpy(materials + at, &material, sizeof material);
    }
}
