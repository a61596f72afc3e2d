// Life-like cellular automata on one bit a cell.
#pragma once

#include "base/job.h"
#include "spec/spec.h"

// A box of cells. Each plane holds one bit a cell: X runs along a row's words, then come Z and Y.
typedef struct gr_cells {
    uint32_t size[3];
    size_t row_words, layer_words, words;
    uint64_t *rock;
    // Cells that no rule changes. They must include the faces of the box, and the spare bits that end each row.
    uint64_t *pinned;
} gr_cells;

// All rock, and all pinned. Every size must be at least 3. False when memory runs out.
bool gr_cells_create(gr_cells *cells, const uint32_t size[3], gr_arena *arena);

static inline size_t gr_cell_word(const gr_cells *cells, uint32_t x, uint32_t y, uint32_t z) {
    return y * cells->layer_words + z * cells->row_words + x / 64;
}

static inline bool gr_cell_is_rock(const gr_cells *cells, uint32_t x, uint32_t y, uint32_t z) {
    return cells->rock[gr_cell_word(cells, x, y, z)] >> x % 64 & 1;
}

static inline void gr_cell_set(gr_cells *cells, uint32_t x, uint32_t y, uint32_t z, bool rock, bool pinned) {
    const size_t word = gr_cell_word(cells, x, y, z);
    const uint64_t others = ~(UINT64_C(1) << x % 64);
    cells->rock[word] = (cells->rock[word] & others) | (uint64_t)rock << x % 64;
    cells->pinned[word] = (cells->pinned[word] & others) | (uint64_t)pinned << x % 64;
}

// Runs all the rule's steps. A two-dimensional rule runs on layer `plan_layer`, which is then copied to the others.
grotto_status gr_cells_run(gr_cells *cells, const gr_rule *rule, uint32_t plan_layer, const gr_job *job);
