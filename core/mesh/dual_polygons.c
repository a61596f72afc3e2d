// Joins the vertices of a dual extractor. A chunk makes the polygons of the edges that start at its samples 0 to 31.
#include "base/error.h"
#include "mesh/crossing.h"
#include "mesh/dual.h"
#include "mesh/edges.h"
#include "mesh/extractors.h"

// The four cells round an edge, anticlockwise about its axis: the last two bits of the number that each gives the edge.
static const int AROUND[4] = {3, 2, 0, 1};

static inline size_t cell_around(size_t sample, int axis, int turn) {
    return sample - (size_t)((AROUND[turn] & 1) * gr_stride(gr_next_axis(axis))) -
           (size_t)((AROUND[turn] >> 1) * gr_stride(gr_previous_axis(axis)));
}

// A fan about the crossing itself. Seen along the edge its corners go round that point, so no triangle is degenerate.
static void add_fan(const gr_mesh_input *input, uint32_t key, gr_dual *dual) {
    const size_t sample = key / 4;
    const int axis = (int)(key % 4);
    uint32_t ring[9], count = 0;
    for (int turn = 0; turn < 4; turn++) {
        const size_t cell = cell_around(sample, axis, turn);
        const int edge = 4 * axis + AROUND[turn];
        const int face = 2 * (turn % 2 ? gr_previous_axis(axis) : gr_next_axis(axis)) + (turn < 2);
        ring[count++] = gr_dual_vertex(gr_dual_cell_at(dual, cell), edge);
        count += gr_find_bridge(dual, cell, edge, face, &ring[count]);
    }
    ring[count] = ring[0];
    const uint32_t middle = gr_add_crossing(input, key, &dual->mesh), flip = input->volume.samples[sample] > 0;
    for (uint32_t i = 0; i < count; i++)
        gr_add_triangle(&dual->mesh, middle, ring[i + flip], ring[i + !flip]);
}

// 0 or 1, the corner that the diagonal starts from: the shorter one, unless the quad seen along its edge is not convex
// and that would fold it. Both triangles then have area, as seen along the edge.
static inline uint32_t choose_diagonal(const int16_t *const corners[4], int axis) {
    const int u = gr_next_axis(axis), v = gr_previous_axis(axis);
    int lengths[2];
    bool splits[2];
    for (int from = 0; from < 2; from++) {
        const int16_t *start = corners[from], *right = corners[from + 1], *left = corners[(from + 3) % 4];
        const int16_t *end = corners[from + 2];
        const int du = end[u] - start[u], dv = end[v] - start[v], dw = end[axis] - start[axis];
        lengths[from] = du * du + dv * dv + dw * dw;
        splits[from] = (du * (right[v] - start[v]) < dv * (right[u] - start[u])) &
                       (du * (left[v] - start[v]) > dv * (left[u] - start[u]));
    }
    return (uint32_t)(splits[1] & (!splits[0] | (lengths[1] < lengths[0])));
}

static inline void add_polygon(const gr_mesh_input *input, uint32_t key, gr_dual *dual) {
    const size_t sample = key / 4;
    const int axis = (int)(key % 4);
    uint32_t ring[4];
    const int16_t *corners[4];
    unsigned twice_met = 0;
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; turn++) {
        const gr_dual_cell *cell = gr_dual_cell_at(dual, cell_around(sample, axis, turn));
        ring[turn] = gr_dual_vertex(cell, 4 * axis + AROUND[turn]);
        corners[turn] = dual->mesh.positions[ring[turn]];
        twice_met += (cell->twice_met & gr_edge_faces(4 * axis + AROUND[turn])) != 0;
    }
    if (twice_met > 1) {
        add_fan(input, key, dual);
        return;
    }
    const uint32_t from = choose_diagonal(corners, axis), side = input->volume.samples[sample] > 0 ? 3 : 1;
    gr_add_triangle(&dual->mesh, ring[from], ring[(from + side) % 4], ring[from + 2]);
    gr_add_triangle(&dual->mesh, ring[from], ring[from + 2], ring[(from + side + 2) % 4]);
}

// `keys` has a spare place at its end.
static uint32_t list_own_edges(gr_cells cells, uint32_t *keys) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cells.count; i++) {
        const gr_cell cell = cells.items[i];
        const unsigned crossed = (cell.at[0] | cell.at[1] | cell.at[2]) < 0 ? 0 : cell.air ^ -(cell.air & 1U);
        for (int axis = 0; axis < 3; axis++) {
            keys[count] = gr_edge_key(gr_index_of(cell.at), 4 * axis);
            count += crossed >> (1 << axis) & 1;
        }
    }
    return count;
}

grotto_status gr_extract_dual(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    gr_dual dual;
    GR_TRY(gr_dual_vertices(input, gr_cells_from(-1), job, &dual));
    uint32_t *keys = GR_ALLOC(job->scratch, uint32_t, 3 * (size_t)dual.cells.count + 1);
    if (!keys)
        return gr_no_memory(job->error);
    const uint32_t count = list_own_edges(dual.cells, keys);
    // A fan has a triangle for each cell and each bridge, and a bridge is in two fans.
    const size_t triangles = 4 * (size_t)count + 2 * (size_t)(dual.sheet_count - dual.cells.count);
    dual.mesh.indices = GR_ALLOC(job->scratch, uint32_t, 3 * triangles);
    if (!dual.mesh.indices)
        return gr_no_memory(job->error);
    for (uint32_t i = 0; i < count; i++)
        add_polygon(input, keys[i], &dual);
    return gr_mesh_compact(&dual.mesh, job, mesh);
}
