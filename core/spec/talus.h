// Loose material at rest, as layers in the columns of level 0's samples: the material stacks of Peytavie and others
// (2009). Between the columns its surface is interpolated.
#pragma once

#include "base/place.h"
#include "spec/solid_data.h"

enum {
    GR_MOST_LAYERS = 32768,  // of one request's taluses together, or of one shape's
    GR_TALUS_REACH = 1 << 20 // steps from its origin
};

// `x` and `z` are cells from the origin, and the heights are steps above it. The bottom is at a sample of rock.
typedef struct gr_talus_layer {
    int32_t x, z, bottom, top;
} gr_talus_layer;

typedef struct gr_talus {
    grotto_solid_data data; // its origin is at a sample
    double cell;
    uint32_t count;
    gr_talus_layer layers[]; // by Z, then X, then height
} gr_talus;

// Copies and sorts at least one layer. NULL when memory runs out.
gr_talus *gr_talus_create(gr_vec3 origin, double cell, const gr_talus_layer *layers, uint32_t count);
// Steps above its surface, at places so many steps from its origin. They are negative inside, and very large beside it.
// It is quickest for places a cell apart along X.
void gr_talus_heights(const gr_talus *talus, const int32_t *xs, const int32_t *ys, const int32_t *zs, int count,
                      float *heights);
// Metres to the nearest of its layers, each taken as a box one cell wide.
double gr_talus_distance(const gr_talus *talus, gr_vec3 point);
// As a fill.
grotto_edit gr_talus_edit(const gr_talus *talus, uint32_t material);
