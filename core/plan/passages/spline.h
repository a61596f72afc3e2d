// A smooth curve through control points, cut into even steps.
#pragma once

#include "plan/passages/draft.h"

typedef struct gr_control {
    gr_vec3 at;
    bool pinned; // a station falls exactly on it
    bool corner; // with `pinned`: the curve arrives and leaves in straight lines
} gr_control;

typedef GR_LIST(gr_control) gr_controls;

// The first and last controls must be pinned. With `flat`, lengths are measured on the map, and heights are
// interpolated linearly. Sets the stations' `at` and `pinned`. False when memory runs out.
bool gr_sample_spline(const gr_controls *controls, double spacing, bool flat, gr_arena *arena, gr_draft *draft);
