// The geometry of a tree of shapes.
#pragma once

#include "spec/shapes.h"

// The shape's bounding box. It is a point if the shape is an intersection of parts that do not meet.
gr_box gr_shape_box(const gr_shape *shape);

// A place along a curve, counted in pieces from its start.
typedef struct gr_curve_section {
    gr_vec3 position;
    double radius, roughness;
    double drop, spread; // of the flanks: down, and to either side
} gr_curve_section;

gr_curve_section gr_curve_at(const gr_shape *curve, uint32_t piece);
