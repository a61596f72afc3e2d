// Ambient occlusion, measured in the field at two scales: the chunk's samples round a vertex, and the coarse field.
// Only level 0 has that.
#pragma once

#include "field/kernels/lookups.h"
#include "paint/kernels/coats.h"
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
    gr_wf shares[3];
    for (int axis = 2; axis >= 0; axis--) {
        // Only a seam's coarser vertices lie outside these limits.
        const gr_wi steps =
            gr_truncate(gr_wclamp(gr_to_float(position[axis]), 1 - GR_SUBCELLS, GR_CELLS * GR_SUBCELLS)) + GR_SUBCELLS -
            1;
        corner = corner * GR_SIDE + (steps >> 8);
        shares[axis] = gr_to_float((steps & (GR_SUBCELLS - 1)) + 1) * (1.0F / GR_SUBCELLS);
    }
    const ptrdiff_t row = GR_SIDE;
    gr_four sums[GR_LANES]; // of each cube's slices across X
    for (int lane = 0; lane < GR_LANES; lane++) {
        const float y = shares[1][lane], z = shares[2][lane];
        gr_four planes[4];
#pragma GCC unroll 4
        for (ptrdiff_t plane = 0; plane < 4; plane++) {
            const float *first = samples + corner[lane] + plane * row * row;
            planes[plane] = gr_four_at(first) * (1 - y) + gr_four_at(first + row) +
                            (gr_four_at(first + 2 * row) + gr_four_at(first + 3 * row) * y);
        }
        sums[lane] = planes[0] * (1 - z) + planes[1] + (planes[2] + planes[3] * z);
    }
    const gr_word_pairs low = gr_load_pairs(sums), high = gr_load_pairs(sums + GR_LANES / 2);
    const gr_word_pairs even = gr_split_pairs(low.first, high.first), odd = gr_split_pairs(low.second, high.second);
    return ((gr_wf)even.first * (1 - shares[0]) + (gr_wf)odd.first +
            ((gr_wf)even.second + (gr_wf)odd.second * shares[0])) *
           (1.0F / 27);
}

// How much room there is one coarse cell out along each vertex's normal: 1 before an open wall, and 0 in a corner, a
// slot or a deep recess. The coarse field has no edits, so a dug wall is deep in its rock; that counts as nearly open.
GR_INLINE gr_wf gr_room_before(const gr_surroundings *around, gr_wide_place place, const gr_wf normal[3]) {
    const float reach = 0.98F * (float)(GR_SUBCELLS << GR_COARSE_LEVELS);
    const gr_wide_place ahead = gr_loose_places(place.x + (gr_wu)gr_truncate(normal[0] * reach),
                                                place.y + (gr_wu)gr_truncate(normal[1] * reach),
                                                place.z + (gr_wu)gr_truncate(normal[2] * reach));
    const gr_wf room = gr_lattice_distance(&around->coarse, ahead);
    return gr_wmax(gr_wclamp(room, 0, 1), gr_wclamp(-0.5F - room, 0, 0.8F));
}

// The field at a place in the chunk or its halo, in cells. The place is in steps. A dual extractor's vertex may lie a
// cell before the chunk and look a cell farther, so only a seam's coarser vertices are clamped.
GR_INLINE gr_wf gr_sample_between(const float *samples, const gr_wf steps[3]) {
    gr_wi corner = {0};
    gr_wf shares[3], edges[4];
    for (int axis = 2; axis >= 0; axis--) {
        const gr_wi at =
            gr_truncate(gr_wclamp(steps[axis] + GR_HALO * GR_SUBCELLS, 0, (GR_SIDE - 1) * GR_SUBCELLS - 1));
        corner = corner * GR_SIDE + (at >> 8);
        shares[axis] = gr_to_float(at & (GR_SUBCELLS - 1)) * (1.0F / GR_SUBCELLS);
    }
    gr_offsets offsets;
    gr_set_offsets(&offsets, corner * (int)sizeof(float));
    for (ptrdiff_t edge = 0; edge < 4; edge++) {
        const gr_word_pairs ends = gr_gather_pairs(samples + (edge % 2 + edge / 2 * GR_SIDE) * GR_SIDE, &offsets);
        edges[edge] = gr_wlerp((gr_wf)ends.first, (gr_wf)ends.second, shares[0]);
    }
    return gr_wlerp(gr_wlerp(edges[0], edges[1], shares[1]), gr_wlerp(edges[2], edges[3], shares[1]), shares[2]);
}

// What a coarser level's measures are worth at level 0, as fitted by least squares over caves of every rock. A row says
// how much of `air` to keep; the `room` before an open wall, and how fast it falls in a corner; and how much of the
// shade in wall detail is too fine for the level to see. The last row is extrapolated. `bore` is what a passage's own
// curve takes off `air`, which would pass for a cleft: it shows where a passage is a few cells wide.
static const struct gr_coarse_occlusion {
    float air, open_room, room_slope, unseen, bore;
} gr_coarse_occlusions[GROTTO_MAX_LOD + 1] = {[1] = {1.75F, 0.93F, 0.22F, 0.6F, 0},
                                              [2] = {0.67F, 1.05F, 0.58F, 0.85F, 0.11F},
                                              [3] = {0.23F, 1.14F, 0.6F, 1.05F, 0},
                                              [4] = {0.1F, 1.2F, 0.6F, 1.15F, 0}};

// Measured in its own cells, a coarse level would find every passage a crevice. So it estimates what level 0 finds at
// the same place, from its own samples.
GR_INLINE void gr_estimate_occlusion(const gr_surroundings *around, const gr_wi position[3], const gr_wf normal[3],
                                     gr_vertices *at) {
    const int32_t lod = around->level->lod;
    const struct gr_coarse_occlusion *fit = &gr_coarse_occlusions[lod];
    // In cells: as far as level 0 looks, if the halo allows.
    const float reach = 0.98F / (float)(lod > GR_COARSE_LEVELS ? 1 << (lod - GR_COARSE_LEVELS) : 1);
    gr_wf ahead[3];
    for (int axis = 0; axis < 3; axis++) // whole steps, so that neighbours find the same place
        ahead[axis] = gr_to_float(position[axis] + gr_truncate(normal[axis] * (reach * GR_SUBCELLS)));
    const gr_wf room = around->samples ? gr_sample_between(around->samples, ahead) * (1 / reach) : gr_wf_all(0.7F);
    at->air *= fit->air;
    at->rim = at->air + fit->bore;
    at->room = gr_wclamp(fit->open_room + (gr_wmin(room, gr_wf_all(1.2F)) - 1) * fit->room_slope, 0, 1);
    at->unseen = gr_wclamp(3.2F - 3.6F * normal[1], 0.1F, 1) * fit->unseen; // floors have little detail
}
