// Floor heights for a course that is already drawn on the map: no steeper than allowed, and over or under whatever it
// crosses. The heights that each station can reach are carried forwards as ranges, so a way is found if there is one.
#pragma once

#include "plan/passages/obstacles.h"

enum {
    GR_MOST_RANGES = 6
};

typedef struct gr_height_range {
    double low, high;
} gr_height_range;

// Closed ranges, lowest first.
typedef struct gr_ranges {
    gr_height_range items[GR_MOST_RANGES];
    int count;
} gr_ranges;

typedef struct gr_height_slot {
    gr_ranges free; // where the floor may be
    double rise;    // the most that it may differ from the last station's, less `fall`
    double fall;    // 0 but at the foot of a drop
    double wanted;
    gr_ranges reached;
    double height; // the answer
} gr_height_slot;

void gr_ranges_remove(gr_ranges *ranges, gr_barred barred);

// Returns `count` on success; otherwise the first station that cannot be reached.
uint32_t gr_solve_heights(gr_height_slot *slots, uint32_t count);
