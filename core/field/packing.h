// A chunk's samples in a byte each, for keeping.
#pragma once

#include "field/volume.h"

enum {
    GR_PACKED_STEPS = 60,                              // what a distance of one cell is stored as
    GR_PACKED_BYTES = GR_SIDE * GR_SIDE * GR_SIDE + 4, // a lookup reads whole words
};

// Air stays air, and rock rock.
static inline void gr_pack_samples(const float *restrict samples, int8_t *restrict packed) {
    for (int at = 0; at < GR_SIDE * GR_SIDE * GR_SIDE; at++)
        packed[at] = (int8_t)((int)(samples[at] * GR_PACKED_STEPS) + (samples[at] > 0));
}
