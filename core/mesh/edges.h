// Gives each crossed edge a number when it is first met, so that cells that share it share a vertex. Cells must come in
// the order of the samples: only a window of recent edges is remembered.
#pragma once

#include "base/error.h"
#include "mesh/cells.h"

enum {
    GR_RECENT_EDGES = 1 << 13, // the window: more keys than lie between a cell's first edge and its last
    GR_EDGE_NUMBER_BITS = 24,
    GR_NO_EDGE = 3, // as a key's axis: the vertex is not on an edge
};

// An edge's key is four times its lower sample's index, plus its axis.
typedef struct gr_edge_numbers {
    uint32_t count;
    uint32_t *keys;   // by number
    uint32_t *recent; // by the key's low bits: the number, under a tag of the key's other bits + 1
} gr_edge_numbers;

static inline grotto_status gr_begin_numbering(size_t most, const gr_job *job, gr_edge_numbers *numbers) {
    *numbers = (gr_edge_numbers){.keys = GR_ALLOC(job->scratch, uint32_t, most + 1),
                                 .recent = GR_ZEROED(job->scratch, uint32_t, GR_RECENT_EDGES)};
    return numbers->keys && numbers->recent ? GROTTO_OK : gr_no_memory(job->error);
}

// The key of an edge of the cell whose lowest sample has this index.
static inline uint32_t gr_edge_key(size_t sample, int edge) {
    enum {
        X = 4,
        Y = X * GR_SIDE,
        Z = Y * GR_SIDE
    };
    static const uint32_t offsets[GR_EDGES] = {0, Y, Z, Y + Z, 1, 1 + Z, 1 + X, 1 + Z + X, 2, 2 + X, 2 + Y, 2 + X + Y};
    return 4 * (uint32_t)sample + offsets[edge];
}

static inline uint32_t gr_edge_tag(uint32_t key) {
    return (key / GR_RECENT_EDGES + 1) << GR_EDGE_NUMBER_BITS;
}

// These two are for a caller that knows which edges are new, and counts them itself.
static inline void gr_set_edge_number(gr_edge_numbers *numbers, uint32_t key, uint32_t number) {
    numbers->recent[key % GR_RECENT_EDGES] = number | gr_edge_tag(key);
    numbers->keys[number] = key;
}

static inline uint32_t gr_known_edge_number(const gr_edge_numbers *numbers, uint32_t key) {
    return numbers->recent[key % GR_RECENT_EDGES] & ((1U << GR_EDGE_NUMBER_BITS) - 1);
}

// Free of branches, since whether an edge is new cannot be predicted.
static inline uint32_t gr_number_edge(gr_edge_numbers *numbers, uint32_t key) {
    uint32_t *slot = &numbers->recent[key % GR_RECENT_EDGES];
    const uint32_t tag = gr_edge_tag(key), known = *slot ^ tag;
    const uint32_t count = numbers->count, number = known < count ? known : count;
    *slot = number | tag;
    numbers->keys[count] = key;
    numbers->count = count + (known >= count);
    return number;
}

static inline void gr_sample_place(size_t sample, int at[3]) {
    const uint32_t row = (uint32_t)sample / GR_SIDE;
    at[0] = (int)((uint32_t)sample % GR_SIDE) - GR_HALO;
    at[1] = (int)(row % GR_SIDE) - GR_HALO;
    at[2] = (int)(row / GR_SIDE) - GR_HALO;
}
