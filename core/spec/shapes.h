// A spec's shapes: trees of solids.
#pragma once

#include "base/vec.h"

#include <grotto/grotto.h>

typedef enum gr_shape_kind {
    GR_SPHERE = GROTTO_SPHERE,
    GR_CAPSULE = GROTTO_CAPSULE,
    GR_BOX = GROTTO_BOX,
    GR_CYLINDER,
    GR_CONE,
    GR_PYRAMID,
    GR_TORUS,
    GR_CURVE,
    GR_UNION, // this and the rest combine other shapes
    GR_DIFFERENCE,
    GR_INTERSECTION,
    GR_BLEND,
    GR_MORPH,
} gr_shape_kind;

enum {
    GR_CURVE_PIECES = 6, // straight ones between two points of a curve
    GR_LONGEST_SHAPE = 4096,
};

typedef struct gr_curve_point {
    gr_vec3 position;
    double radius, drop, slope, roughness;
    uint32_t material; // 0 for the rock's own, else one more than a gr_material
} gr_curve_point;

typedef struct gr_shape {
    grotto_edit solid; // first, so that edits and shapes share their keys. Its `shape` is set only for an edit's kinds
    gr_shape_kind kind;
    double amount; // a cone's other radius, a torus's tube's, a blend's width or a morph's share
    const gr_curve_point *points;
    uint32_t point_count;
    const struct gr_shape *of;
    uint32_t of_count;
    uint32_t node_count, depth; // of the tree from here down, in which each piece of a curve is a node
} gr_shape;

// Whether an edit could be the same.
static inline bool gr_is_plain(const gr_shape *shape) {
    return shape->kind <= GR_BOX;
}
