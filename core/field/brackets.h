// The state of Newton's method on a group of edges, each of which is known to hold a crossing.
#pragma once

#include "field/batch.h"

enum {
    GR_PROBE_POINTS = 4, // for a value and a gradient
    GR_BRACKETS = GR_BATCH / GR_PROBE_POINTS,
    GR_UNTRIED = -1,
};

// Places along an edge are whole numbers of 1/256 of it.
typedef struct gr_brackets {
    int32_t edges[GR_BRACKETS];                         // the `at` and `axis` of a gr_crossing, as a word
    float ends[2][GR_BRACKETS], values[2][GR_BRACKETS]; // of the part that is left
    int32_t tried[GR_BRACKETS];                         // or GR_UNTRIED
    float shares[GR_BRACKETS], normals[3][GR_BRACKETS]; // the best that is known
} gr_brackets;
