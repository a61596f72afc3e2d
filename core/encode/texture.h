// Tiling pictures of rock at arm's length, finer than vertices can show. They depend on the kind of rock alone.
#pragma once

#include "paint/vertex_attributes.h"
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
    float tones[GR_TEXELS];
    float drifts[GR_TEXELS][3]; // broad noise: two that bend the layers, and one that says where they show
} gr_texture;

void gr_texture_make(gr_rock_type rock, gr_facing facing, gr_texture *texture);
