// The closed loops in which the wall meets the faces of one cell. Each is the rim of a sheet of wall inside it.
//
// Two cells draw the same segments on the face that they share, because they read the same four samples. Every
// extractor builds on that, so all are closed, and all join the same samples across faces.
#pragma once

#include "mesh/cube.h"

#include <stdint.h>

enum {
    GR_MOST_LOOPS = 4,
    GR_CUBE_POINTS = GR_EDGES + GR_CORNERS, // a crossing is numbered by its edge, and the corners follow
};

// The crossed edges that a loop passes through, anticlockwise as seen from the air.
typedef struct gr_loop {
    int length;
    uint8_t edges[GR_EDGES];
} gr_loop;

typedef struct gr_cell_loops {
    unsigned air; // a bit for each corner
    int count;
    gr_loop loops[GR_MOST_LOOPS];
    uint8_t loop_at[GR_EDGES]; // which loop passes through each crossed edge
} gr_cell_loops;

void gr_trace_loops(const float values[GR_CORNERS], gr_cell_loops *traced);

// The part of one face that is air, or that is rock, as triangles of points numbered as for GR_CUBE_POINTS. They are
// anticlockwise as seen from outside the cell.
typedef struct gr_face_region {
    int count;
    uint8_t triangles[4][3];
} gr_face_region;

gr_face_region gr_triangulate_face(const float values[GR_CORNERS], int face, bool air);

static inline int gr_edge_after(const gr_loop *loop, int place) {
    return loop->edges[place + 1 < loop->length ? place + 1 : 0];
}

// The face on which a loop runs from one of its edges to the next.
static inline int gr_face_between(int edge, int next) {
    return __builtin_ctz(gr_edge_faces(edge) & gr_edge_faces(next));
}
