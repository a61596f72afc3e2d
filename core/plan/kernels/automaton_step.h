// The vector kernel that advances a cellular automaton by one step.
#pragma once

#include "base/kernel.h"
#include "spec/spec.h"

enum {
    GR_MOST_DECAY_PLANES = 8,
    GR_PLANE_PADDING = 8 // words that may be read and written on either side of a plane
};

// One step of the words from `first` up to `end`, which has a layer of other words on each side.
typedef struct gr_automaton_step {
    const gr_rule *rule;
    size_t row_words, layer_words, first, end;
    const uint64_t *alive, *pinned;
    uint64_t *next_alive;
    // For rules of more than two states: how many steps each dying cell has left, one bit plane for each binary digit.
    // Updated in place.
    uint64_t *decay[GR_MOST_DECAY_PLANES];
    int decay_planes;
    uint64_t *sums[3][4]; // scratch: four padded planes of one layer, for each of three layers
} gr_automaton_step;

typedef void gr_step_automaton_fn(const gr_automaton_step *step);
GR_DECLARE_KERNEL(gr_step_automaton_fn, gr_step_automaton);
