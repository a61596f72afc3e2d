// The vertices of Surface Nets. A cell needs nothing but its own corners.
#include "mesh/crossing.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

typedef struct wide_sheets {
    gr_wf values[GR_CORNERS];
    gr_wi cells, edges;
    gr_wi floor; // a bit for each corner that is a floor sample
} wide_sheets;

GR_INLINE void gather(const gr_mesh_input *input, const gr_sheet *sheets, float smoothness, wide_sheets *wide) {
    const gr_word_pairs words = gr_load_pairs(sheets);
    wide->cells = words.first;
    wide->edges = words.second;
    const gr_wi lowest = gr_cell_samples(wide->cells);
    gr_offsets offsets;
    gr_set_offsets(&offsets, lowest * (int)sizeof(float));
#pragma GCC unroll 4
    for (int corner = 0; corner < GR_CORNERS; corner += 2) {
        const gr_word_pairs along_x = gr_gather_pairs(input->volume.samples + gr_corner_offset(corner), &offsets);
        wide->values[corner] = (gr_wf)along_x.first;
        wide->values[corner + 1] = (gr_wf)along_x.second;
    }
    wide->floor = (gr_wi){0};
    if (smoothness < 1 && input->volume.floor)
        for (uint32_t lane = 0; lane < GR_LANES; lane++)
            for (int corner = 0; corner < GR_CORNERS; corner++)
                wide->floor[lane] |= gr_is_floor(&input->volume, (size_t)lowest[lane] + gr_corner_offset(corner))
                                     << corner;
}

GR_INLINE gr_wide_vec3 mean_crossing(const wide_sheets *wide, float smoothness) {
    gr_wide_vec3 sum;
    gr_wi far[3] = {{0}, {0}, {0}}, count = {0}; // minus the crossings at 1 on each axis, and minus all
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        gr_wi crossed[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            const int edge = 4 * axis + i, low = gr_edge_end(edge, 0), high = gr_edge_end(edge, 1);
            crossed[i] = (gr_wi)((gr_wu)wide->edges << (31 - edge)) >> 31;
            gr_wf share = wide->values[low] / (wide->values[low] - wide->values[high]);
            if (smoothness < 1)
                share = gr_select((wide->floor >> low & wide->floor >> high & 1) != 0, share,
                                  gr_wide_towards_middle(share, gr_wf_all(smoothness)));
            share = gr_only_where(crossed[i], share);
            sum.on[axis] = i ? sum.on[axis] + share : share;
        }
        far[gr_next_axis(axis)] += crossed[1] + crossed[3];
        far[gr_previous_axis(axis)] += crossed[2] + crossed[3];
        count += crossed[0] + crossed[2] + (crossed[1] + crossed[3]);
    }
    const gr_wf scale = -1 / gr_to_float(count);
    for (int axis = 0; axis < 3; axis++)
        sum.on[axis] = (sum.on[axis] - gr_to_float(far[axis])) * scale;
    return sum;
}

// The gradient of the trilinear interpolant.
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

// Normals are normalised in a second loop over each group, so that the CPU can overlap their long chains of divisions.
GR_INLINE void place_all(const gr_mesh_input *input, const gr_sheet *sheets, gr_mesh mesh, float smoothness) {
    enum {
        GROUP = 8
    };
    for (uint32_t first = 0; first < mesh.vertex_count; first += GROUP * GR_LANES) {
        gr_wi cells[GROUP];
        gr_wide_vec3 means[GROUP], slopes[GROUP];
        uint32_t count = 0;
        for (uint32_t at = first; count < GROUP && at < mesh.vertex_count; at += GR_LANES, count++) {
            wide_sheets wide;
            gather(input, &sheets[at], smoothness, &wide);
            cells[count] = wide.cells;
            means[count] = mean_crossing(&wide, smoothness);
            slopes[count] = gradient_at(&wide, means[count]);
        }
        for (uint32_t at = 0; at < count; at++)
            gr_store_sheets(cells[at], means[at], slopes[at], first + at * GR_LANES, &mesh);
    }
}

void GR_KERNEL(gr_place_means)(const gr_mesh_input *input, const gr_sheet *sheets, const gr_mesh *mesh) {
    if (input->smoothness < 1)
        place_all(input, sheets, *mesh, input->smoothness);
    else
        place_all(input, sheets, *mesh, 1);
}
