// The vertices of Marching Cubes: linear crossings, with normals from central differences.
#include "mesh/crossing.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

// Central differences reach across a thin fin and can point into the rock, so along the edge they count for no less
// than half of the edge's own slope. That also keeps the normal from being zero.
GR_INLINE gr_wf keep_airwards(gr_wf difference, gr_wf rise) {
    const gr_wi sign = (gr_wi)rise & INT32_MIN;
    return (gr_wf)((gr_wi)gr_wmax((gr_wf)((gr_wi)difference ^ sign), gr_wabs(rise) + 1e-12F) ^ sign);
}

// index / GR_SIDE, in floats since there is no vector integer division. Adding a half keeps every quotient well away
// from a whole number, so it is exact.
GR_INLINE gr_wi rows_before(gr_wi index) {
    return gr_truncate((gr_to_float(index) + 0.5F) * (1.0F / GR_SIDE));
}

GR_INLINE gr_wide_vertices find_crossings(const gr_mesh_input *input, gr_wi keys) {
    const gr_wi sample = keys >> 2, along = keys & 3, row = rows_before(sample), plane = rows_before(row);
    const gr_wi at[3] = {sample - row * GR_SIDE, row - plane * GR_SIDE, plane};
    const gr_wi next = sample + gr_by_axis(along, 1, GR_SIDE, GR_SIDE * GR_SIDE);
    const float *ends[2][GR_LANES];
    for (uint32_t lane = 0; lane < GR_LANES; lane++) {
        ends[0][lane] = input->volume.samples + sample[lane];
        ends[1][lane] = input->volume.samples + next[lane];
    }
    gr_wf values[2], differences[2][3];
    for (int end = 0; end < 2; end++) {
        const float *const *from = ends[end];
        values[end] = GR_BY_LANE(gr_wf, *from[lane]);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            differences[end][axis] =
                GR_BY_LANE(gr_wf, from[lane][gr_stride(axis)]) - GR_BY_LANE(gr_wf, from[lane][-gr_stride(axis)]);
    }
    gr_wf smoothness = gr_wf_all(1);
    if (input->smoothness < 1)
        for (uint32_t lane = 0; lane < GR_LANES; lane++)
            smoothness[lane] = gr_edge_smoothness(input, (size_t)sample[lane], along[lane]);

    const gr_wf share = values[0] / (values[0] - values[1]);
    const gr_wi step = gr_wide_snap(gr_wide_towards_middle(share, smoothness));
    gr_wide_vertices vertices;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const gr_wf difference = gr_wlerp(differences[0][axis], differences[1][axis], share);
        vertices.normal.on[axis] =
            gr_select(along == axis, keep_airwards(difference, values[1] - values[0]), difference);
        vertices.steps[axis] = (at[axis] - GR_HALO) * GR_SUBCELLS + (step & (along == axis));
    }
    return vertices;
}

void GR_KERNEL(gr_place_crossings)(const gr_mesh_input *input, const uint32_t *keys, uint32_t count,
                                   int16_t (*positions)[4], float (*normals)[3]) {
    const int32_t stand_in = (int32_t)gr_edge_key(gr_sample_index(0, 0, 0), 0);
    for (uint32_t first = 0; first < count; first += GR_LANES) {
        const uint32_t left = count - first;
        const gr_wi some = gr_load_keys(keys + first, left);
        const gr_wi is_edge = (some & 3) != GR_NO_EDGE;
        gr_store_vertices(find_crossings(input, (some & is_edge) | (stand_in & ~is_edge)),
                          gr_mask_bits(is_edge) & gr_first_lanes(left), positions + first, normals + first);
    }
}
