#pragma once

#include "base/buffer.h"

// Appends a square PNG of 1 (grey) or 3 (RGB) channels. A failed allocation marks the buffer.
void gr_append_png(gr_buffer *file, const uint8_t *pixels, uint32_t side, uint32_t channels);
