// A route method says which way a passage would like to go. A new one is a file here and a row of GR_ROUTES.
#pragma once

#include "base/job.h"
#include "base/list.h"
#include "geology/structure.h"

typedef GR_LIST(gr_vec3) gr_points;

// The part of a link between two points that it must pass through.
typedef struct gr_leg {
    gr_vec3 from, to;
    gr_box room; // the points must stay inside this box
    double sinuosity;
    double grade; // the steepest wanted, or infinity
    double scale; // gr_clearances.scale
    double lift;  // how far the passage's middle is above its points, for the rock that it runs through
    uint64_t key;
    const gr_structure *rock;
    bool from_via, to_via; // last, so that no padding comes before them
} gr_leg;

// Bit for bit, so that even the sign of a zero counts.
static inline bool gr_is_same_leg(const gr_leg *a, const gr_leg *b) {
    const size_t numbers = offsetof(gr_leg, from_via);
    return !memcmp(a, b, numbers) && a->from_via == b->from_via && a->to_via == b->to_via;
}

// A walked leg's `lift`. Level, evenly spaced horizons are met by floors.
static inline double gr_floor_lift(const gr_structure *rock, double scale) {
    return rock->geology->horizons.bedded || rock->geology->horizons.through_count ? 1.8 * scale : 0;
}

// Whether the rock has more to follow than level, evenly spaced horizons.
static inline bool gr_has_planes_to_follow(const gr_structure *rock) {
    return rock->geology->horizons.bedded || rock->geology->horizons.through_count || rock->geology->fault_count;
}

typedef struct gr_route_method {
    // Appends the points between the leg's ends through which a spline is then drawn.
    grotto_status (*guide)(const gr_leg *leg, const gr_job *job, gr_points *points);
    double sinuosity; // for a link that gives none
    // The course is the designer's own. It is routed before freer links, and one that nobody walks breaks into other
    // spaces rather than bend round them.
    bool exact;
    bool follows_rock; // its points are on horizons and faults, so the course should keep to them
} gr_route_method;

extern const gr_route_method *const gr_route_methods[]; // by gr_route

#define GR_DECLARE_ROUTE(NAME, name) extern const gr_route_method gr_##name##_route;
GR_ROUTES(GR_DECLARE_ROUTE)
#undef GR_DECLARE_ROUTE
