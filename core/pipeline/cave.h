// A planned cave: all that its chunks are made from.
#pragma once

#include "dressing/dressing.h"
#include "encode/look.h"
#include "nav/grid.h"

struct grotto_cave {
    grotto_spec *spec;
    gr_rock rock;
    gr_plan *plan;
    gr_field *field;
    gr_dressing *dressing;
    const gr_spec *resolved; // the plan's spec, with bounds, POIs and links filled in
    gr_look look;
    gr_nav_grid nav_grid;
    struct grotto_cache *prop_boxes; // NULL without props, or with regions; see nav_reach.h
};
