// Random directions and sizes, drawn from a key.
#pragma once

#include "base/hash.h"
#include "base/vec.h"

// An even draw from the level disc of radius 1.
static inline gr_vec3 gr_random_in_disc(uint64_t key) {
    for (uint64_t attempt = 0;; attempt++) {
        const uint64_t bits = gr_hash(key, attempt);
        const gr_vec3 point = {(double)(bits >> 32) * 0x1p-31 - 1, 0, (double)(uint32_t)bits * 0x1p-31 - 1};
        if (gr_dot(point, point) <= 1)
            return point;
    }
}

static inline gr_vec3 gr_random_bearing(uint64_t key) {
    return gr_normalize(gr_random_in_disc(key));
}

// From -1 to 1 on each axis.
static inline gr_vec3 gr_random_in_cube(uint64_t key) {
    return (gr_vec3){gr_random_between(key, 0, -1, 1), gr_random_between(key, 1, -1, 1),
                     gr_random_between(key, 2, -1, 1)};
}

// A size between two limits: many small and few large, as broken and grown things are.
static inline double gr_random_size(uint64_t key, uint64_t index, double least, double most) {
    const double share = gr_random(key, index);
    return gr_lerp(least, most, share * share * share);
}

// A whole number whose mean is `mean`.
static inline uint32_t gr_random_count(uint64_t key, uint64_t index, double mean) {
    return (uint32_t)(mean + gr_random(key, index));
}
