// Strips of triangles in the world, cut off at the faces of the chunk. Neighbours cut the same triangles, and round to
// places that every level of detail has, so their parts meet exactly.
#pragma once

#include "base/key_map.h"
#include "dressing/water/surface.h"

enum {
    GR_STRIP_COLUMNS = 5
};

typedef struct gr_strip_point {
    gr_vec3 at, normal, flow;
    gr_water_look look;
} gr_strip_point;

// From the left of the flow to the right.
typedef struct gr_strip_row {
    gr_strip_point points[GR_STRIP_COLUMNS];
} gr_strip_row;

// Set the first two members to begin one.
typedef struct gr_strip {
    gr_water_maker *maker;
    gr_fluid fluid;
    gr_key_map vertices; // one more than the index of the vertex at each position
} gr_strip;

// Adds what is in the chunk, and above the water table, of the triangles between two rows.
void gr_join_rows(gr_strip *strip, const gr_strip_row *upstream, const gr_strip_row *downstream);
