// The images' names, and their PNGs. grotto/textures.h has the rest.
#pragma once

#include "encode/texture/maps.h"

#include <grotto/textures.h>

// The folder of a chunk's URL, and that of a cave's documents, lie this deep under the one that holds textures/.
enum {
    GR_CHUNK_DEPTH = 6,
    GR_DOCUMENT_DEPTH = 2,
};

extern const char *const gr_map_names[GR_MAP_KINDS];

typedef struct gr_image_uri {
    char text[GR_CHUNK_DEPTH * (sizeof "../" - 1) + sizeof "textures/.png" + GROTTO_IMAGE_HASH_LENGTH];
} gr_image_uri;

// Relative to a folder that is `depth` deep. It makes no pixel.
gr_image_uri gr_uri_of_image(gr_texture texture, gr_map_kind kind, int depth);
// NULL when memory runs out.
const grotto_bytes *gr_stored_png(grotto_textures *textures, gr_texture texture, gr_map_kind kind);
