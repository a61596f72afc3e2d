// A few dozen boxes in 16 bits, so that eight can be tested at once. It lets through all that meet another box, and a
// few that nearly do.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

#include <stdint.h>
#include <string.h>

enum {
    GR_SIEVE_GROUP = 8,
    GR_SIEVE_SIDES = 6,
};

typedef struct gr_box_sieve {
    gr_vec3 origin;
    int16_t (*groups)[GR_SIEVE_SIDES][GR_SIEVE_GROUP]; // the lowest corners, and the highest negated
} gr_box_sieve;

// What each side of a box that meets this one is at most.
typedef struct gr_sieve_box {
    int16_t limits[GR_SIEVE_SIDES];
} gr_sieve_box;

// In sixteenths of a metre. It never falls as the offset rises, so boxes that meet still do.
static inline int16_t gr_sieve_steps(double offset) {
    return (int16_t)gr_clamp(16 * offset, -30000, 30000);
}

static inline gr_sieve_box gr_sieve_box_of(const gr_box_sieve *sieve, gr_box box) {
    gr_sieve_box made;
    for (int axis = 0; axis < 3; axis++) {
        made.limits[axis] = gr_sieve_steps(gr_axis(gr_sub(box.max, sieve->origin), axis));
        made.limits[3 + axis] = gr_sieve_steps(gr_axis(gr_sub(sieve->origin, box.min), axis));
    }
    return made;
}

// Its boxes meet nothing until they are set. False when memory runs out.
static inline bool gr_sieve_create(gr_vec3 origin, uint32_t count, gr_arena *arena, gr_box_sieve *sieve) {
    const size_t groups = count / GR_SIEVE_GROUP + 1;
    *sieve = (gr_box_sieve){origin, gr_arena_alloc(arena, groups, sizeof *sieve->groups)};
    if (sieve->groups)
        memset(sieve->groups, INT8_MAX, groups * sizeof *sieve->groups);
    return sieve->groups;
}

static inline void gr_sieve_set(gr_box_sieve *sieve, uint32_t number, gr_box box) {
    const gr_sieve_box sides = gr_sieve_box_of(sieve, (gr_box){box.max, box.min});
    for (int side = 0; side < GR_SIEVE_SIDES; side++)
        sieve->groups[number / GR_SIEVE_GROUP][side][number % GR_SIEVE_GROUP] = sides.limits[side];
}

// A byte for each box of the group that starts at `first`: 1 if it is let through, or else 0.
static inline uint64_t gr_sift(const gr_box_sieve *sieve, uint32_t first, const gr_sieve_box *box) {
    typedef int16_t shorts __attribute__((vector_size(2 * GR_SIEVE_GROUP)));
    typedef int8_t bytes __attribute__((vector_size(GR_SIEVE_GROUP)));
    shorts apart = {0}, sides;
#pragma GCC unroll 6
    for (int side = 0; side < GR_SIEVE_SIDES; side++) {
        memcpy(&sides, sieve->groups[first / GR_SIEVE_GROUP][side], sizeof sides);
        apart |= sides > box->limits[side];
    }
    return ~(uint64_t) __builtin_convertvector(apart, bytes) & 0x0101010101010101U;
}
