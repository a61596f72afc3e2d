// The members of a prop that its placement and its glTF node share.
#pragma once

#include "base/buffer.h"
#include "dressing/dressing.h"

enum {
    GR_PLACE_DECIMALS = 3
};

// Its rotation and scale, each after a comma.
void gr_write_pose(gr_buffer *json, const gr_prop *prop);
void gr_write_flow(gr_buffer *json, const char *before, const gr_prop *shoal);
