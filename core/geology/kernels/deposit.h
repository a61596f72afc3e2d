// Distances to a deposit of ore, in metres and negative inside. Points are measured from its anchor.
#pragma once

#include "geology/deposit.h"
#include "geology/kernels/noise.h"

GR_INLINE gr_wf gr_limb_distance(const gr_limb *limb, gr_wide_point point) {
    const gr_wf x = point.x - limb->from[0], y = point.y - limb->from[1], z = point.z - limb->from[2];
    const gr_wf share =
        gr_wclamp((x * limb->along[0] + y * limb->along[1] + z * limb->along[2]) * limb->per_length_squared, 0, 1);
    const gr_wf off_x = x - share * limb->along[0], off_y = y - share * limb->along[1],
                off_z = z - share * limb->along[2];
    return gr_wsqrt(off_x * off_x + off_y * off_y + off_z * off_z) - (limb->radius + share * limb->taper);
}

// To its limbs, before it is cut.
GR_INLINE gr_wf gr_body_distance(const gr_rock *rock, const gr_deposit *deposit, gr_wide_place place,
                                 gr_wide_point point) {
    gr_wf nearest = gr_wf_all(INFINITY);
    for (uint32_t at = 0; at < deposit->limb_count; at++)
        nearest = gr_wmin(nearest, gr_limb_distance(&deposit->limbs[at], point));
    return nearest - deposit->swell + gr_value_noise(rock->lumps[1], place).channel[0] * deposit->roughness;
}

GR_INLINE gr_wf gr_limits_distance(const gr_deposit *deposit, gr_wide_point point) {
    return gr_wmax(gr_wmax(deposit->low[0] - point.x, point.x - deposit->high[0]),
                   gr_wmax(gr_wmax(deposit->low[1] - point.y, point.y - deposit->high[1]),
                           gr_wmax(deposit->low[2] - point.z, point.z - deposit->high[2])));
}

// To a layer, from a depth in the column. The column repeats, and so does the layer.
GR_INLINE gr_wf gr_layer_distance(const gr_rock *rock, gr_layer_rows layer, gr_wu depth) {
    const gr_wf below = gr_to_float((gr_wi)((depth - gr_layer_middle(layer)) << 1)) * (0.5F / (1 << GR_PHASE_BITS));
    return (gr_wabs(below) - (float)layer.count / 2) * rock->row_metres;
}
