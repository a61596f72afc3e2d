// How the agent's body gets through where there is rock on both sides. A column's floor says little about that: in a
// notch or a groove the body rides on the walls, which are between the samples.
#pragma once

#include "field/floors/floors.h"

// Sets the `lift` of each span that is reached, and worsens its `fit` where the walls leave doubt.
void gr_measure_straits(gr_floors *floors);

// The lowest that the body may come to rest on a span. It is sure of only part of its lift, so a groove drains only if
// it falls faster than its walls vary.
static inline float gr_lowest_rest(const gr_floor_span *span) {
    return span->floor + 0.7F * span->lift;
}
