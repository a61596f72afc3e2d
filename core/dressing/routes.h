// What props near a chunk must heed in the plan: the corridors that stay clear for walking or crawling, the
// entrances, and heaps of debris.
#pragma once

#include "base/list.h"
#include "dressing/dressing.h"

// A piece of corridor: within `radius` of a line on the map, and between its box's bottom and top.
typedef struct gr_corridor {
    gr_box box;
    gr_vec3 from, to;
    double radius;
} gr_corridor;

// A landform's cone or hill of fallen rock.
typedef struct gr_debris {
    gr_vec3 summit;
    double radius, bottom, top; // the last two are the Ys of its room
} gr_debris;

typedef struct gr_routes {
    GR_LIST(gr_corridor) corridors;
    GR_LIST(gr_chamber) entrances;
    GR_LIST(gr_debris) debris;
} gr_routes;

// The lists live in the job's scratch arena.
grotto_status gr_gather_routes(const gr_dressing *dressing, int32_t lod, gr_box box, const gr_job *job,
                               gr_routes *routes);

// The top of the highest corridor that an upright cylinder enters; minus infinity if it enters none.
double gr_corridor_top(const gr_routes *routes, gr_vec3 foot, double radius, double height);

// 1 on or over the summit of some debris, falling to 0 a little past its foot.
double gr_debris_at(const gr_routes *routes, gr_vec3 point);

// How much light and fresh air comes from an entrance: 1 in its chamber, falling to 0 some way in.
double gr_daylight(const gr_routes *routes, gr_vec3 point);
