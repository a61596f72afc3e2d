// The JSON members of a prop that its placement and its glTF node share.
#pragma once

#include "base/json_writer.h"
#include "dressing/dressing.h"

enum {
    GR_PLACE_DECIMALS = 3 // millimetres
};

// `rotation` and `scale`.
void gr_write_pose(gr_json *json, const gr_prop *prop);
// `flow`: the current at each corner of a shoal's box.
void gr_write_flow(gr_json *json, const gr_prop *shoal);
