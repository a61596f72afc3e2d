// A place is a position in integer steps of 1/256 of a level 0 cell, modulo 2^32. The difference of two nearby places
// is exact wherever they are, so the cave is as good far out as at the origin, and does not depend on which chunk asks.
#pragma once

#include "base/chunk_grid.h"

#include <stdint.h>

typedef struct gr_place {
    uint32_t x, y, z;
} gr_place;

// `step` is the size of a step in metres.
static inline uint32_t gr_steps(double coordinate, double step) {
    return (uint32_t)(int64_t)floor(coordinate / step + 0.5);
}

static inline gr_place gr_place_near(gr_vec3 point, double step) {
    return (gr_place){gr_steps(point.x, step), gr_steps(point.y, step), gr_steps(point.z, step)};
}

// Where gr_place_near puts a point, in metres.
static inline gr_vec3 gr_snapped(gr_vec3 point, double step) {
    return (gr_vec3){floor(point.x / step + 0.5) * step, floor(point.y / step + 0.5) * step,
                     floor(point.z / step + 0.5) * step};
}

// The place of a sample, given its index from the world's origin in cells of its level.
static inline gr_place gr_place_of_sample(int32_t x, int32_t y, int32_t z, int32_t lod) {
    const uint32_t cell = (uint32_t)GR_SUBCELLS << lod;
    return (gr_place){(uint32_t)x * cell, (uint32_t)y * cell, (uint32_t)z * cell};
}

enum {
    GR_BRICK = 4,  // samples a side. Brick N starts at sample 4 N - 2, so a chunk with its halo is whole bricks
    GR_BATCH = 64, // the points that a kernel takes at once: a brick's, or any others
};

// A brick's samples are numbered along X, then Z, then Y, so that the lanes of a vector are all at one height. This is
// how far the coordinate on an axis is shifted left in a sample's number.
static inline int gr_brick_shift(int axis) {
    return axis == 0 ? 0 : axis == 1 ? 4 : 2;
}

static inline int gr_coordinate_in_brick(int sample, int axis) {
    return sample >> gr_brick_shift(axis) & (GR_BRICK - 1);
}
