#pragma once

#include "base/buffer.h"

// In characters, padding included.
static inline uint64_t gr_base64_size(uint64_t size) {
    return (size + 2) / 3 * 4;
}

void gr_buffer_base64(gr_buffer *buffer, const uint8_t *bytes, size_t size);
