// Ambient occlusion, measured in the field at two scales: the chunk's samples round a vertex, and the coarse field.
#pragma once

#include "field/kernels/lookups.h"
#include "paint/kernels/kernels.h"

typedef float gr_four __attribute__((vector_size(16)));

GR_INLINE gr_four gr_four_at(const float *samples) {
    gr_four four;
    memcpy(&four, samples, sizeof four);
    return four;
}

// The mean of the field in a cube three cells wide round each vertex, in cells: 0 on a flat wall, negative in a crevice
// and positive on an edge. The cube's 64 samples start two below the vertex, rounded up, so the halo holds them.
GR_INLINE gr_wf gr_air_around(const float *samples, const gr_wi position[3]) {
    gr_wi corner = {0};
    gr_wf shares[3], mean = {0};
    for (int axis = 2; axis >= 0; axis--) {
        // Only a seam's coarser vertices lie outside these limits.
        const gr_wi steps =
            gr_truncate(gr_wclamp(gr_to_float(position[axis]), 1 - GR_SUBCELLS, GR_CELLS * GR_SUBCELLS)) + GR_SUBCELLS -
            1;
        corner = corner * GR_SIDE + (steps >> 8);
        shares[axis] = gr_to_float((steps & (GR_SUBCELLS - 1)) + 1) * (1.0F / GR_SUBCELLS);
    }
    const ptrdiff_t row = GR_SIDE;
    for (int lane = 0; lane < GR_LANES; lane++) {
        const float x = shares[0][lane], y = shares[1][lane], z = shares[2][lane];
        gr_four planes[4];
#pragma GCC unroll 4
        for (ptrdiff_t plane = 0; plane < 4; plane++) {
            const float *first = samples + corner[lane] + plane * row * row;
            planes[plane] = gr_four_at(first) * (1 - y) + gr_four_at(first + row) +
                            (gr_four_at(first + 2 * row) + gr_four_at(first + 3 * row) * y);
        }
        const gr_four sum = planes[0] * (1 - z) + planes[1] + (planes[2] + planes[3] * z);
        mean[lane] = sum[0] * (1 - x) + sum[1] + (sum[2] + sum[3] * x);
    }
    return mean * (1.0F / 27);
}

// How much room there is one coarse cell out along each vertex's normal: 1 before an open wall, and 0 in a corner, a
// slot or a deep recess. The coarse field has no edits, so a dug wall is deep in its rock; that counts as nearly open.
GR_INLINE gr_wf gr_room_before(const gr_surroundings *around, gr_wide_place place, const gr_wf normal[3]) {
    const float reach = 0.98F * (float)(GR_SUBCELLS << (around->level->lod + GR_COARSE_LEVELS));
    const gr_wide_place ahead = gr_loose_places(place.x + (gr_wu)gr_truncate(normal[0] * reach),
                                                place.y + (gr_wu)gr_truncate(normal[1] * reach),
                                                place.z + (gr_wu)gr_truncate(normal[2] * reach));
    const gr_wf room = gr_lattice_distance(&around->coarse, ahead);
    return gr_wmax(gr_wclamp(room, 0, 1), gr_wclamp(-0.5F - room, 0, 0.8F));
}
