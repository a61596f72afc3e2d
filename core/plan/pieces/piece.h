// A piece as it stands in the cave, and the plain room that stands in for it.
//
// The field has a "stand-in": a room a little smaller than the box, with ramps to its doors. Round it is a "casing" of
// rock that nothing opens but a "throat" at each door in use. A throat runs out to a "porch", where a passage ends. The
// mesh is then cut at the doors, and the shell keeps what is outside.
#pragma once

#include "plan/plan.h"

// In voxels.
#define GR_CASING 2.5
#define GR_STAND_IN_INSET 1.0 // of its walls, so that the plane of a door cuts nothing but the throat
#define GR_THROAT_DEPTH 2.0   // how far a throat runs into the box
#define GR_THROAT_SPARE 0.5   // round a door's sides and top, since a mesh bevels corners

struct gr_door {
    const gr_door_spec *spec;
    const gr_piece *piece;
    uint64_t key;     // of the node at its porch
    gr_vec3 sill;     // the middle of it
    gr_vec3 outwards; // level, and of unit length
    // These are set once all passages are routed.
    bool used;
    bool has_ramp;   // up to it from the stand-in's floor
    bool has_ladder; // a lower door is so near that paths may have to climb to this one
};

struct gr_piece {
    const gr_poi_spec *poi;
    gr_vec3 centre, half; // `half` is half its size
    double sine, cosine;  // of its turn
    double grade;         // of its ramps
    double landing;       // how far the floor stays level inside a door
    gr_door *doors;
    uint32_t door_count;
};

static inline double gr_casing(const gr_clearances *clearances) {
    return GR_CASING * clearances->voxel;
}

// How far a porch is from its door. The corridor's round end then just reaches the casing.
static inline double gr_porch_distance(const gr_clearances *clearances) {
    return gr_casing(clearances) + clearances->lane;
}

static inline gr_vec3 gr_porch(const gr_clearances *clearances, const gr_door *door) {
    return gr_add(door->sill, gr_scale(door->outwards, gr_porch_distance(clearances)));
}

// A direction in the piece's own axes, as it points in the world.
static inline gr_vec3 gr_piece_direction(const gr_piece *piece, gr_vec3 own) {
    return (gr_vec3){own.x * piece->cosine + own.z * piece->sine, own.y, own.z * piece->cosine - own.x * piece->sine};
}

static inline gr_vec3 gr_from_piece(const gr_piece *piece, gr_vec3 own) {
    return gr_add(piece->centre, gr_piece_direction(piece, own));
}

// A point in the piece's own axes, from its centre.
static inline gr_vec3 gr_to_piece(const gr_piece *piece, gr_vec3 point) {
    const gr_vec3 off = gr_sub(point, piece->centre);
    return (gr_vec3){off.x * piece->cosine - off.z * piece->sine, off.y, off.z * piece->cosine + off.x * piece->sine};
}

// A point from the middle of a door's sill: X across the door, Y up, and Z outwards.
static inline gr_vec3 gr_to_door(const gr_door *door, gr_vec3 point) {
    const gr_vec3 off = gr_sub(point, door->sill), out = door->outwards;
    return (gr_vec3){off.x * out.z - off.z * out.x, off.y, off.x * out.x + off.z * out.z};
}

static inline gr_vec3 gr_from_door(const gr_door *door, gr_vec3 own) {
    const gr_vec3 out = door->outwards;
    return gr_add(door->sill, (gr_vec3){own.x * out.z + own.z * out.x, own.y, own.z * out.z - own.x * out.x});
}

// How much the box would have to grow on every side to reach the point; negative inside.
static inline double gr_outside_piece(const gr_piece *piece, gr_vec3 point) {
    const gr_vec3 own = gr_to_piece(piece, point);
    return gr_max(gr_max(fabs(own.x) - piece->half.x, fabs(own.z) - piece->half.z), fabs(own.y) - piece->half.y);
}

// The same for a door's rectangle and a point from gr_to_door, whatever its Z.
static inline double gr_outside_door(const gr_door *door, gr_vec3 own) {
    return gr_max(fabs(own.x) - door->spec->width / 2, gr_max(-own.y, own.y - door->spec->height));
}

// The distance on the map from the box, grown by `margin` on every side, to the point; 0 inside.
double gr_flat_distance_to_piece(const gr_piece *piece, double margin, gr_vec3 point);
// The upright box round it, once it is grown by `margin`.
gr_box gr_piece_box(const gr_piece *piece, double margin);
// The first of the region's pieces that the point is within `margin` of, or NULL.
const gr_piece *gr_piece_at(const gr_region *region, gr_vec3 point, double margin);
// Whether the point is within `margin` of the throat of a door that is in use, outside the box.
bool gr_is_in_throat(const gr_clearances *clearances, const gr_piece *piece, gr_vec3 point, double margin);

// The Y of the stand-in's floor at this X and Z.
double gr_stand_in_floor(const gr_piece *piece, gr_vec3 point);
// Decides each door's `has_ramp` and `has_ladder`, once `used` is set.
void gr_lay_ramps(gr_piece *piece);
