// The floors in a window of the grid, as Recast's compact heightfield has them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define GR_NO_SPAN UINT32_MAX

enum {
    GR_FOREIGN_REGION = 0x8000, // set in the regions that other tiles hold
    GR_MOST_SPANS = 62,         // in one column
};

// What `walkable` holds until the spans are eroded.
typedef enum gr_span_kind {
    GR_SPAN_BLOCKED, // by a prop
    GR_SPAN_GENTLE,
    GR_SPAN_KERB,
    // The agent cannot stand on these three, but the round ends of its capsule can pass over them.
    GR_SPAN_LEDGE, // the foot or the top of one, with no column on its face
    GR_SPAN_STEEP,
    GR_SPAN_LOW,
} gr_span_kind;

// A floor with nearly the agent's headroom above it. Its place is counted from the window's low corner.
typedef struct gr_span {
    uint16_t x, y, z;
    uint16_t region;    // 0 where the agent's centre cannot be
    uint32_t beside[4]; // the span that a step towards -X, +Z, +X and -Z reaches, or GR_NO_SPAN
} gr_span;

typedef struct gr_heightfield {
    int32_t width, depth; // columns along X and Z
    uint32_t *first;      // for each column, with X running fastest, and one more: its lowest span
    gr_span *spans;
    int32_t *ceilings; // for each span
    uint8_t *walkable; // for each span: 1 or 0, once they are eroded
    uint32_t span_count;
    uint16_t region_count; // the tile's own are numbered from 1 up to this
} gr_heightfield;
