// What a form's `build` draws with. All points are in the frame. It lays the floor, then the walks, then calls
// gr_bank_walks, and may raise the vault and add parts at any time.
//
// A floor that is nowhere steeper than gr_walkable_slope has no traps, unless parts wall a piece of it in.
#pragma once

#include "base/hash.h"
#include "base/trig.h"
#include "plan/forms/forms.h"
#include "plan/noise.h"
#include "plan/water/waters.h"

typedef struct gr_port {
    gr_vec3 at;     // on the floor, where the passage ends
    uint32_t entry; // in the frame's
    gr_station size;
    const gr_section *section;
    bool has_walk;
} gr_port;

// A walk that has been laid: the middle of its floor at each station.
typedef struct gr_walk {
    const gr_vec3 *points;
    uint32_t count;
    double fill;
    uint32_t passage; // in the network
} gr_walk;

struct gr_form_builder {
    gr_network *network; // it has the chambers, and no passages but this landform's walks
    const gr_clearances *clearances;
    gr_landform *landform;
    const gr_frame *frame;
    uint32_t chamber; // in the network
    gr_vec3 bedding;  // the upward normal of the beds
    double joints;    // the bearing of the second set of joints; that of the first is 0
    GR_LIST(gr_port) ports;
    GR_LIST(gr_walk) walks;
    GR_LIST(gr_part) parts;
    GR_LIST(gr_cladding) claddings;
    GR_LIST(gr_pool) pools;
    float *heights; // the floor map while it is being made: the Y of each cell
    bool failed;    // memory ran out; every function here may still be called
};

static inline gr_vec3 gr_turn_into_frame(const gr_frame *frame, gr_vec3 vector) {
    return (gr_vec3){gr_dot(vector, frame->along), vector.y, gr_dot(vector, frame->across)};
}

static inline gr_vec3 gr_turn_out_of_frame(const gr_frame *frame, gr_vec3 vector) {
    return gr_raised(gr_add(gr_scale(frame->along, vector.x), gr_scale(frame->across, vector.z)), vector.y);
}

static inline gr_vec3 gr_into_frame(const gr_frame *frame, gr_vec3 point) {
    return gr_turn_into_frame(frame, gr_sub(point, gr_flat(frame->middle)));
}

static inline gr_vec3 gr_out_of_frame(const gr_frame *frame, gr_vec3 point) {
    return gr_add(gr_turn_out_of_frame(frame, point), gr_flat(frame->middle));
}

static inline gr_vec3 gr_from_anchor(const gr_form_builder *builder, gr_vec3 point) {
    return gr_sub(gr_out_of_frame(builder->frame, point), builder->landform->anchor);
}

static inline gr_vec3 gr_polar(double out, double bearing, double y) {
    return (gr_vec3){out * gr_cos(bearing), y, out * gr_sin(bearing)};
}

static inline gr_vec3 gr_spawn_of(const gr_frame *frame) {
    return (gr_vec3){0, frame->floor, 0};
}

// Rise over run: the steepest that a floor may be, and what a ramp is designed for, which leaves some for its bends.
static inline double gr_walkable_slope(const gr_clearances *clearances) {
    return 1.2 * clearances->grade;
}

static inline double gr_ramp_slope(const gr_clearances *clearances) {
    return 0.7 * clearances->grade;
}

// The level run at each end of a walk.
static inline double gr_walk_landing(const gr_clearances *clearances) {
    return clearances->lane + 0.3 * clearances->spacing;
}

// The length of a walk that climbs this far.
static inline double gr_ramp_run(const gr_clearances *clearances, double rise) {
    return rise / gr_ramp_slope(clearances) + 2 * gr_walk_landing(clearances);
}

// The entry that a point of the world, on the landform's side, belongs to.
uint32_t gr_entry_at(const gr_frame *frame, gr_vec3 point);

// ---- floor.c

// `height` gives the Y at a point whose own Y is 0. It is kept above the frame's bottom.
void gr_lay_floor(gr_form_builder *builder, double (*height)(const void *context, gr_vec3 point), const void *context);
// The point on the floor as it is now, above or below this one.
gr_vec3 gr_on_floor(const gr_form_builder *builder, gr_vec3 point);
// Cuts and fills the floor to meet the walks, with banks of this rise over run.
void gr_bank_walks(gr_form_builder *builder, double slope);
// The point in the frame of a cell of the floor map.
gr_vec3 gr_floor_cell(const gr_form_builder *builder, uint32_t x, uint32_t z);

// ---- pools.c

// Its basins and patches are in the frame, and are copied. Its key and its box are filled in.
void gr_add_pool(gr_form_builder *builder, const gr_pool *in_frame);

