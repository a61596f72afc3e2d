// What Surface Nets and Dual Contouring share: a vertex for each sheet of wall in a cell, and a polygon round each
// crossed edge. They differ only in where they put the vertices.
//
// The mesh is the dual of the loops in sheets.h, so it is a manifold, with one exception: two sheets that meet in both
// segments of an ambiguous face would be joined by two edges with the same ends. Each of those edges is then bent at a
// bridge, a vertex in the face.
#pragma once

#include "mesh/cells.h"
#include "mesh/mesh.h"

// What a vertex is made from: a loop, or the two ends of a bridge's segment. Kernels read it as two words.
typedef struct gr_sheet {
    gr_cell cell;
    uint16_t edges;   // a bit each
    uint16_t crowded; // it shares its cell, or folds back within it; its planes could lead it through another
} gr_sheet;

typedef struct gr_dual_cell {
    uint32_t first;   // its loops' vertices, then the bridges in its three lower faces
    uint32_t offsets; // from `first` to the vertex of each crossed edge's polygon, two bits an edge
    uint8_t loop_count;
    uint8_t sheet_count; // bridges included
    uint8_t twice_met;   // a bit for each face that one loop crosses twice
} gr_dual_cell;

// What the field says of the sheets' edges. What is kept by sheet has room for the spare ones too.
typedef struct gr_hermite {
    gr_crossing *crossings;        // the first is all zeros, and stands for none
    uint32_t (*numbers)[GR_EDGES]; // of each sheet's crossings in the order of its edges, and then 0
    float *agreement;              // for each sheet, the least cosine between its first normal and another
} gr_hermite;

// All that a polygon needs to know of most cells, in one load.
typedef struct gr_cell_entry {
    uint8_t place[4]; // of its vertex, in steps within it: X, Z, Y and 0
    uint32_t sheet;   // twice its first, plus 1 if it has an entry in `links`; `place` then means nothing
} gr_cell_entry;

typedef struct gr_dual {
    gr_crossed_cells cells;
    gr_sheet *sheets; // a vector of spare ones follows, as with the cells
    uint32_t sheet_count;
    gr_cell_entry *cell_at;         // by sample index, for crossed cells only
    gr_dual_cell *links;            // by first sheet, for the few cells with more than one vertex or a face met twice
    uint32_t *linked, linked_count; // the first sheets of those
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
grotto_status gr_dual_vertices(const gr_mesh_input *input, gr_block block, const gr_job *job, gr_dual *dual);

static inline gr_dual_cell gr_dual_cell_at(const gr_dual *dual, size_t sample) {
    const uint32_t entry = dual->cell_at[sample].sheet;
    return entry & 1 ? dual->links[entry / 2] : (gr_dual_cell){.first = entry / 2, .loop_count = 1, .sheet_count = 1};
}

static inline uint32_t gr_dual_vertex(gr_dual_cell cell, int edge) {
    return cell.first + (cell.offsets >> 2 * edge & 3);
}

// The number that each of the four cells round an edge gives it, anticlockwise about its axis from the lowest cell.
static inline int gr_edge_around(int axis, int turn) {
    return 4 * axis + (turn < 2 ? 3 - turn : turn - 2);
}

// Whether the segment that ends at a cell's edge on one of its faces has a bridge. Both cells must be in the block.
bool gr_find_bridge(const gr_dual *dual, size_t sample, int edge, int face, uint32_t *vertex);
