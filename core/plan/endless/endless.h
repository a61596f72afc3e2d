// An endless cave is planned a region at a time. Regions are the cells of a grid whose corners are jittered, so no
// border runs straight for long. Neighbours derive the portals on their shared side from that side alone, keep
// everything else inside their own outline, and never read each other's plans.
#pragma once

#include "plan/layout/layout.h"

typedef struct gr_region_key {
    int64_t x, z;
} gr_region_key;

// Where the spec's own POIs (the "home" network) meet the endless one: a home chamber that lies inside `region`, and
// which that region links to as if it were its own.
typedef struct gr_exit {
    gr_region_key region;
    gr_node node;
} gr_exit;

typedef struct gr_endless {
    const gr_setting *setting;
    const gr_obstacles *home;
    GR_LIST(gr_exit) exits;
} gr_endless;

// ---- tiling.c

// The side of the grid's cells, in metres.
double gr_region_side(const gr_clearances *clearances);
gr_outline gr_region_outline(const gr_setting *setting, gr_region_key key);
// The region's cell of the grid before jitter, which is what its volumes cover.
gr_box gr_region_square(const gr_setting *setting, gr_region_key key);
// Holds all the region's air.
gr_box gr_region_box(const gr_setting *setting, gr_region_key key);
// The keys, from `first` to `last`, of the regions whose boxes might overlap this one.
void gr_regions_near(const gr_setting *setting, gr_box box, gr_region_key *first, gr_region_key *last);

// ---- portals.c

// Appends the region's portals to `nodes`, and reserves the straight stub of passage inside each as an obstacle.
grotto_status gr_add_portals(gr_network *network, gr_region_key key, gr_nodes *nodes);

// ---- region.c

// Adds a seeded chamber somewhere in the outline, if there is room: the nearer to `near` the better, if that is given.
grotto_status gr_scatter_chamber(gr_network *network, const gr_outline *outline, const char *name, uint64_t key,
                                 const gr_vec3 *near, gr_nodes *nodes);
// Tries several layouts. If none can route the links that join the region, that is an error with `strict`; without it
// the last layout is kept, so that a chunk is always made. Either way `joined` tells whether the result is whole.
grotto_status gr_plan_region(const gr_endless *endless, gr_region_key key, bool strict, gr_arena *kept,
                             const gr_job *job, gr_region *region);

// ---- exits.c

// Leads each part of the designer's graph out to a chamber well inside a region.
grotto_status gr_add_exits(gr_network *home, gr_nodes *nodes, gr_endless *endless);
