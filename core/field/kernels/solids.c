// Shapes and edits: exact distances, dug from or added to the samples.
#include "field/kernels/forms.h"
#include "field/kernels/kernels.h"

GR_INLINE gr_wf applied(const gr_level *level, const gr_window_solid *solid, gr_wide_place place, gr_wf samples) {
    return gr_carved(solid, samples, gr_solid_sample(level, solid, place));
}

void GR_KERNEL(gr_apply_solid)(const gr_level *level, const gr_window_solid *solid, gr_batch *batch) {
    for (int at = 0; gr_carves(solid) && at < batch->count; at += GR_LANES)
        gr_wf_store(batch->values + at,
                    applied(level, solid, gr_batch_places(batch, at), gr_wf_load(batch->values + at)));
}

void GR_KERNEL(gr_carve_volume)(const gr_level *level, const gr_window_solid *solid, gr_place origin, const int low[3],
                                const int high[3], float *samples) {
    const uint32_t cell = (uint32_t)GR_SUBCELLS << level->lod;
    gr_wu lanes;
    for (uint32_t lane = 0; lane < GR_LANES; lane++)
        lanes[lane] = origin.x + lane * cell;
    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            for (int x = low[0]; x <= high[0]; x += GR_LANES) {
                // The last vector of a row steps back to stay in it. Applying a solid twice changes nothing.
                const int first = x < GR_SIDE - GR_HALO - GR_LANES ? x : GR_SIDE - GR_HALO - GR_LANES;
                const gr_wide_place place =
                    gr_loose_places(lanes + (uint32_t)first * cell, (gr_wu){0} + (origin.y + (uint32_t)y * cell),
                                    (gr_wu){0} + (origin.z + (uint32_t)z * cell));
                float *row = samples + gr_sample_index(first, y, z);
                gr_wf_store(row, applied(level, solid, place, gr_wf_load(row)));
            }
        }
    }
}
