// A piece: a room that the game makes by hand, which the cave meets at its doors. Lengths are in metres.
#pragma once

#include "base/vec.h"

#include <stdint.h>

enum {
    GR_MAX_PIECES = 1024,
    GR_MAX_DOORS = 32, // of one piece
};

typedef enum gr_side {
    GR_PLUS_X,
    GR_MINUS_X,
    GR_PLUS_Z,
    GR_MINUS_Z,
} gr_side;

typedef struct gr_door_spec {
    const char *name;
    gr_side side;
    double offset; // of its middle from the side's, along the piece's own X or Z
    double sill;   // above the bottom of the box
    double width, height;
} gr_door_spec;

typedef struct gr_piece_spec {
    gr_vec3 size;
    double turn; // degrees about Y, anticlockwise from above; NaN if it is left to the seed
    const gr_door_spec *doors;
    uint32_t door_count; // 0 if the POI is not a piece
} gr_piece_spec;

// These two are in the piece's own axes, from its centre.
static inline gr_vec3 gr_side_normal(gr_side side) {
    return (gr_vec3){(side == GR_PLUS_X) - (side == GR_MINUS_X), 0, (side == GR_PLUS_Z) - (side == GR_MINUS_Z)};
}

static inline gr_vec3 gr_sill_middle(const gr_piece_spec *piece, const gr_door_spec *door) {
    const gr_vec3 out = gr_side_normal(door->side);
    return (gr_vec3){out.x != 0 ? out.x * piece->size.x / 2 : door->offset, door->sill - piece->size.y / 2,
                     out.z != 0 ? out.z * piece->size.z / 2 : door->offset};
}

// The door's index, or `door_count` if none has that name.
uint32_t gr_find_door(const gr_piece_spec *piece, const char *name);

typedef struct gr_spec gr_spec;

uint32_t gr_count_pieces(const gr_spec *spec);
// The least door that the agent walks through on a mesh of the spec's voxels.
double gr_least_door_width(const gr_spec *spec);
double gr_least_door_height(const gr_spec *spec);

static inline bool gr_door_is_walkable(const gr_spec *spec, const gr_door_spec *door) {
    return door->width >= gr_least_door_width(spec) && door->height >= gr_least_door_height(spec);
}
