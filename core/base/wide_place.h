// Places and points for kernels, one in each lane of a vector.
#pragma once

#include "base/place.h"
#include "base/wide.h"

typedef struct gr_wide_place {
    gr_wu x, y, z;
    // Set if the lanes are the samples of a brick's layer from number `at` on. Noise can then look its phases up
    // without multiplying.
    bool in_brick;
    uint32_t at, lod;
    gr_place first; // of the layer
} gr_wide_place;

GR_INLINE gr_wide_place gr_loose_places(gr_wu x, gr_wu y, gr_wu z) {
    return (gr_wide_place){x, y, z, .in_brick = false};
}

typedef struct gr_wide_point {
    gr_wf x, y, z;
} gr_wide_point;

// The offset from a nearby anchor: steps times `scale`. With the size of a step as the scale, it is in metres.
GR_INLINE gr_wide_point gr_offset_from(gr_wide_place place, gr_place anchor, float scale) {
    return (gr_wide_point){gr_to_float((gr_wi)(place.x - anchor.x)) * scale,
                           gr_to_float((gr_wi)(place.y - anchor.y)) * scale,
                           gr_to_float((gr_wi)(place.z - anchor.z)) * scale};
}

GR_INLINE gr_wide_place gr_place_moved(gr_wide_place place, int axis, int32_t steps) {
    return gr_loose_places(place.x + (uint32_t)(axis == 0 ? steps : 0), place.y + (uint32_t)(axis == 1 ? steps : 0),
                           place.z + (uint32_t)(axis == 2 ? steps : 0));
}
