// An overpass is a link that goes out of its way to look down into another space: it crosses above a passage, or runs
// high along a chamber's wall. The window between the two is carved later, by plan/events.
#pragma once

#include "plan/passages/router.h"

struct gr_overlook {
    gr_overlooks kind;
    gr_vec3 at;      // on the overpass's floor
    gr_vec3 below;   // on the floor of the passage under that, or in the middle of the chamber's
    gr_vec3 heading; // level and of unit length: along that passage, or towards that chamber
    double slope;    // of that passage, along `heading`
};

// As gr_route_link, for a link whose spec has `overlooks`. It also sets aside the room for the window. With less than
// the highest persistence it tries only the two shortest ways, and only if they are direct.
grotto_status gr_route_overpass(gr_network *network, const gr_link *link);