// ---- rubble.c

// Raises the floor in every hollow and slot among the fallen blocks that the agent could not climb out of. All of the
// floor within `open` of the middle must be clear of the walls.
void gr_fill_with_rubble(gr_form_builder *builder, double open);

// ---- walks.c

typedef struct gr_walk_def {
    // It passes through the first and the last, and rounds off the others, whose Y is ignored. It must start at the
    // spawn or on a level part of an earlier walk, and keep a headroom and a slab from any other that it crosses.
    const gr_vec3 *points;
    uint32_t count;
    bool follows_floor;             // as far as the grade allows; otherwise it climbs evenly
    double fill;                    // the floor is banked up to it wherever it is less than this far below
    double landing;                 // a longer level run at its ends than gr_walk_landing
    double half_width, half_height; // of the air round it; at least a corridor's
    const gr_port *port;            // at its end, if any
} gr_walk_def;

gr_walk gr_lay_walk(gr_form_builder *builder, gr_walk_def def);
// Leads a walk over the floor from the spawn to each port of the entry. `meander` is in metres to either side.
void gr_walk_to_ports(gr_form_builder *builder, uint32_t entry, double meander);
// Leads a level tunnel to each port of the entry, from the nearest of these points, which are on earlier walks.
void gr_tunnel_to_ports(gr_form_builder *builder, uint32_t entry, const gr_vec3 *points, uint32_t count);
// The distance on the map to the middle of the nearest walk that is within `height` above or below the point.
double gr_distance_to_walks(const gr_form_builder *builder, gr_vec3 point, double height);

// ---- parts.c

// The chamber that the automata shape, as they would a hall whose floor has its middle at `foot`. With `narrowing` it
// is that much less wide than it is long in X. Every form needs one.
void gr_raise_vault(gr_form_builder *builder, gr_vec3 foot, double span, double height, double narrowing);
// Cuts the vault off at the plane through this point. Call it before gr_raise_vault.
void gr_lay_lid(gr_form_builder *builder, gr_vec3 point, gr_vec3 normal);

typedef struct gr_spindle_def {
    gr_vec3 from, to;
    double radii[3]; // at `from`, half way, and at `to`
    double flatness; // its width over its height, from 0.3 to 3; 1 if left out
} gr_spindle_def;

void gr_add_spindle(gr_form_builder *builder, gr_part_role role, gr_spindle_def def);
// A column that stands from floor to roof.
void gr_add_pillar(gr_form_builder *builder, gr_spindle_def def);

typedef struct gr_block_def {
    gr_vec3 centre, half;
    gr_vec3 up;     // the normal of its top; upright if left out
    double bearing; // of its X axis
    double skew;    // degrees by which its corners are not square
    double taper;   // how far its long sides lean in for each metre up
    double chips;   // how much of its corners is broken off, from 0 to 1
    uint64_t key;
} gr_block_def;

void gr_add_block(gr_form_builder *builder, gr_part_role role, gr_block_def def);
// The faces of such a block, round its centre. The first six are its ends, its bottom and top, and its sides.
void gr_lay_faces(const gr_block_def *def, gr_face faces[GR_BLOCK_FACES]);
// Adds a block whose faces are in that order. Their normals are in the world, and their origin in the frame.
void gr_add_faces(gr_form_builder *builder, gr_part_role role, gr_vec3 origin, const gr_face faces[GR_BLOCK_FACES]);
// Takes one in the frame, and returns it as it is kept.
gr_cladding gr_add_cladding(gr_form_builder *builder, gr_cladding in_frame);
// Notes the landform's `pour`, and its `debris`.
void gr_mark_pour(gr_form_builder *builder, gr_vec3 point);
void gr_mark_debris(gr_form_builder *builder, gr_vec3 summit, double radius);

// ---- slabs.c

typedef struct gr_slab_def {
    gr_vec3 top;  // the middle of its upper face
    gr_vec3 size; // its length, thickness and width
    gr_vec3 up;
    uint64_t key;
} gr_slab_def;

// A slab that lies tilted on the floor at this point.
gr_slab_def gr_slab_at(const gr_form_builder *builder, gr_vec3 point, double length, uint64_t key);
void gr_add_slab(gr_form_builder *builder, gr_slab_def def);
// The longest that keeps out of the walks within `height` above or below the point.
double gr_longest_slab(const gr_form_builder *builder, gr_vec3 point, double height);
// Adds a slab on the floor, unless it would leave the agent no way between it and a walk or another.
void gr_strew_slab(gr_form_builder *builder, gr_vec3 point, double length, uint64_t key);
