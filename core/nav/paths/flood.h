// A breadth-first flood of a map's nodes. A map can have one.
#pragma once

#include "nav/paths/map.h"

typedef struct gr_nav_flood {
    gr_ids reached; // in order
    uint32_t done;  // how many of them have been taken
} gr_nav_flood;

grotto_status gr_nav_flood_add(gr_nav_map *map, gr_nav_flood *flood, uint32_t node);
// Adds the nodes that this one leads to; or, `backwards`, those that lead to it.
grotto_status gr_nav_flood_spread(gr_nav_map *map, gr_nav_flood *flood, uint32_t node, bool backwards);
