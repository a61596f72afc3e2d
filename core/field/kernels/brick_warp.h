// A faster warp noise for a whole brick. The noise's cells are larger than a fine brick, so all its samples lie in a
// block of 2 x 2 x 2 cells. Those cells' corners are hashed once, one cell in each lane, and each sample then fetches
// its own with a permute. The values are those of gr_value_noise to the bit.
#pragma once

#include "geology/kernels/noise.h"

#if GR_LANES >= 8

// The noise along one of a cell's four edges in X.
typedef struct gr_warp_edge {
    gr_wf start, change;
} gr_warp_edge;

typedef struct gr_warp_block {
    uint32_t origin[3];       // the phases at its lowest corner
    gr_warp_edge edges[3][4]; // by channel, and then by y + 2 z
} gr_warp_block;

GR_INLINE bool gr_warp_fits_block(const gr_phase phases[3], int32_t lod) {
    bool fits = true;
    for (int axis = 0; axis < 3; axis++)
        fits &= phases[axis].most - phases[axis].least <= 1 << (GR_PHASE_BITS - lod);
    return fits;
}

GR_INLINE void gr_draw_warp_block(const gr_phase phases[3], gr_place first, int32_t lod, gr_warp_block *block) {
    gr_wu lanes, corners[3];
    for (uint32_t lane = 0; lane < GR_LANES; lane++)
        lanes[lane] = lane;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t least = gr_phase_of(&phases[axis], first) + ((uint32_t)phases[axis].least << lod);
        block->origin[axis] = least >> GR_PHASE_BITS << GR_PHASE_BITS;
        corners[axis] = block->origin[axis] + ((lanes >> axis & 1) << GR_PHASE_BITS);
    }
    const gr_cube cube = gr_cube_of(corners);
#pragma GCC unroll 4
    for (int edge = 0; edge < 4; edge++) {
        const gr_wu start = gr_corner_hash(&cube, 0, edge & 1, edge >> 1),
                    end = gr_corner_hash(&cube, 1, edge & 1, edge >> 1);
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++)
            block->edges[channel][edge] =
                (gr_warp_edge){gr_draw(start, channel), gr_draw(end, channel) - gr_draw(start, channel)};
    }
}

GR_INLINE gr_wf gr_from_lanes(gr_wf table, gr_wu lanes) {
#if GR_LANES == 16
    return _mm512_permutexvar_ps((__m512i)lanes, table);
#else
    return _mm256_permutevar8x32_ps(table, (__m256i)lanes);
#endif
}

GR_INLINE gr_noise_triple gr_warp_in_block(const gr_warp_block *block, const gr_phase phases[3], gr_wide_place place) {
    gr_wu cell = {0};
    gr_wf along[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const gr_wu phase = gr_phase_at(&phases[axis], place) - block->origin[axis];
        cell |= phase >> GR_PHASE_BITS << axis;
        along[axis] = gr_smoothstep(gr_phase_fraction(phase));
    }
    gr_noise_triple noise;
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        gr_wf edges[4];
#pragma GCC unroll 4
        for (int edge = 0; edge < 4; edge++) {
            const gr_warp_edge *own = &block->edges[channel][edge];
            edges[edge] = gr_from_lanes(own->start, cell) + gr_from_lanes(own->change, cell) * along[0];
        }
        noise.channel[channel] =
            gr_wlerp(gr_wlerp(edges[0], edges[1], along[1]), gr_wlerp(edges[2], edges[3], along[1]), along[2]) *
            GR_DRAW_UNIT;
    }
    return noise;
}

#endif
