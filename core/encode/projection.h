// Box projection: a triangle takes its UVs from the side of a box that it faces most.
#pragma once

#include "encode/texture/catalog.h"
#include "mesh/crossing.h"
#include "mesh/vertex_attributes.h"

#include <string.h>

// A side of the box, as it is seen from the air. U runs right and V down, so every tangent frame is right-handed.
typedef struct gr_projection {
    gr_facing facing;
    int u_axis, v_axis;
    float u_sign, v_sign;
} gr_projection;

enum {
    GR_PROJECTIONS = 6
};

// For normals along +X, -X, +Y, -Y, +Z and -Z.
static const gr_projection gr_projections[GR_PROJECTIONS] = {
    {GR_FACING_WALL, 2, 1, -1, -1},   {GR_FACING_WALL, 2, 1, 1, -1}, {GR_FACING_FLOOR, 0, 2, 1, 1},
    {GR_FACING_CEILING, 0, 2, 1, -1}, {GR_FACING_WALL, 0, 1, 1, -1}, {GR_FACING_WALL, 0, 1, -1, -1},
};

// `sum` is that of a triangle's normals.
static inline uint8_t gr_projection_for(const float sum[3]) {
    float normal[3] = {0, 1, 0};
    gr_unit_vector(sum, normal);
    const int axis = gr_facing_of(normal[1]) != GR_FACING_WALL ? 1 : fabsf(normal[0]) > fabsf(normal[2]) ? 0 : 2;
    return (uint8_t)(2 * axis + (normal[axis] < 0));
}

// The nearest multiple of a step that is a power of two. A float's low bits are then zeros, which compress to little.
static inline float gr_round_to_step(float value, float step) {
    const float shift = 0x1.8p23F * step; // adding it pushes the bits below the step out
    return value + shift - shift;
}

// It is rounded to about a tenth of a degree, which is finer than a normal map's bytes.
static inline void gr_find_tangent(const float normal[3], const gr_projection *side, float tangent[4]) {
    float along[3];
    for (int axis = 0; axis < 3; axis++)
        along[axis] = side->u_sign * ((axis == side->u_axis ? 1.0F : 0.0F) - normal[axis] * normal[side->u_axis]);
    memcpy(tangent, (float[4]){0, 1, 0, 1}, sizeof(float[4])); // for a normal along U, which is level
    if (fabsf(normal[side->u_axis]) < 0.9999F)
        gr_unit_vector(along, tangent);
    for (int axis = 0; axis < 3; axis++)
        tangent[axis] = gr_round_to_step(tangent[axis], 0x1p-8F);
}

// A glTF material cannot divide its texture by the mean, so the vertex makes up for it, as far as bytes allow. The
// gain eases off towards white, which keeps the hue and the order of shades.
static inline void gr_brighten_for_texture(uint8_t colour[4]) {
    const int most = colour[0] > colour[1] ? colour[0] : colour[1];
    const float peak = (float)(most > colour[2] ? most : colour[2]) / 255;
    const float gain = 1 + (float)(1 / GR_TEXTURE_MEAN - 1) * (1 - peak * peak) / (1 + 0.4F * peak);
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = (uint8_t)gr_minf((float)colour[channel] * gain + 0.5F, 255);
}
