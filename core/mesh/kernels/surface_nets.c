// Surface Nets (Gibson, 1998) without the relaxation: a sheet's vertex is the mean of its crossings, which keeps a
// plane a plane. Its normal is the trilinear gradient there, so a cell needs nothing but its own corners.

#include "mesh/crossing.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

typedef struct wide_cells {
    gr_wf values[GR_CORNERS];
    gr_wi edges, floor; // a bit an edge, and a bit a corner
} wide_cells;

GR_INLINE wide_cells gather(const gr_mesh_input *input, const gr_sheet *sheets, uint32_t count) {
    wide_cells cells;
    cells.floor = (gr_wi){0};
    const float *lowest[GR_LANES];
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < GR_LANES; lane++) {
        const gr_sheet *sheet = &sheets[lane < count ? lane : 0];
        lowest[lane] = &input->volume.samples[gr_index_of(sheet->cell.at)];
        cells.edges[lane] = (int32_t)sheet->edges;
    }
#pragma GCC unroll 8
    for (int corner = 0; corner < GR_CORNERS; corner++)
        cells.values[corner] = gr_gather(lowest, (ptrdiff_t)gr_corner_offset(corner));
    if (input->smoothness < 1 && input->volume.floor)
        for (uint32_t lane = 0; lane < GR_LANES && lane < count; lane++)
            for (int corner = 0; corner < GR_CORNERS; corner++)
                cells.floor[lane] |=
                    gr_is_floor(&input->volume, gr_index_of(sheets[lane].cell.at) + gr_corner_offset(corner)) << corner;
    return cells;
}

GR_INLINE void mean_crossing(const wide_cells *cells, float smoothness, gr_wf mean[3]) {
    gr_wf along[3] = {{0}, {0}, {0}};
    gr_wi far[3] = {{0}, {0}, {0}}, count = {0};
#pragma GCC unroll 12
    for (int edge = 0; edge < GR_EDGES; edge++) {
        const int axis = edge >> 2, low = gr_edge_end(edge, 0), high = gr_edge_end(edge, 1);
        const gr_wi crossed = cells->edges << (31 - edge) >> 31;
        gr_wf share = cells->values[low] / (cells->values[low] - cells->values[high]);
        if (smoothness < 1)
            share = gr_select((cells->floor >> low & cells->floor >> high & 1) != 0, share,
                              0.5F + (share - 0.5F) * smoothness);
        along[axis] += (gr_wf)((gr_wi)share & crossed);
        far[gr_next_axis(axis)] -= crossed & -(edge & 1);
        far[gr_previous_axis(axis)] -= crossed & -(edge >> 1 & 1);
        count -= crossed;
    }
    for (int axis = 0; axis < 3; axis++)
        mean[axis] = (along[axis] + gr_to_float(far[axis])) / gr_to_float(count);
}

GR_INLINE void gradient_at(const wide_cells *cells, const gr_wf point[3], gr_wf slopes[3]) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        gr_wf rises[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            rises[i] = cells->values[gr_edge_end(4 * axis + i, 1)] - cells->values[gr_edge_end(4 * axis + i, 0)];
        const gr_wf u = point[gr_next_axis(axis)], v = point[gr_previous_axis(axis)];
        slopes[axis] = gr_wlerp(gr_wlerp(rises[0], rises[1], u), gr_wlerp(rises[2], rises[3], u), v);
    }
    // At a saddle the wall faces no one way.
    slopes[1] =
        gr_select(gr_wabs(slopes[0]) + gr_wabs(slopes[1]) + gr_wabs(slopes[2]) > 1e-15F, slopes[1], gr_wf_all(1));
}

void GR_KERNEL(gr_place_means)(const gr_mesh_input *input, const gr_sheet *sheets, const gr_mesh *mesh) {
    for (uint32_t first = 0; first < mesh->vertex_count; first += GR_LANES) {
        const uint32_t left = mesh->vertex_count - first;
        const wide_cells cells = gather(input, &sheets[first], left);
        gr_wf mean[3], normal[3];
        mean_crossing(&cells, input->smoothness, mean);
        gradient_at(&cells, mean, normal);
        gr_wide_normalize(normal);
        const gr_wi steps[3] = {gr_wide_snap(mean[0]), gr_wide_snap(mean[1]), gr_wide_snap(mean[2])};
        for (uint32_t lane = 0; lane < GR_LANES && lane < left; lane++) {
            for (int axis = 0; axis < 3; axis++) {
                mesh->positions[first + lane][axis] =
                    (int16_t)(sheets[first + lane].cell.at[axis] * GR_SUBCELLS + steps[axis][lane]);
                mesh->normals[first + lane][axis] = normal[axis][lane];
            }
            mesh->positions[first + lane][3] = 0;
        }
    }
}
