// A growing run of bytes. A failed allocation sticks, so a writer appends freely and checks once, at the end.
#pragma once

#include <grotto/grotto.h>
#include <stdarg.h>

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
// The C library's printf. Not for floating-point numbers, whose form would follow the locale of an embedding game:
// give %s the text of gr_number or gr_decimal.
__attribute__((format(printf, 2, 3))) void gr_buffer_printf(gr_buffer *buffer, const char *format, ...);
__attribute__((format(printf, 2, 0))) void gr_buffer_vprintf(gr_buffer *buffer, const char *format, va_list arguments);
// Hands the bytes over, or frees them and reports the failed allocation. The buffer is empty afterwards.
grotto_status gr_buffer_finish(gr_buffer *buffer, grotto_bytes *bytes, grotto_error *error);
void gr_buffer_free(gr_buffer *buffer);

// Only for gr_buffer_reserve. False if the buffer has failed.
bool gr_buffer_grow(gr_buffer *buffer, size_t room);

// Room for up to `room` more bytes, or NULL once the buffer has failed. None is added until gr_buffer_commit.
static inline char *gr_buffer_reserve(gr_buffer *buffer, size_t room) {
    const bool fits = !buffer->failed && room < buffer->capacity - buffer->size;
    return fits || gr_buffer_grow(buffer, room) ? (char *)buffer->data + buffer->size : NULL;
}

// Adds what was written in the reserved room, up to `end`.
static inline void gr_buffer_commit(gr_buffer *buffer, const char *end) {
    buffer->size = (size_t)(end - (const char *)buffer->data);
}
