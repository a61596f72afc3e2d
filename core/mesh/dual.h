// What Surface Nets and Dual Contouring share: a vertex for each sheet of wall in a cell, and a polygon round each
// crossed edge. They differ only in where they put the vertices.
//
// The mesh is the dual of the loops in sheets.h, so it is a manifold, with one exception: two sheets that meet in both
// segments of an ambiguous face would be joined by two edges with the same ends. Each of those edges is then bent at a
// bridge, a vertex in the face.
#pragma once

#include "mesh/cells.h"
#include "mesh/mesh.h"

// What a vertex is made from: a loop, or the two ends of a bridge's segment.
typedef struct gr_sheet {
    gr_cell cell;
    uint32_t edges; // a bit each
} gr_sheet;

typedef struct gr_dual_cell {
    uint64_t offsets; // from `first` to the vertex of each crossed edge's polygon, a hex digit an edge
    uint32_t first;   // its loops' vertices, then the bridges in its three lower faces
    uint8_t loop_count;
    uint8_t sheet_count; // bridges included
    uint8_t twice_met;   // a bit for each face that one loop crosses twice
} gr_dual_cell;

typedef struct gr_dual {
    gr_cells cells;
    gr_dual_cell *links; // of each cell
    uint16_t *cell_at;   // by sample index, for crossed cells only
    gr_sheet *sheets;
    uint32_t sheet_count;
    const gr_crossing *(*exact)[3]; // if the field was probed: by cell, on the edges from its lowest sample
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

static inline const gr_dual_cell *gr_dual_cell_at(const gr_dual *dual, size_t sample) {
    return &dual->links[dual->cell_at[sample]];
}

static inline uint32_t gr_dual_vertex(const gr_dual_cell *cell, int edge) {
    return cell->first + (uint32_t)(cell->offsets >> 4 * edge & 15);
}

// Whether the segment that ends at a cell's edge on one of its faces has a bridge. Both cells must be in the block.
bool gr_find_bridge(const gr_dual *dual, size_t sample, int edge, int face, uint32_t *vertex);
