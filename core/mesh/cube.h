// How the corners, edges and faces of a cell are numbered.
//
// A corner is x + 2y + 4z, each 0 or 1. An edge is 4 * axis + u + 2v, where u and v are its coordinates on the next two
// axes, in the cycle X, Y, Z. A face is 2 * axis + side, with side 0 the lower.
#pragma once

#include <stdbool.h>

enum {
    GR_CORNERS = 8,
    GR_EDGES = 12,
    GR_FACES = 6,
};

static inline int gr_next_axis(int axis) {
    return axis == 2 ? 0 : axis + 1;
}

static inline int gr_previous_axis(int axis) {
    return axis == 0 ? 2 : axis - 1;
}

// The corner at `along` on the axis, and at u and v on the next two.
static inline int gr_corner(int axis, int along, int u, int v) {
    return along << axis | u << gr_next_axis(axis) | v << gr_previous_axis(axis);
}

// End 0 is the lower.
static inline int gr_edge_end(int edge, int end) {
    return gr_corner(edge >> 2, end, edge & 1, edge >> 1 & 1);
}

static inline int gr_edge_between(int corner, int neighbour) {
    const int axis = (corner ^ neighbour) >> 1;
    return 4 * axis + (corner >> gr_next_axis(axis) & 1) + 2 * (corner >> gr_previous_axis(axis) & 1);
}

// The two faces that meet at an edge, a bit each.
static inline unsigned gr_edge_faces(int edge) {
    const int axis = edge >> 2;
    return 1U << (2 * gr_next_axis(axis) + (edge & 1)) | 1U << (2 * gr_previous_axis(axis) + (edge >> 1 & 1));
}

// The number that the cell across the face gives to one of the face's edges.
static inline int gr_edge_across(int edge, int face) {
    return edge ^ (face >> 1 == gr_next_axis(edge >> 2) ? 1 : 2);
}

// Corner number `turn` of a face, modulo 4, going anticlockwise as seen from outside the cell.
static inline int gr_face_corner(int face, int turn) {
    const int side = face & 1, leading = (turn + 1) >> 1 & 1, trailing = turn >> 1 & 1;
    return gr_corner(face >> 1, side, side ? leading : trailing, side ? trailing : leading);
}

// `air` has a bit for each corner.
static inline bool gr_is_air(unsigned air, int corner) {
    return air >> corner & 1;
}

// A bit for each edge with one end in air.
static inline unsigned gr_crossed_edges(unsigned air) {
    unsigned crossed = 0;
#pragma GCC unroll 12
    for (int edge = 0; edge < GR_EDGES; edge++)
        crossed |= ((air >> gr_edge_end(edge, 0) ^ air >> gr_edge_end(edge, 1)) & 1) << edge;
    return crossed;
}
