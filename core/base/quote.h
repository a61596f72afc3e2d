// Text as a JSON string: quoted, with quotes, backslashes and control characters escaped. It must be valid UTF-8.
#pragma once

#include "base/buffer.h"

#include <string.h>

// By byte. It is also set for the terminator, so one test ends a run of plain text.
extern const bool gr_json_needs_escape[256];

// The most bytes that gr_put_json_string can write, when every character becomes \u00XX.
static inline size_t gr_json_string_room(const char *text) {
    return 6 * strlen(text) + 2;
}

// Writes at `out`, with no terminator, and returns where it ended.
char *gr_put_json_string(char *out, const char *text);
void gr_buffer_json_string(gr_buffer *buffer, const char *text);
