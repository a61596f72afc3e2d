#include "common/text.h"

#include "common/memory.h"

#include <ctype.h>
#include <stdarg.h>

void text_add_bytes(text *out, const void *bytes, size_t size) {
    out->data = reserve(out->data, &out->capacity, out->size + size + 1, 1);
    memcpy(out->data + out->size, bytes, size);
    out->size += size;
    out->data[out->size] = '\0';
}

void text_add(text *out, const char *string) {
    text_add_bytes(out, string, strlen(string));
}

void text_format(text *out, const char *format, ...) {
    for (size_t room = 128;;) {
        out->data = reserve(out->data, &out->capacity, out->size + room, 1);
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(out->data + out->size, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            out->size += length;
            return;
        }
        room = length + 1;
    }
}

void text_add_escaped(text *out, const char *string) {
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        text_format(out, isalnum(*at) || strchr("-._~", *at) ? "%c" : "%%%02X", *at);
}

grotto_bytes text_take(text *out) {
    grotto_bytes bytes = {must(realloc(out->data, out->size + 1)), out->size};
    *out = (text){0};
    return bytes;
}

void text_free(text *out) {
    free(out->data);
    *out = (text){0};
}
