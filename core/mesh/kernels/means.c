// The vertices of Surface Nets. A cell needs nothing but its own corners.
#include "mesh/crossing.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

typedef struct wide_sheets {
    gr_wf values[GR_CORNERS];
    gr_wi cells, edges;
    gr_wi floor; // a bit a corner
} wide_sheets;

GR_INLINE void gather(const gr_mesh_input *input, const gr_sheet *sheets, uint32_t count, wide_sheets *wide) {
    const gr_sheet *sheet[GR_LANES];
    for (uint32_t lane = 0; lane < GR_LANES; lane++)
        sheet[lane] = &sheets[gr_lane_item(lane, count)];
    wide->cells = GR_BY_LANE(gr_wi, gr_cell_word(sheet[lane]->cell));
    wide->edges = GR_BY_LANE(gr_wi, sheet[lane]->edges);
    const gr_wi lowest = (gr_cell_axis(wide->cells, 2) * GR_SIDE + gr_cell_axis(wide->cells, 1)) * GR_SIDE +
                         gr_cell_axis(wide->cells, 0) + (int32_t)gr_sample_index(0, 0, 0);
    const float *from[GR_LANES];
    for (uint32_t lane = 0; lane < GR_LANES; lane++)
        from[lane] = input->volume.samples + lowest[lane];
#pragma GCC unroll 8
    for (int corner = 0; corner < GR_CORNERS; corner++)
        wide->values[corner] = GR_BY_LANE(gr_wf, from[lane][gr_corner_offset(corner)]);
    wide->floor = (gr_wi){0};
    if (input->smoothness < 1 && input->volume.floor)
        for (uint32_t lane = 0; lane < GR_LANES; lane++)
            for (int corner = 0; corner < GR_CORNERS; corner++)
                wide->floor[lane] |= gr_is_floor(&input->volume, (size_t)lowest[lane] + gr_corner_offset(corner))
                                     << corner;
}

GR_INLINE gr_wide_vec3 mean_crossing(const wide_sheets *wide, float smoothness) {
    gr_wide_vec3 sum = {0};
    gr_wi far[3] = {{0}, {0}, {0}}, count = {0}; // crossings on the far side of each axis, and in all
#pragma GCC unroll 12
    for (int edge = 0; edge < GR_EDGES; edge++) {
        const int axis = edge >> 2, low = gr_edge_end(edge, 0), high = gr_edge_end(edge, 1);
        const gr_wi crossed = (gr_wi)((gr_wu)wide->edges << (31 - edge)) >> 31;
        gr_wf share = wide->values[low] / (wide->values[low] - wide->values[high]);
        if (smoothness < 1)
            share = gr_select((wide->floor >> low & wide->floor >> high & 1) != 0, share,
                              gr_wide_towards_middle(share, gr_wf_all(smoothness)));
        sum.on[axis] += gr_only_where(crossed, share);
        far[gr_next_axis(axis)] -= crossed & -(edge & 1);
        far[gr_previous_axis(axis)] -= crossed & -(edge >> 1 & 1);
        count -= crossed;
    }
    const gr_wf scale = 1 / gr_to_float(count);
    for (int axis = 0; axis < 3; axis++)
        sum.on[axis] = (sum.on[axis] + gr_to_float(far[axis])) * scale;
    return sum;
}

// Of the trilinear interpolant.
GR_INLINE gr_wide_vec3 gradient_at(const wide_sheets *wide, gr_wide_vec3 point) {
    gr_wide_vec3 slopes;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        gr_wf rises[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            rises[i] = wide->values[gr_edge_end(4 * axis + i, 1)] - wide->values[gr_edge_end(4 * axis + i, 0)];
        const gr_wf u = point.on[gr_next_axis(axis)], v = point.on[gr_previous_axis(axis)];
        slopes.on[axis] = gr_wlerp(gr_wlerp(rises[0], rises[1], u), gr_wlerp(rises[2], rises[3], u), v);
    }
    return slopes;
}

void GR_KERNEL(gr_place_means)(const gr_mesh_input *input, const gr_sheet *sheets, const gr_mesh *mesh) {
    for (uint32_t first = 0; first < mesh->vertex_count; first += GR_LANES) {
        wide_sheets wide;
        gather(input, &sheets[first], mesh->vertex_count - first, &wide);
        const gr_wide_vec3 mean =
            input->smoothness < 1 ? mean_crossing(&wide, input->smoothness) : mean_crossing(&wide, 1);
        gr_store_sheets(wide.cells, mean, gradient_at(&wide, mean), first, mesh);
    }
}
