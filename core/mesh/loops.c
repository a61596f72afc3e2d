#include "mesh/loops.h"

// The asymptotic decider of Nielson and Hamann: whether the bilinear interpolant joins a face's two diagonal air
// corners. Products of floats are exact in doubles. A saddle at exactly 0 is rock, as a sample is.
static inline bool air_joins(float air, float other_air, float rock, float other_rock) {
    return (double)air * other_air > (double)rock * other_rock;
}

// For each segment of wall in the face, sets next[start] to the edge where it ends. Seen from outside the cell a
// segment has the air on its left, so it starts where the face's border, going anticlockwise, leaves the air.
static inline void link_face(const float values[GR_CORNERS], unsigned air, int face, uint8_t next[GR_EDGES]) {
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; turn++) {
        const int here = gr_face_corner(face, turn), ahead = gr_face_corner(face, turn + 1);
        const int opposite = gr_face_corner(face, turn + 2), behind = gr_face_corner(face, turn + 3);
        if (!gr_is_air(air, here) || gr_is_air(air, ahead))
            continue;
        int end = gr_edge_between(behind, here);
        if (gr_is_air(air, behind))
            end = gr_edge_between(opposite, gr_is_air(air, opposite) ? ahead : behind);
        else if (gr_is_air(air, opposite) && air_joins(values[here], values[opposite], values[ahead], values[behind]))
            end = gr_edge_between(ahead, opposite);
        next[gr_edge_between(here, ahead)] = (uint8_t)end;
    }
}

void gr_trace_loops(const float values[GR_CORNERS], gr_cell_loops *traced) {
    *traced = (gr_cell_loops){0};
    for (int corner = 0; corner < GR_CORNERS; corner++)
        traced->air |= (unsigned)(values[corner] > 0) << corner;

    uint8_t next[GR_EDGES] = {0};
#pragma GCC unroll 6
    for (int face = 0; face < GR_FACES; face++)
        link_face(values, traced->air, face, next);

    for (unsigned left = gr_crossed_edges(traced->air); left; traced->count++) {
        gr_loop *loop = &traced->loops[traced->count];
        for (int edge = __builtin_ctz(left); left >> edge & 1; edge = next[edge]) {
            left ^= 1U << edge;
            loop->edges[loop->length++] = (uint8_t)edge;
            traced->loop_at[edge] = (uint8_t)traced->count;
        }
    }
}

// The region is a convex polygon, or else two triangles at opposite corners.
gr_face_region gr_triangulate_face(const float values[GR_CORNERS], int face, bool air) {
    int start = 0;
    while (start < 3 && (values[gr_face_corner(face, start)] > 0) == air)
        start++;
    float around[4];
    uint8_t ring[6];
    int count = 0;
    for (int turn = 0; turn < 4; turn++) {
        const int corner = gr_face_corner(face, start + turn), next = gr_face_corner(face, start + turn + 1);
        around[turn] = values[corner];
        if ((values[corner] > 0) == air)
            ring[count++] = (uint8_t)(GR_EDGES + corner);
        if ((values[corner] > 0) != (values[next] > 0))
            ring[count++] = (uint8_t)gr_edge_between(corner, next);
    }
    const bool apart = count == 6 && air_joins(around[air], around[air + 2], around[!air], around[!air + 2]) != air;
    gr_face_region region = {0};
    for (int i = 1; i + 1 < count; i += apart ? 3 : 1) {
        uint8_t *triangle = region.triangles[region.count++];
        triangle[0] = ring[apart ? i - 1 : 0];
        triangle[1] = ring[i];
        triangle[2] = ring[i + 1];
    }
    return region;
}
