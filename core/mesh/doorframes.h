// Cuts a chunk's mesh in two at the doors of pieces: the cave outside them, and the stand-ins within.
#pragma once

#include "mesh/mesh.h"
#include "plan/plan.h"

enum {
    GR_KEEP_CAVE = 1,
    GR_KEEP_STAND_INS = 2,
};

typedef struct gr_doorframe_def {
    const gr_region *home;
    double voxel_size;
    grotto_chunk_key key;
    uint32_t keep;
    bool framed; // the cut is moved on to each door's rectangle, as suits rock but not water
} gr_doorframe_def;

// The two halves share their vertices at the cut, as neighbouring chunks do. Vertices stay in order of first use. False
// when memory runs out.
bool gr_cut_doorframes(const gr_doorframe_def *def, gr_arena *scratch, gr_mesh *mesh);

// Halves triangles until none lies in more than two cells along an axis, which moving a cut may undo. It keeps only
// positions and indices.
bool gr_halve_long_triangles(gr_arena *scratch, gr_mesh *mesh);
