// What the paint stage works out for each vertex of a mesh.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum gr_facing {
    GR_FACING_FLOOR,
    GR_FACING_WALL,
    GR_FACING_CEILING,
    GR_FACINGS,
} gr_facing;

// From the Y of a unit normal. Floors and ceilings are within 45 degrees of level.
static inline gr_facing gr_facing_of(float upwards) {
    return upwards > 0.7071F ? GR_FACING_FLOOR : upwards < -0.7071F ? GR_FACING_CEILING : GR_FACING_WALL;
}

// The share of each material at a vertex. They add up to 255.
typedef struct gr_weights {
    uint8_t bedrock, sediment, mineral, oxide;
} gr_weights;

enum {
    GR_NO_STRATUM = 255 // of an ore, and of what a shape or an edit has given a material
};

typedef struct gr_surface {
    uint8_t facing;
    uint8_t material; // of the rock, under any stain or sediment
    uint8_t stratum;  // its index in the spec's strata
    uint8_t openness; // 255 less the occlusion
} gr_surface;

// The two textures that show most at a vertex, as geology/textures.h numbers them. They may be the same.
typedef struct gr_texture_blend {
    uint8_t first, second;
    uint8_t share;   // of the second, in 255ths; at most 128
    uint8_t wetness; // 0 for dry
} gr_texture_blend;

typedef struct gr_vertex_attributes {
    size_t count;
    const int16_t (*positions)[4];
    const float (*normals)[3];
    uint8_t (*colours)[4];
    gr_weights *weights; // these three are NULL unless they are wanted
    gr_surface *surfaces;
    gr_texture_blend *blends;
} gr_vertex_attributes;
