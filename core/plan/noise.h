// Value noise from -1 to 1, with features about one unit across. It is scalar, because the plan samples few points.
#pragma once

#include "base/hash.h"
#include "base/vec.h"

// Smoothstep.
static inline double gr_ease(double share) {
    share = gr_clamp(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static inline double gr_noise1(uint64_t key, double at) {
    const double cell = floor(at);
    const uint64_t index = (uint64_t)(int64_t)cell;
    return 2 * gr_lerp(gr_random(key, index), gr_random(key, index + 1), gr_ease(at - cell)) - 1;
}

static inline double gr_noise2(uint64_t key, double x, double z) {
    const double cell = floor(z);
    const uint64_t row = (uint64_t)(int64_t)cell;
    return gr_lerp(gr_noise1(gr_hash(key, row), x), gr_noise1(gr_hash(key, row + 1), x), gr_ease(z - cell));
}
