// Collision tests between planned spaces. Each chamber, and each station of a passage, is approximated by a "slice":
// two upright cylinders on one axis, the core that is promised and the body that bounds all its air. The router asks at
// which heights a new slice may lie among those already there.
#pragma once

#include "plan/clearances.h"
#include "plan/index.h"

// An upright cylinder: its radius, and how far it goes below and above its slice's `at`.
typedef struct gr_cylinder {
    double radius, below, above;
} gr_cylinder;

// Spaces in different zones are not joined by the graph, or only through a gate. A guarded zone has a gate to keep, so
// it may touch no other.
typedef struct gr_zone {
    uint32_t id;
    bool guarded;
} gr_zone;

static inline bool gr_is_guarded_from(gr_zone a, gr_zone b) {
    return a.id != b.id && (a.guarded || b.guarded);
}

typedef struct gr_slice {
    gr_vec3 at; // on the floor if it is walked, otherwise at the centre
    // Of air that an event adds to a passage: one more than the number of its station's own slice; otherwise 0. It is
    // above that passage's floor, unless it `has_own_floor`.
    uint32_t opens_from;
    bool has_own_floor : 1;
    bool walked : 1;
    bool sheltered : 1;    // inside the node at one of its ends, so it need not keep apart from others
    bool keeps_off : 1;    // even a passage with no other way must leave it alone, unless they share a junction
    bool solid : 1;        // a landform's: not even its own passages may put their cores in its core
    gr_cylinder core;      // the air that is promised; if walked, `below` is the rock that is promised under it
    gr_cylinder body;      // all the air that it may make
    uint64_t junctions[2]; // keys of the nodes that it is meant to merge with, or 0
    gr_zone zone;
    const char *from, *to;        // its owner, for messages; `to` is NULL for a chamber
    const struct gr_piece *piece; // if it is one
} gr_slice;

typedef struct gr_obstacles {
    GR_LIST(gr_slice) slices;
    gr_index index;
} gr_obstacles;

// It may move the slices that are there.
bool gr_obstacles_add(gr_obstacles *obstacles, gr_arena *arena, const gr_slice *slice);
gr_box gr_slice_box(const gr_slice *slice);

// Forbidden heights: all strictly between `low` and `high`, but for `except`, at which two corridors meet level. That
// is NaN if there is none.
typedef struct gr_barred {
    double low, high, except;
} gr_barred;

// The heights at which `slice` would break a promise of `other`, or its own. With `keep_apart` it must also leave rock
// between itself and whatever it is not meant to join. False if there are none.
bool gr_barred_heights(const gr_clearances *clearances, const gr_slice *slice, const gr_slice *other, bool keep_apart,
                       gr_barred *barred);
bool gr_slices_clash(const gr_clearances *clearances, const gr_slice *slice, const gr_slice *other, bool keep_apart);
