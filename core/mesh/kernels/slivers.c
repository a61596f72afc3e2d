// Finds the triangles of Dual Contouring that would be shaded black.
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

// The lanes' `indices` are a triangle apart.
GR_INLINE void load_corner(const gr_mesh *mesh, const uint32_t *indices, gr_wi position[3], gr_wf normal[4]) {
    const float *positions[GR_LANES], *normals[GR_LANES];
#pragma GCC unroll 16
    for (size_t lane = 0; lane < GR_LANES; lane++) {
        positions[lane] = (const float *)mesh->positions[indices[3 * lane]];
        normals[lane] = mesh->normals[indices[3 * lane]];
    }
    gr_wf words[4];
    gr_load_fours(positions, words);
    gr_load_fours(normals, normal);
    position[0] = (gr_wi)((gr_wu)words[0] << 16) >> 16;
    position[1] = (gr_wi)words[0] >> 16;
    position[2] = (gr_wi)((gr_wu)words[1] << 16) >> 16;
}

uint32_t GR_KERNEL(gr_list_slivers)(const gr_mesh *mesh, uint32_t triangles, uint32_t *slivers) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < triangles; first += GR_LANES) {
        gr_wi at[3][3];
        gr_wf normals[3][4], facing = {0};
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++)
            load_corner(mesh, mesh->indices + 3 * (size_t)first + corner, at[corner], normals[corner]);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const int u = gr_next_axis(axis), v = gr_previous_axis(axis);
            const gr_wf area = gr_to_float((at[1][u] - at[0][u]) * (at[2][v] - at[0][v]) -
                                           (at[1][v] - at[0][v]) * (at[2][u] - at[0][u]));
            facing +=
                area * (normals[0][axis] + normals[1][axis] + normals[2][axis]) - gr_sliver_margin * gr_wabs(area);
        }
        for (uint32_t left = gr_mask_bits(facing <= 0); left; left &= left - 1)
            slivers[count++] = first + (uint32_t)__builtin_ctz(left);
    }
    return count;
}
