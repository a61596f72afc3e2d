// Finding, in their order, which of some thousands of boxes come near another.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    GR_SLABS = 36 // across each axis. The first and the last take in all that is beyond them
};

// For each slab, a bit for each box that starts by the slab's end, and for each that ends after its start. A search
// then needs six such rows. All zeros stands for no index, which finds them all.
typedef struct gr_slab_index {
    uint64_t *rows;
    size_t words; // in a row
    gr_vec3 corner, per_slab;
} gr_slab_index;

// Boxes that may be members of larger items.
typedef struct gr_box_array {
    const gr_box *first;
    size_t stride; // bytes
    uint32_t count;
} gr_box_array;

// The slabs divide `extent`. False when memory runs out.
bool gr_index_by_slabs(gr_box_array boxes, gr_box extent, gr_arena *arena, gr_slab_index *index);
// Adds the boxes from `first` on. False if the index has no room for them, and must be made again.
bool gr_index_more_by_slabs(gr_box_array boxes, uint32_t first, const gr_slab_index *index);

typedef struct gr_near_boxes {
    const uint64_t *rows[6];
    size_t words;
} gr_near_boxes;

// At least those that meet the box.
gr_near_boxes gr_boxes_near(const gr_slab_index *index, gr_box box);

// A bit for each of 64 of them.
static inline uint64_t gr_near_word(const gr_near_boxes *near, size_t word) {
    const uint64_t *const *rows = near->rows;
    return rows[0][word] & rows[1][word] & rows[2][word] & rows[3][word] & rows[4][word] & rows[5][word];
}

// The first of them that has at least this number. If there is none, a number past all the boxes.
static inline uint32_t gr_next_box(const gr_near_boxes *near, uint32_t first) {
    if (!near->words)
        return first;
    uint64_t bits = UINT64_MAX << first % 64;
    for (size_t word = first / 64; word < near->words; word++, bits = UINT64_MAX)
        if (bits &= gr_near_word(near, word))
            return (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
    return UINT32_MAX;
}
