// Which triangle lies across each edge of a mesh.
#pragma once

#include "base/arena.h"
#include "base/kernel.h"

#include <stdbool.h>
#include <stdint.h>

// A half-edge is four times its triangle, plus the corner that it starts at. Triangles count from 1, so 0 is none.
typedef struct gr_half_edges {
    uint32_t *starts;    // where each starts. Slot 3 repeats slot 0, so starts[edge + 1] is where it ends
    uint32_t *opposites; // 0 at a border, and for the few pairs that a hash collision hid
} gr_half_edges;

// False when memory runs out.
bool gr_pair_half_edges(gr_isa isa, const uint32_t *indices, uint32_t triangle_count, gr_arena *arena,
                        gr_half_edges *edges);

static inline uint32_t gr_previous_half_edge(uint32_t edge) {
    static const uint32_t steps[4] = {2, UINT32_MAX, UINT32_MAX};
    return edge + steps[edge % 4];
}
