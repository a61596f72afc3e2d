// Joins the vertices of a dual extractor. A chunk makes the polygons of the edges that start at its samples 0 to 31.
#include "base/error.h"
#include "mesh/crossing.h"
#include "mesh/dual.h"
#include "mesh/edges.h"
#include "mesh/extractors.h"

#include <string.h>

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
    if (dual->exact) {
        const gr_crossing *exact = dual->exact[dual->cell_at[sample]][axis];
        dual->mesh.positions[middle][axis] =
            (int16_t)(exact->at[axis] * GR_SUBCELLS + gr_crossing_step(input, sample, axis, exact->share));
        memcpy(dual->mesh.normals[middle], exact->normal, sizeof exact->normal);
    }
    for (uint32_t i = 0; i < count; i++)
        gr_add_triangle(&dual->mesh, middle, ring[i + flip], ring[i + !flip]);
}

// Whether the diagonal from a corner splits the quad without folding it, as seen along the quad's edge. One of the two
// always does, and both its triangles then have area.
static inline bool splits(const int16_t *const corners[4], uint32_t from, int axis) {
    const int u = gr_next_axis(axis), v = gr_previous_axis(axis);
    const int16_t *start = corners[from], *right = corners[from + 1], *left = corners[(from + 3) % 4];
    const int du = corners[from + 2][u] - start[u], dv = corners[from + 2][v] - start[v];
    return (du * (right[v] - start[v]) < dv * (right[u] - start[u])) &
           (du * (left[v] - start[v]) > dv * (left[u] - start[u]));
}

// Stricter: whether both triangles have the edge's two samples on opposite sides. They then stay in a space that
// belongs to this edge alone, and cut no other (Ju and Udeshi, "Intersection-free contouring on an octree grid", 2006).
static bool parts_samples(const int16_t *const corners[4], uint32_t from, size_t sample, int axis) {
    int16_t low[4];
    gr_place_at_sample(sample, low);
    for (uint32_t half = 0; half < 2; half++) {
        int area[3], height = 0;
        gr_area_vector(corners[from], corners[from + half + 1], corners[(from + half + 2) % 4], area);
        for (int each = 0; each < 3; each++)
            height += area[each] * (corners[from][each] - low[each]);
        if (height <= 0 || height >= area[axis] * GR_SUBCELLS)
            return false;
    }
    return true;
}

static inline int diagonal_length(const int16_t *const corners[4], uint32_t from) {
    int squared = 0;
    for (int axis = 0; axis < 3; axis++)
        squared += (corners[from + 2][axis] - corners[from][axis]) * (corners[from + 2][axis] - corners[from][axis]);
    return squared;
}

// The corner that the diagonal starts from: the shorter one if it will do. False if neither will.
static inline bool choose_diagonal(const int16_t *const corners[4], size_t sample, int axis, bool strict,
                                   uint32_t *from) {
    *from = diagonal_length(corners, 1) < diagonal_length(corners, 0);
    if (strict ? parts_samples(corners, *from, sample, axis) : splits(corners, *from, axis))
        return true;
    *from ^= 1;
    return !strict || parts_samples(corners, *from, sample, axis);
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
    // A mean of crossings keeps near the wall. Only a vertex that may be anywhere in its cell needs the strict test.
    uint32_t from = 0;
    if (twice_met > 1 || !choose_diagonal(corners, sample, axis, dual->exact != NULL, &from)) {
        add_fan(input, key, dual);
        return;
    }
    const uint32_t side = input->volume.samples[sample] > 0 ? 3 : 1;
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
