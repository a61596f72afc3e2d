// A piece is a room made by hand. The cave leaves its box empty, and meets it at its doors.
#pragma once

#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    GR_MOST_DOORS = 32 // of one piece
};

typedef enum gr_door_side {
    GR_SIDE_POS_X,
    GR_SIDE_NEG_X,
    GR_SIDE_POS_Z,
    GR_SIDE_NEG_Z,
} gr_door_side;

// In the piece's own frame, before it is turned.
typedef struct gr_door_spec {
    const char *name; // unique in its piece
    gr_door_side side;
    double offset; // of its middle from the side's: along +Z on an X side, and along +X on a Z side
    double sill;   // above the bottom of the box
    double width, height;
} gr_door_spec;

typedef struct gr_piece_spec {
    bool enabled;
    gr_vec3 size;
    double turn; // degrees about Y, as a box's rotation; NaN if left to the seed
    const gr_door_spec *doors;
    uint32_t door_count;
} gr_piece_spec;
