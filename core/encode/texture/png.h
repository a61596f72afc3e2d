#pragma once

#include "base/buffer.h"

// A square of pixels, row by row from the top.
typedef struct gr_image {
    const uint8_t *pixels;
    uint32_t side;
    uint32_t channels;           // 3 for RGB; 1 for grey, or for an index into the palette
    const uint8_t (*palette)[3]; // or NULL
    uint32_t palette_size;
} gr_image;

// A failed allocation stamps the buffer.
void gr_append_png(gr_buffer *file, gr_image image);
