// An extractor makes the two triangles of an edge at nearly the same time, so few edges wait for their other half at
// once. A hash table that keeps only the latest in each slot then finds nearly all, with no probing and no branch.
#include "encode/meshopt/half_edges.h"

#include "encode/kernels/kernels.h"

#include <string.h>

enum {
    FEWEST_SLOT_BITS = 8,
    MOST_SLOT_BITS = 17,
    BATCH = 512, // half-edges
};

static uint64_t ends_of(const uint32_t *starts, size_t edge) {
    uint64_t ends = 0;
    memcpy(&ends, starts + edge, sizeof ends);
    return ends;
}

static void list_starts(const uint32_t *indices, size_t triangles, uint32_t *starts) {
    typedef uint32_t four __attribute__((vector_size(16)));
    for (; triangles > 1; triangles--, indices += 3, starts += 4) {
        four corners;
        memcpy(&corners, indices, sizeof corners);
        corners = __builtin_shufflevector(corners, corners, 0, 1, 2, 0);
        memcpy(starts, &corners, sizeof corners);
    }
    memcpy(starts, (uint32_t[]){indices[0], indices[1], indices[2], indices[0]}, sizeof(four));
}

typedef struct pairing {
    gr_half_edges edges;
    uint32_t *latest; // by hash
} pairing;

static inline void pair(pairing table, size_t edge, uint32_t hash) {
    const uint64_t ends = ends_of(table.edges.starts, edge), reversed = ends << 32 | ends >> 32;
    uint32_t *slot = &table.latest[hash];
    const uint32_t opposite = *slot & -(uint32_t)(ends_of(table.edges.starts, *slot) == reversed);
    *slot = (uint32_t)edge;
    table.edges.opposites[edge] = opposite;
    table.edges.opposites[opposite] = (uint32_t)edge;
}

// Whether two triangles are a quad as the dual extractors split one, so that its diagonal needs no search.
static bool is_quad(const uint32_t *starts) {
    return starts[0] == starts[4] && starts[2] == starts[5];
}

bool gr_pair_half_edges(gr_isa isa, const uint32_t *indices, uint32_t triangle_count, gr_arena *arena,
                        gr_half_edges *edges) {
    int bits = FEWEST_SLOT_BITS;
    while (bits < MOST_SLOT_BITS && 1U << bits < 2 * triangle_count)
        bits++;
    const uint32_t end = 4 * (triangle_count + 1);
    uint32_t *const starts = GR_ALLOC(arena, uint32_t, end + 1), *const opposites = GR_ALLOC(arena, uint32_t, end);
    const gr_arena_mark mark = gr_arena_save(arena);
    uint32_t *const latest = GR_ZEROED(arena, uint32_t, (size_t)1 << bits);
    if (!starts || !opposites || !latest)
        return false;
    const pairing table = {{starts, opposites}, latest};
    memset(starts, 0xFF, 4 * sizeof *starts);
    for (size_t first = 4; first < end; first += BATCH) {
        const size_t count = end - first < BATCH ? end - first : BATCH;
        uint32_t hashes[BATCH];
        starts[first + count] = 0; // the end of the last slot, whose hash goes unused
        list_starts(indices + (first / 4 - 1) * 3, count / 4, starts + first);
        GR_PICK_WIDEST(isa, gr_hash_edges)(starts + first, count, bits, hashes);
        size_t at = 0;
        for (; at + 8 <= count && is_quad(starts + first + at); at += 8) {
            pair(table, first + at, hashes[at]);
            pair(table, first + at + 1, hashes[at + 1]);
            opposites[first + at + 2] = (uint32_t)(first + at + 4);
            opposites[first + at + 4] = (uint32_t)(first + at + 2);
            pair(table, first + at + 5, hashes[at + 5]);
            pair(table, first + at + 6, hashes[at + 6]);
        }
        for (; at < count; at += 4) {
#pragma GCC unroll 3
            for (size_t corner = 0; corner < 3; corner++)
                pair(table, first + at + corner, hashes[at + corner]);
        }
    }
    gr_arena_rewind(arena, mark);
    *edges = table.edges;
    return true;
}
