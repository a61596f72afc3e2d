// The steps that Recast does, for C.
#pragma once

#include "nav/heightfield.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gr_recast_mesh {
    uint32_t vertex_count, triangle_count;
    const uint16_t (*vertices)[3]; // corners of cells: 0 is the low one of column 0
    // Three vertices, anticlockwise from above; then across the edge from each to the next, a triangle, or 0xFFFE for a
    // foreign region, or 0xFFFF.
    const uint16_t (*triangles)[6];
    void *owner;
} gr_recast_mesh;

// Outlines the tile's regions, straying at most `error` cells from their walls, and triangulates them. False when
// memory runs out; free the mesh even then.
bool gr_recast_triangulate(const gr_heightfield *field, float error, gr_recast_mesh *mesh);
void gr_recast_mesh_free(gr_recast_mesh *mesh);

#ifdef __cplusplus
}
#endif
