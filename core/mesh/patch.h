// The triangles of one cell, with the topology of the trilinear interpolant: Chernyaev's Marching Cubes 33, derived
// from the cell's loops instead of looked up.
//
// Only the loops' own segments lie in the cell's faces, so two cells can never double an edge or a triangle. No
// triangle has zero area: three points on different edges of a cube, off its corners, are never in line.
#pragma once

#include "mesh/loops.h"

enum {
    GR_PATCH_POINTS = GR_EDGES + GR_CUBE_POINTS,
    GR_MOST_PATCH_VERTICES = 24, // the worst case: a tunnel between loops of 3 and 6, and one more corner
    GR_MOST_PATCH_TRIANGLES = 34,
};

// Points are numbered by their edge, and from GR_EDGES on if they are strictly inside the cell.
typedef struct gr_patch {
    int16_t points[GR_PATCH_POINTS][3]; // in lattice steps
    int triangle_count;
    uint8_t triangles[GR_MOST_PATCH_TRIANGLES][3];
} gr_patch;

// `steps` says how far along each crossed edge its point lies.
void gr_make_patch(const float values[GR_CORNERS], const int steps[GR_EDGES], gr_patch *patch);

// If the interpolant joins two of the loops through the inside of the cell, adds the tube and returns a bit for each.
unsigned gr_add_tunnel(const float values[GR_CORNERS], const gr_cell_loops *traced, gr_patch *patch);

static inline void gr_patch_add(gr_patch *patch, int a, int b, int c) {
    uint8_t *triangle = patch->triangles[patch->triangle_count++];
    triangle[0] = (uint8_t)a;
    triangle[1] = (uint8_t)b;
    triangle[2] = (uint8_t)c;
}
