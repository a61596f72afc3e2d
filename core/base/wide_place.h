// Places and points for kernels, one in each lane of a vector.
#pragma once

#include "base/place.h"
#include "base/wide.h"

typedef struct gr_wide_place {
    gr_wu x, y, z;
    // If they are a brick's samples from number `at` on, its phases can be looked up and need no multiplying.
    bool in_brick;
    uint32_t at, lod;
    gr_place first; // of the brick
} gr_wide_place;

GR_INLINE gr_wide_place gr_loose_places(gr_wu x, gr_wu y, gr_wu z) {
    return (gr_wide_place){x, y, z, .in_brick = false};
}

typedef struct gr_wide_point {
    gr_wf x, y, z;
} gr_wide_point;

// From an anchor that is near, in units of 1 / `scale` steps.
GR_INLINE gr_wide_point gr_offset_from(gr_wide_place place, gr_place anchor, float scale) {
    return (gr_wide_point){gr_to_float((gr_wi)(place.x - anchor.x)) * scale,
                           gr_to_float((gr_wi)(place.y - anchor.y)) * scale,
                           gr_to_float((gr_wi)(place.z - anchor.z)) * scale};
}

GR_INLINE gr_wide_place gr_place_moved(gr_wide_place place, int axis, int32_t steps) {
    return gr_loose_places(place.x + (uint32_t)(axis == 0 ? steps : 0), place.y + (uint32_t)(axis == 1 ? steps : 0),
                           place.z + (uint32_t)(axis == 2 ? steps : 0));
}
