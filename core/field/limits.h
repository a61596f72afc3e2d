// A chunk's solids by themselves. Digging raises a sample and filling lowers it, so any series of them clamps it
// between two limits: what they would make of solid rock, and what they would make of open air.
#pragma once

#include "field/volume.h"

enum {
    GR_LIMITS_MARGIN = 2, // samples past the volume's own, on every side
    GR_LIMITS_FIRST = -GR_HALO - GR_LIMITS_MARGIN,
    GR_LIMITS_SIDE = GR_SIDE + 2 * GR_LIMITS_MARGIN,
    GR_LIMITS_ROWS = GR_LIMITS_SIDE * GR_LIMITS_SIDE,
};

enum {
    GR_FROM_ROCK, // the lower limit
    GR_FROM_AIR,
};

// Each word has a bit for each sample of a row along X, counted from GR_LIMITS_FIRST.
typedef struct gr_limits_row {
    uint64_t air[2]; // in each limit
    // Within GR_BAND of the surface of at least one, and of at least two: digs, and then fills.
    uint64_t near_one[2], near_two[2];
    uint64_t near_faced; // of a solid that has `faced_parts`
} gr_limits_row;

typedef struct gr_limits {
    float samples[2][GR_LIMITS_ROWS][GR_LIMITS_SIDE];
    gr_limits_row rows[GR_LIMITS_ROWS];
} gr_limits;

static inline size_t gr_limits_row_index(int y, int z) {
    return (size_t)(z - GR_LIMITS_FIRST) * GR_LIMITS_SIDE + (size_t)(y - GR_LIMITS_FIRST);
}
