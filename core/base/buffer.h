// A growing run of bytes. A failed allocation sticks, so a writer appends freely and checks once, at the end.
#pragma once

#include <grotto/grotto.h>

// All zeros is an empty buffer.
typedef struct gr_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} gr_buffer;

// Adds `size` bytes for the caller to fill, and returns the first; NULL once the buffer has failed.
uint8_t *gr_buffer_extend(gr_buffer *buffer, size_t size);
void gr_buffer_append(gr_buffer *buffer, const void *bytes, size_t size);
void gr_buffer_text(gr_buffer *buffer, const char *text);
// Not for floating-point numbers: their form would follow the locale of an embedding game.
__attribute__((format(printf, 2, 3))) void gr_buffer_printf(gr_buffer *buffer, const char *format, ...);
// Hands the bytes over, or frees them and reports the failed allocation. The buffer is empty afterwards.
grotto_status gr_buffer_finish(gr_buffer *buffer, grotto_bytes *bytes, grotto_error *error);
void gr_buffer_free(gr_buffer *buffer);
