// What props near a chunk must heed in the plan: the corridors that stay clear for walking or crawling, the
// entrances, and landforms.
#pragma once

#include "base/list.h"
#include "dressing/dressing.h"
#include "dressing/sieve.h"
#include "plan/cladding.h"

// A piece of corridor: within `radius` of a line on the map, and between its box's bottom and top.
typedef struct gr_corridor {
    gr_box box;
    gr_vec3 from, to;
    double radius;
    double rise;   // from one end to the other
    bool is_water; // a stream or a pool, in which no prop stands
} gr_corridor;

// A landform's cylinder, and its cone or hill of fallen rock.
typedef struct gr_form_room {
    gr_vec3 middle, summit;
    double radius, bottom, top;
    double debris_radius; // 0 if it has none
    bool holds_water;
} gr_form_room;

typedef GR_LIST(gr_corridor) gr_corridors;

typedef struct gr_routes {
    gr_corridors corridors;
    gr_box_sieve sieve; // of their boxes
    GR_LIST(gr_chamber) entrances;
    GR_LIST(gr_form_room) landforms;
    GR_LIST(gr_cladding) claddings;
} gr_routes;

// The lists live in the job's scratch arena.
grotto_status gr_gather_routes(const gr_dressing *dressing, int32_t lod, gr_box box, const gr_job *job,
                               gr_routes *routes);

// The top of the highest corridor that an upright cylinder enters; minus infinity if it enters none.
double gr_corridor_top(const gr_routes *routes, gr_vec3 foot, double radius, double height);

// Whether a point is in a corridor that is not water.
bool gr_is_in_walk(const gr_corridors *corridors, gr_vec3 point);
// NULL if the point is in none.
const gr_form_room *gr_landform_at(const gr_routes *routes, gr_vec3 point);
bool gr_is_near_debris(const gr_routes *routes, gr_box box);
// 1 on or over the summit of some debris, falling to 0 a little past its foot.
double gr_debris_at(const gr_routes *routes, gr_vec3 point);

// How much light and fresh air comes from an entrance: 1 in its chamber, falling to 0 some way in.
double gr_daylight(const gr_routes *routes, gr_vec3 point);
