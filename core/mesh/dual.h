// What Surface Nets and Dual Contouring share: a vertex for each sheet, and a polygon round each crossed edge. A sheet
// is a connected piece of wall within one cell; most cells have one. The two differ only in where they put the
// vertices.
//
// The mesh is the dual of the loops in loops.h, so it is a manifold, with one exception. When a face has two segments
// of wall, and they belong to the same sheet on both sides, the two sheets' vertices would be joined by two edges with
// the same ends. Each of those edges is then split by an extra vertex in the face, called a bridge.
#pragma once

#include "mesh/cells.h"
#include "mesh/mesh.h"

// What one vertex is placed from: the crossed edges of a sheet, or the two that end a bridge's segment. Kernels read it
// as two words.
typedef struct gr_sheet {
    gr_cell cell;
    uint16_t edges;        // a bit for each
    uint16_t keep_at_mean; // set in cells that are not plain, where solving the QEF could cross another sheet
} gr_sheet;

// The vertices of a cell that has several: from more than one sheet, from bridges, or from a crease.
typedef struct gr_dual_cell {
    uint32_t first;   // index of the first: its loops' vertices, then the bridges in its three lower faces
    uint32_t offsets; // from `first` to the vertex of each crossed edge's polygon, two bits an edge
    uint8_t loop_count;
    uint8_t sheet_count;   // bridges included
    uint8_t crossed_twice; // a bit for each face that one loop crosses twice
} gr_dual_cell;

// Cosines of angles between normals. A vertex lies on a crease if its normals form groups that agree within the first
// angle and differ by more than the second. Rough rock, whose normals scatter, stays smooth with one vertex a cell.
static const float gr_one_face = 0.98F;  // 11 degrees
static const float gr_two_faces = 0.53F; // 58 degrees

// Hermite data: the exact position and normal of each crossing, asked of the field. The arrays that are indexed by
// sheet have GR_MOST_LANES of slack.
typedef struct gr_hermite {
    gr_crossing *crossings;           // the first is all zeros, and stands for none
    uint32_t (*numbers)[GR_EDGES];    // by sheet: indices into `crossings`, in the order of its edges, then 0
    uint32_t *creased, creased_count; // the sheets whose first normal is that of one face of a crease, in order
} gr_hermite;

// All that a polygon needs to know of most cells, in one load.
typedef struct gr_cell_entry {
    uint8_t place[4]; // its vertex, in lattice steps from the cell's corner: X, Z, Y and 0
    uint32_t sheet;   // 2 * its first sheet, plus 1 if it has an entry in `links`; `place` is then unused
} gr_cell_entry;

typedef struct gr_dual {
    gr_cell_span block;
    gr_crossed_cells cells;
    gr_sheet *sheets; // followed by GR_MOST_LANES dummies, as the cells are
    uint32_t sheet_count;
    gr_cell_entry *cell_at;         // by sample index, for crossed cells only
    gr_dual_cell *links;            // by first sheet, for the few cells with more than one vertex or a face met twice
    uint32_t *linked, linked_count; // the indices at which `links` is filled in
    gr_hermite hermite;             // all zeros unless the field was probed
    gr_mesh mesh;                   // starts with the vertex of each sheet
} gr_dual;

enum {
    GR_MOST_CREASES = 3, // normals at one vertex
};

// Each gives every sheet a vertex strictly inside its cell, that depends on that cell alone.
grotto_status gr_place_surface_nets(const gr_mesh_input *input, const gr_job *job, gr_dual *dual);
grotto_status gr_place_dual_contouring(const gr_mesh_input *input, const gr_job *job, gr_dual *dual);

// The vertices of a block of cells by the input's extractor, with no triangles yet.
grotto_status gr_dual_vertices(const gr_mesh_input *input, gr_cell_span block, const gr_job *job, gr_dual *dual);

static inline gr_dual_cell gr_dual_cell_at(const gr_dual *dual, size_t sample) {
    const uint32_t entry = dual->cell_at[sample].sheet;
    return entry & 1 ? dual->links[entry / 2] : (gr_dual_cell){.first = entry / 2, .loop_count = 1, .sheet_count = 1};
}

static inline uint32_t gr_dual_vertex(gr_dual_cell cell, int edge) {
    return cell.first + (cell.offsets >> 2 * edge & 3);
}

// Four cells share an edge along `axis`. This is the edge's number in cell `turn` of them, counted anticlockwise about
// the axis from the lowest.
static inline int gr_edge_around(int axis, int turn) {
    return 4 * axis + (turn < 2 ? 3 - turn : turn - 2);
}

// Finds the bridge, if there is one, on the segment of wall that lies in `face` of the cell at `sample` and ends at
// `edge`. The cells on both sides of the face must be among those given to gr_dual_vertices.
bool gr_find_bridge(const gr_dual *dual, size_t sample, int edge, int face, uint32_t *vertex);
