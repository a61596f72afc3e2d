// A* over a map's nodes.
#pragma once

#include "nav/paths/guide.h"

typedef struct gr_nav_search {
    gr_nav_map *map;
    const gr_nav_guide *guide; // NULL for the straight distance, which gives the shortest way but looks at more
    gr_nav_place from, to;
    gr_heap open;   // there is no way if this is empty
    bool found;     // the way is then in the nodes' parents
    double nearest; // the least estimate of any node that has been expanded
} gr_nav_search;

// Forgets any earlier search of the map.
grotto_status gr_search_start(gr_nav_search *search, gr_nav_map *map, const gr_nav_guide *guide, gr_nav_place from,
                              gr_nav_place to);
// Takes one node from `open`, which must not be empty.
grotto_status gr_search_advance(gr_nav_search *search);
