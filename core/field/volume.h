// What the field stage hands to the mesh stage: one chunk's samples, and a way to ask about points between them.
#pragma once

#include "base/chunk_grid.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GR_HALO = 2,                      // samples run from -2 to 33 on each axis
    GR_SIDE = GR_CELLS + 2 * GR_HALO, // samples a side
    GR_BAND = 2,                      // samples are clamped to this many cells either side of the wall
};

// Neighbouring chunks hold the same bits where their volumes overlap.
typedef struct gr_volume {
    // In cells, roughly the distance to the wall. A sample is air only above 0. X runs fastest; see gr_sample_index.
    // Eight floats past the end may be read.
    float *samples;
    // One word for each row along X, at gr_row_index. Bit x + GR_HALO is set for air; those from GR_SIDE up are clear.
    uint64_t *air;
    // NULL, or in the same layout the samples around a walking floor. An edge between two of them is interpolated
    // whatever the `smoothness`, because facets would turn a ramp into stairs that the agent cannot climb.
    uint64_t *floor;
} gr_volume;

// A box of samples, from `low` to `high` inclusive. It may be empty.
typedef struct gr_sample_span {
    int low[3], high[3];
} gr_sample_span;

static inline size_t gr_row_index(int y, int z) {
    return (size_t)(z + GR_HALO) * GR_SIDE + (size_t)(y + GR_HALO);
}

static inline size_t gr_sample_index(int x, int y, int z) {
    return gr_row_index(y, z) * GR_SIDE + (size_t)(x + GR_HALO);
}

// Where the wall crosses the edge from sample `at` to the next along `axis`.
typedef struct gr_crossing {
    int8_t at[3];
    uint8_t axis;
    float share;     // of the way along the edge, 0 to 1
    float normal[3]; // unit length, into the air
} gr_crossing;

// Fills in `share` and `normal` from the field itself, for edges with one end in air and one in rock, both in the
// volume. Each answer depends on its edge's place in the world alone. False when memory runs out.
typedef struct gr_probe {
    bool (*find_crossings)(void *context, gr_crossing *crossings, size_t count);
    void *context;
} gr_probe;
