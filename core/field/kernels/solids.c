// Shapes and edits: exact distances, dug from or added to the samples.
#include "field/kernels/kernels.h"
#include "field/kernels/lookups.h"

GR_INLINE gr_wf dot(gr_wide_point point, const float vector[3]) {
    return point.x * vector[0] + point.y * vector[1] + point.z * vector[2];
}

GR_INLINE gr_wf capsule_distance(const gr_scene_solid *solid, gr_wide_point point) {
    const gr_wf share = gr_wclamp(dot(point, solid->along) * solid->per_length_squared, 0, 1);
    const gr_wf x = point.x - share * solid->along[0], y = point.y - share * solid->along[1];
    const gr_wf z = point.z - share * solid->along[2];
    return gr_wsqrt(x * x + y * y + z * z) - solid->radius;
}

GR_INLINE gr_wf box_distance(const gr_scene_solid *solid, gr_wide_point point) {
    gr_wf squared = {0}, deepest = gr_wf_all(-INFINITY);
    for (int axis = 0; axis < 3; axis++) {
        const gr_wf beyond = gr_wabs(dot(point, solid->axes[axis])) - solid->half_size[axis];
        squared += gr_wmax(beyond, (gr_wf){0}) * gr_wmax(beyond, (gr_wf){0});
        deepest = gr_wmax(deepest, beyond);
    }
    return gr_wsqrt(squared) + gr_wmin(deepest, (gr_wf){0});
}

GR_INLINE gr_wf applied(const gr_level *level, const gr_scene_solid *solid, gr_wide_spot spot, gr_wf samples) {
    gr_wide_point point = gr_offset_from(spot, solid->anchor, level->step);
    point = (gr_wide_point){point.x - solid->origin[0], point.y - solid->origin[1], point.z - solid->origin[2]};
    const gr_wf outside = solid->is_box ? box_distance(solid, point) : capsule_distance(solid, point);
    if (solid->dig)
        return gr_wmax(samples, gr_to_sample(level, gr_wmin(-outside, gr_inside_bounds(level, spot))));
    return gr_wmin(samples, gr_to_sample(level, outside));
}

void GR_KERNEL(gr_apply_solid)(const gr_level *level, const gr_scene_solid *solid, gr_batch *batch) {
    for (int at = 0; at < batch->count; at += GR_LANES)
        gr_wf_store(batch->values + at,
                    applied(level, solid, gr_batch_spots(batch, at), gr_wf_load(batch->values + at)));
}

void GR_KERNEL(gr_carve_volume)(const gr_level *level, const gr_scene_solid *solid, gr_spot origin, const int low[3],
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
                const gr_wide_spot spot = {lanes + (uint32_t)first * cell, (gr_wu){0} + (origin.y + (uint32_t)y * cell),
                                           (gr_wu){0} + (origin.z + (uint32_t)z * cell)};
                float *row = samples + gr_sample_index(first, y, z);
                gr_wf_store(row, applied(level, solid, spot, gr_wf_load(row)));
            }
        }
    }
}
