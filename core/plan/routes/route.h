// A route method says which way a passage would like to go. A new one is a file here and a row of GR_ROUTES.
#pragma once

#include "base/job.h"
#include "base/list.h"
#include "geology/structure.h"

typedef GR_LIST(gr_vec3) gr_points;

// The part of a link between two points that it must pass through.
typedef struct gr_leg {
    gr_vec3 from, to;
    bool from_via, to_via;
    gr_box room; // the points must stay inside this box
    double sinuosity;
    double grade; // the steepest wanted, or infinity
    double scale; // gr_clearances.scale
    uint64_t key;
    const gr_structure *rock;
} gr_leg;

// The karst cost model. Resistance is the cost of a metre through the rock at a point, from 1 up. A step's cost adds
// penalties for leaving the fracture directions and for being too steep. They read only the leg's rock, sinuosity,
// grade and scale.
float gr_karst_resistance(const gr_leg *leg, gr_vec3 point);
double gr_karst_cost(const gr_leg *leg, const gr_vec3 fractures[2], gr_vec3 step, double resistance);

typedef struct gr_route_method {
    // Appends the points between the leg's ends through which a spline is then drawn.
    grotto_status (*guide)(const gr_leg *leg, const gr_job *job, gr_points *points);
    double sinuosity; // for a link that gives none
    // The course is the designer's own. It is routed before freer links, and one that nobody walks breaks into other
    // spaces rather than bend round them.
    bool exact;
} gr_route_method;

extern const gr_route_method *const gr_route_methods[]; // by gr_route

#define GR_DECLARE_ROUTE(NAME, name) extern const gr_route_method gr_##name##_route;
GR_ROUTES(GR_DECLARE_ROUTE)
#undef GR_DECLARE_ROUTE
