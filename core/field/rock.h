// What the rock of one cave is like: the patterns that roughen its walls and colour them.
#pragma once

#include "field/spot.h"
#include "spec/spec.h"

enum {
    GR_PHASE_BITS = 20
};

// A coordinate of a pattern, as a linear function of a spot. It wraps: the top 12 bits number the pattern's cells, and
// the rest are the place within one. So a pattern repeats after 4,096 cells, which is kilometres.
typedef struct gr_phase {
    uint32_t x, y, z, offset;
} gr_phase;

typedef struct gr_rock {
    gr_phase swell[3];    // the broad bulges of the walls, which also bend the other patterns
    gr_phase scallops[3]; // the dishes that running water dissolves
    gr_phase beds;
    gr_phase joints[2]; // the two sets of upright cracks that cut each bed into blocks
    gr_phase stains[3]; // streaks down the walls
    uint32_t key;
    // Shares of a space's relief.
    float swell_share, scallop_share, ledge_share, block_share;
    float fine_share;    // the most that the last three come to together
    float parting_width; // how much of a bed's thickness a ledge takes to step in or out
    float mounds;        // metres that sediment heaps up on floors, away from the paths
} gr_rock;

gr_rock gr_rock_of(const gr_spec *spec);
