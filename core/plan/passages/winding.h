// Ways to make a leg longer, or to take it round something.
#pragma once

#include "plan/routes/route.h"

typedef struct gr_winding {
    gr_vec3 from, to;
    double length;     // wanted, on the map
    double turn;       // the least radius of a bend
    double coil;       // the least radius at which a spiral's turns clear each other
    double max_offset; // how far a spiral may be moved aside, to get out from under a chamber
    uint64_t key;
} gr_winding;

// Each appends control points between the two ends. False when memory runs out.
bool gr_wind_switchbacks(const gr_winding *winding, gr_arena *arena, gr_points *points);
bool gr_wind_spiral(const gr_winding *winding, gr_arena *arena, gr_points *points);

// Bends the given points, or some on the straight line if there are none, aside by up to `swerve`.
bool gr_wind_detour(const gr_winding *winding, const gr_points *guide, gr_vec3 swerve, gr_arena *arena,
                    gr_points *points);
