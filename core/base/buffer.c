#include "base/buffer.h"

#include "base/error.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool gr_buffer_grow(gr_buffer *buffer, size_t room) {
    if (buffer->failed || (buffer->data && room <= buffer->capacity - buffer->size))
        return !buffer->failed;
    const size_t needed = buffer->size + room, doubled = 2 * buffer->capacity + 256;
    const size_t capacity = needed > doubled ? needed : doubled;
    uint8_t *data = room < SIZE_MAX / 2 ? realloc(buffer->data, capacity) : NULL;
    buffer->failed = !data;
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return data != NULL;
}

uint8_t *gr_buffer_extend(gr_buffer *buffer, size_t size) {
    uint8_t *room = (uint8_t *)gr_buffer_reserve(buffer, size);
    if (room)
        buffer->size += size;
    return room;
}

void gr_buffer_append(gr_buffer *buffer, const void *bytes, size_t size) {
    uint8_t *room = gr_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void gr_buffer_text(gr_buffer *buffer, const char *text) {
    gr_buffer_append(buffer, text, strlen(text));
}

void gr_buffer_vprintf(gr_buffer *buffer, const char *format, va_list arguments) {
    size_t room = 128; // most texts fit, and are formatted only once
    for (char *out; (out = gr_buffer_reserve(buffer, room));) {
        va_list copy;
        va_copy(copy, arguments);
        const size_t size = (unsigned)vsnprintf(out, room, format, copy);
        va_end(copy);
        buffer->failed = size > INT_MAX;
        if (size < room) {
            gr_buffer_commit(buffer, out + size);
            return;
        }
        room = size + 1;
    }
}

void gr_buffer_printf(gr_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gr_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

grotto_status gr_buffer_finish(gr_buffer *buffer, grotto_bytes *bytes, grotto_error *error) {
    *bytes = (grotto_bytes){0};
    if (buffer->failed) {
        gr_buffer_free(buffer);
        return gr_no_memory(error);
    }
    *bytes = (grotto_bytes){buffer->data, buffer->size};
    *buffer = (gr_buffer){0};
    return GROTTO_OK;
}

void gr_buffer_free(gr_buffer *buffer) {
    free(buffer->data);
    *buffer = (gr_buffer){0};
}

void grotto_bytes_free(grotto_bytes *bytes) {
    if (!bytes)
        return;
    free(bytes->data);
    *bytes = (grotto_bytes){0};
}
