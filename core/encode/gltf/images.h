// The images of a textured file, each listed when a material first uses it. A file has a texture for each image, with
// the same index.
#pragma once

#include "encode/gltf/document.h"

#include <grotto/textures.h>

extern const char *const gr_facing_names[GR_FACINGS];

// Of each gr_texture, in this order. glTF has no place for its heights.
enum {
    GR_COLOUR_IMAGE,
    GR_NORMAL_IMAGE,
    GR_ROUGHNESS_IMAGE,
    GR_IMAGES_A_TEXTURE,
};

typedef struct gr_image_list {
    uint8_t sources[GR_TEXTURES + GR_FACINGS]; // a gr_texture, or GR_TEXTURES plus the facing of a user's picture
    uint32_t source_count;
} gr_image_list;

// The index of a source's first image.
uint32_t gr_list_images(gr_image_list *list, uint32_t source);
// Gives a finished addendum its images, samplers and textures. `before` counts the document's views so far, and the
// bytes that precede the addendum's. The PNGs come from `embedded`; if that is NULL, the file is a chunk, and links to
// them.
grotto_status gr_add_images(const gr_image_list *list, grotto_textures *embedded, gr_gltf_addendum *more,
                            gr_gltf_counts before, grotto_error *error);
