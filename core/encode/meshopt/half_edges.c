// An extractor makes the two triangles of an edge at nearly the same time, so few edges wait for their other half at
// once. A hash table that keeps only the latest in each slot then finds nearly all, with no probing and no branch.
#include "encode/meshopt/half_edges.h"

#include <string.h>

enum {
    FEWEST_SLOT_BITS = 8,
    MOST_SLOT_BITS = 17,
};

static uint64_t ends_of(const uint32_t *starts, uint32_t edge) {
    uint64_t ends = 0;
    memcpy(&ends, starts + edge, sizeof ends);
    return ends;
}

bool gr_pair_half_edges(const uint32_t *indices, uint32_t triangle_count, gr_arena *arena, gr_half_edges *edges) {
    int bits = FEWEST_SLOT_BITS;
    while (bits < MOST_SLOT_BITS && 1U << bits < 2 * triangle_count)
        bits++;
    const uint32_t end = 4 * (triangle_count + 1);
    uint32_t *const starts = GR_ALLOC(arena, uint32_t, end), *const opposites = GR_ALLOC(arena, uint32_t, end);
    const gr_arena_mark mark = gr_arena_save(arena);
    uint32_t *const latest = GR_ZEROED(arena, uint32_t, (size_t)1 << bits);
    if (!starts || !opposites || !latest)
        return false;
    memset(starts, 0xFF, 4 * sizeof *starts);
    for (uint32_t first = 4; first < end; first += 4, indices += 3) {
        memcpy(starts + first, indices, 3 * sizeof *starts);
        starts[first + 3] = indices[0];
    }
    for (uint32_t first = 4; first < end; first += 4) {
#pragma GCC unroll 3
        for (uint32_t edge = first; edge < first + 3; edge++) {
            const uint64_t ends = ends_of(starts, edge), reversed = ends << 32 | ends >> 32;
            uint32_t *slot = &latest[(ends < reversed ? ends : reversed) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits)];
            const uint32_t opposite = *slot & -(uint32_t)(ends_of(starts, *slot) == reversed);
            *slot = edge;
            opposites[edge] = opposite;
            opposites[opposite] = edge;
        }
    }
    gr_arena_rewind(arena, mark);
    *edges = (gr_half_edges){starts, opposites};
    return true;
}
