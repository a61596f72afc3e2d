// Routes a path over the coarse cells first: A* from the goal back to the start. Its distances then lead the search of
// the mesh, so that tiles are made along the route and not all over the cave. It is only advice. Where it is wrong, the
// search makes more tiles, and still finds any way that there is. Its cells are wider than the passages, so its
// distances are seldom too long, and a search that takes them as they are finds about the shortest way.
#pragma once

#include "base/heap.h"
#include "nav/paths/sectors.h"

typedef struct gr_nav_guide {
    const gr_plan *plan;
    const gr_nav_map *map;
    gr_vec3 from, to;
    double cell_size;
    double haste; // from 0, where the shortest way is sought, to 1 for ends so far apart that it would cost too much
    bool has_volumes, done;
    double length;  // of the route, or 0 if it has none
    double horizon; // with no haste, any route through a cell that is not settled is at least this long
    GR_LIST(gr_sector *) sectors;
    gr_key_map numbers; // one more than each sector's index
    gr_heap open;
} gr_nav_guide;

grotto_status gr_guide_start(gr_nav_guide *guide, const gr_plan *plan, const gr_nav_map *map, gr_vec3 from, gr_vec3 to);
// Settles one cell, or sets `done`.
grotto_status gr_guide_advance(gr_nav_guide *guide);
// These two are for when it is done.
bool gr_guide_has_reached(const gr_nav_guide *guide, gr_vec3 point);
// About how far the agent has to go from here.
double gr_guide_estimate(const gr_nav_guide *guide, gr_vec3 point);
