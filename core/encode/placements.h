// The JSON members of a prop that its placement and its glTF node share.
#pragma once

#include "base/json_writer.h"
#include "dressing/dressing.h"

enum {
    GR_PLACE_DECIMALS = 3, // millimetres
    GR_PROP_ID_ROOM = 17,
};

// `rotation` and `scale`.
void gr_write_pose(gr_json *json, const gr_prop *prop);
// A shoal's `flow`, which is the current at each corner of its box, or a sound's `sound_range`.
void gr_write_marker(gr_json *json, const gr_prop *prop);
// `color`, `range` and `intensity`.
void gr_write_light(gr_json *json, const gr_prop_light *light);
// Sixteen hexadecimal digits and a zero byte.
void gr_put_prop_id(char *text, uint64_t id);
