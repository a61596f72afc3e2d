// Places in the field are integers: steps of 1/256 of a level 0 cell, modulo 2^32. The difference of two that are near
// each other is exact wherever they are, so the field is as good far out as at the origin, and does not depend on which
// chunk asks.
#pragma once

#include "base/vec.h"
#include "field/volume.h"

typedef struct gr_place {
    uint32_t x, y, z;
} gr_place;

// `step` is the size of a step in metres.
static inline uint32_t gr_steps(double coordinate, double step) {
    return (uint32_t)(int64_t)floor(coordinate / step + 0.5);
}

static inline gr_place gr_spot_near(gr_vec3 point, double step) {
    return (gr_place){gr_steps(point.x, step), gr_steps(point.y, step), gr_steps(point.z, step)};
}

// Where gr_spot_near puts a point, in metres.
static inline gr_vec3 gr_snapped(gr_vec3 point, double step) {
    return (gr_vec3){floor(point.x / step + 0.5) * step, floor(point.y / step + 0.5) * step,
                     floor(point.z / step + 0.5) * step};
}

// Level 0 samples are numbered from the origin; coarser ones likewise, in their own cells.
static inline gr_place gr_spot_of_sample(int32_t x, int32_t y, int32_t z, int32_t lod) {
    const uint32_t cell = (uint32_t)GR_SUBCELLS << lod;
    return (gr_place){(uint32_t)x * cell, (uint32_t)y * cell, (uint32_t)z * cell};
}

enum {
    GR_BRICK = 4,  // samples a side. Brick N starts at sample 4 N - 2, so a chunk's volume is a whole number of them
    GR_BATCH = 64, // the points that a kernel takes at once: a brick's, or any others
    GR_WINDOW = GR_SIDE / GR_BRICK,
    GR_WINDOW_BRICKS = GR_WINDOW * GR_WINDOW * GR_WINDOW,
};

// A brick's samples run along X, then Z, then Y, so that the points of a vector are level. This is how far a place on
// the axis is shifted in a sample's number.
static inline int gr_brick_shift(int axis) {
    return axis == 0 ? 0 : axis == 1 ? 4 : 2;
}

static inline int gr_place_in_brick(int sample, int axis) {
    return sample >> gr_brick_shift(axis) & (GR_BRICK - 1);
}

typedef struct gr_batch {
    _Alignas(32) int32_t x[GR_BATCH], y[GR_BATCH], z[GR_BATCH]; // spots
    float values[GR_BATCH];                                     // as in a volume
    int count;                                                  // a multiple of 8, or of 16 for AVX-512
    // A bit a point.
    uint64_t air;
    uint64_t sure;  // known to belong to the cave's main body of air, or of rock
    uint64_t floor; // as in a volume
} gr_batch;

static inline void gr_batch_set(gr_batch *batch, int at, gr_place spot) {
    batch->x[at] = (int32_t)spot.x;
    batch->y[at] = (int32_t)spot.y;
    batch->z[at] = (int32_t)spot.z;
}

// Repeats the last of `count` points up to a whole number of the widest vectors.
static inline void gr_batch_pad(gr_batch *batch, int count) {
    for (batch->count = count; batch->count % 16; batch->count++) {
        batch->x[batch->count] = batch->x[count - 1];
        batch->y[batch->count] = batch->y[count - 1];
        batch->z[batch->count] = batch->z[count - 1];
    }
}
