// Bytes that grow, always followed by a NUL. It starts zeroed.
#ifndef GROTTOD_COMMON_TEXT_H
#define GROTTOD_COMMON_TEXT_H

#include <grotto/grotto.h>

typedef struct text {
    char *data; // NULL until something is added
    size_t size, capacity;
} text;

void text_add_bytes(text *out, const void *bytes, size_t size);
void text_add(text *out, const char *string);
__attribute__((format(printf, 2, 3))) void text_format(text *out, const char *format, ...);
// Percent-encoded, for a path segment or a query's value.
void text_add_escaped(text *out, const char *string);
// Hands the bytes over, and leaves the text empty.
grotto_bytes text_take(text *out);
void text_free(text *out);

#endif
