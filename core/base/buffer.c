#include "base/buffer.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

uint8_t *gr_buffer_extend(gr_buffer *buffer, size_t size) {
    if (buffer->failed)
        return NULL;
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        const size_t needed = buffer->size + size, doubled = 2 * buffer->capacity + 256;
        const size_t capacity = needed > doubled ? needed : doubled;
        uint8_t *data = size < SIZE_MAX / 2 ? realloc(buffer->data, capacity) : NULL;
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void gr_buffer_append(gr_buffer *buffer, const void *bytes, size_t size) {
    uint8_t *room = gr_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void gr_buffer_text(gr_buffer *buffer, const char *text) {
    gr_buffer_append(buffer, text, strlen(text));
}

void gr_buffer_printf(gr_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *room = (char *)gr_buffer_extend(buffer, size);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, size, format, arguments);
    va_end(arguments);
    buffer->size--; // the terminator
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
