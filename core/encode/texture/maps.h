// A texture's four images, as pixels.
#pragma once

#include "encode/texture/catalog.h"
#include "encode/texture/png.h"

typedef enum gr_map_kind {
    GR_COLOUR_MAP,    // sRGB
    GR_NORMAL_MAP,    // as glTF has them: X right, Y up, Z out
    GR_ROUGHNESS_MAP, // in red and green, with the metal in blue
    GR_HEIGHT_MAP,
    GR_MAP_KINDS,
} gr_map_kind;

// Colour and roughness have palettes, which halve their PNGs. So do the normals of a matte texture.
typedef struct gr_maps {
    uint8_t colours[GR_TEXELS], normals[3 * GR_TEXELS], roughness[GR_TEXELS], heights[GR_TEXELS];
    uint8_t colour_palette[256][3], normal_palette[256][3], roughness_palette[256][3];
    bool is_matte;
} gr_maps;

// To be freed. NULL when memory runs out.
gr_maps *gr_make_maps(gr_texture texture);
gr_image gr_image_of(const gr_maps *maps, gr_map_kind kind);
