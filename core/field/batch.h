// A batch: up to 64 places at which a kernel samples the field in one call, and what it finds there.
#pragma once

#include "base/place.h"
#include "field/volume.h"

enum {
    GR_WINDOW = GR_SIDE / GR_BRICK, // bricks along a side of a chunk's volume
    GR_WINDOW_BRICKS = GR_WINDOW * GR_WINDOW * GR_WINDOW,
};

typedef struct gr_batch {
    _Alignas(32) int32_t x[GR_BATCH], y[GR_BATCH], z[GR_BATCH]; // places
    float values[GR_BATCH];                                     // as gr_volume's samples
    int count;                                                  // a multiple of 8, or of 16 for AVX-512
    // One bit for each place.
    uint64_t air;
    uint64_t sure;  // known to belong to the cave's main body of air, or of rock
    uint64_t floor; // as gr_volume's floor
} gr_batch;

static inline void gr_batch_set(gr_batch *batch, int at, gr_place place) {
    batch->x[at] = (int32_t)place.x;
    batch->y[at] = (int32_t)place.y;
    batch->z[at] = (int32_t)place.z;
}

// Repeats the last of `count` points up to a whole number of the widest vectors.
static inline void gr_batch_pad(gr_batch *batch, int count) {
    for (batch->count = count; batch->count % 16; batch->count++) {
        batch->x[batch->count] = batch->x[count - 1];
        batch->y[batch->count] = batch->y[count - 1];
        batch->z[batch->count] = batch->z[count - 1];
    }
}
