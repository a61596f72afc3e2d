// Tiling textures for the detail that is finer than vertices can show. They depend only on the kind of rock and on
// whether it is floor, wall or ceiling.
#pragma once

#include "mesh/vertex_attributes.h"
#include "spec/geology.h"

enum {
    GR_TEXTURE_SIDE = 512,
    GR_TEXELS = GR_TEXTURE_SIDE * GR_TEXTURE_SIDE,
};

// Rows run from the top down.
typedef struct gr_texture {
    uint8_t shades[GR_TEXELS];     // sRGB grey, which multiplies the vertices' colours
    uint8_t normals[GR_TEXELS][3]; // as glTF has them: X right, Y up, Z out
    float heights[GR_TEXELS];      // in widths of the tile
    float tones[GR_TEXELS];        // brightness, as a fraction above or below the mean
    float warps[GR_TEXELS][3];     // broad noise: a domain warp in U and V, and a mask for patchy patterns
} gr_texture;

void gr_texture_make(gr_rock_type rock, gr_facing facing, gr_texture *texture);
