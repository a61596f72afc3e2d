// Opens a mesh, as at a cave's mouth, by dropping whole triangles.
#pragma once

#include "mesh/mesh.h"

// A box in lattice steps from the chunk's corner, like a mesh's positions.
typedef struct gr_step_box {
    int32_t min[3], max[3];
} gr_step_box;

typedef struct gr_trim {
    gr_step_box kept;        // a triangle goes if any of it is outside this
    const gr_step_box *cuts; // or if a corner or its middle is inside one of these, and not just on a face
    uint32_t cut_count;
} gr_trim;

// Keeps the vertices in order of first use. False when memory runs out.
bool gr_trim_mesh(const gr_trim *trim, gr_arena *scratch, gr_mesh *mesh);
