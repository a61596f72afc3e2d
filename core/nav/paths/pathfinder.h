// One path, from its two points to its line. It can stop between any two chunks, and go on later.
#pragma once

#include "nav/paths/corridor.h"
#include "nav/paths/flood.h"
#include "nav/paths/search.h"

typedef enum gr_path_phase {
    GR_PATH_LOCATING,
    GR_PATH_GUIDING,
    GR_PATH_SEARCHING,
    GR_PATH_DONE,
} gr_path_phase;

// The caller sets the first four members, and zeroes the rest. It must not be moved afterwards.
typedef struct gr_pathfinder {
    const gr_plan *plan;
    gr_vec3 from, to;
    gr_nav_map map;
    gr_path_phase phase;
    gr_nav_guide guide;
    gr_nav_search search;
    // From the goal, while the search gets no nearer. It shows that a goal is shut in without going over all the rest.
    gr_nav_flood flood;
    bool joined;              // the flood has met the search, so there is a way
    uint32_t fruitless_tiles; // that the search has taken since it last got nearer, less those that the flood has
    gr_polyline line;         // when it is done; empty if there is no way
} gr_pathfinder;

// Goes on until it is done, or has looked into `chunks` more tiles or sectors.
grotto_status gr_find_path(gr_pathfinder *finder, size_t chunks);
