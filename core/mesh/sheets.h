// The closed loops in which the wall meets the faces of one cell. Each is the rim of a sheet of wall inside it.
//
// Two cells draw the same segments on the face that they share, because they read the same four samples. Every
// extractor builds on that, so all are closed, and all join the same samples across faces.
#pragma once

#include "mesh/cube.h"

#include <stdint.h>

enum {
    GR_MOST_SHEETS = 4,
};

// Anticlockwise as seen from the air.
typedef struct gr_loop {
    int length;
    uint8_t edges[GR_EDGES];
} gr_loop;

typedef struct gr_sheets {
    unsigned air; // a bit for each corner
    int count;
    gr_loop loops[GR_MOST_SHEETS];
    uint8_t sheet_at[GR_EDGES]; // for crossed edges
} gr_sheets;

// The asymptotic decider of Nielson and Hamann: whether the bilinear interpolant joins a face's two diagonal air
// corners. Products of floats are exact in doubles. A saddle at exactly 0 is rock, as a sample is.
static inline bool gr_air_joins(float air, float other_air, float rock, float other_rock) {
    return (double)air * other_air > (double)rock * other_rock;
}

void gr_trace_sheets(const float values[GR_CORNERS], gr_sheets *sheets);

static inline int gr_edge_after(const gr_loop *loop, int place) {
    return loop->edges[place + 1 < loop->length ? place + 1 : 0];
}

// The face on which a loop runs from one of its edges to the next.
static inline int gr_face_between(int edge, int next) {
    return __builtin_ctz(gr_edge_faces(edge) & gr_edge_faces(next));
}
