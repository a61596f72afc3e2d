// Union-find over the numbers below a count. A set is named by its least member.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

// NULL when memory runs out.
static inline uint32_t *gr_sets_create(gr_arena *arena, uint32_t count) {
    uint32_t *parents = GR_ALLOC(arena, uint32_t, count);
    for (uint32_t member = 0; parents && member < count; member++)
        parents[member] = member;
    return parents;
}

static inline uint32_t gr_set_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

// False if they were in one set already.
static inline bool gr_sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = gr_set_of(parents, a);
    b = gr_set_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
    return a != b;
}
