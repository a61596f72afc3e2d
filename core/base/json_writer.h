// Writes JSON into a buffer, a value at a time, and places the commas and quotes itself.
//
// Every value takes a `key`: its name inside an object, and NULL inside a list or at the top.
#pragma once

#include "base/buffer.h"

// `(gr_json){.text = &buffer}` starts a document. A failed allocation sticks to the buffer.
typedef struct gr_json {
    gr_buffer *text;
    uint64_t lists;   // a bit for each open container, innermost lowest: set for a list. So at most 64 may be open
    bool has_sibling; // the next value follows another
} gr_json;

void gr_json_object(gr_json *json, const char *key);
void gr_json_list(gr_json *json, const char *key);
// Closes the innermost object or list.
void gr_json_end(gr_json *json);

// Valid UTF-8, or NULL for null.
void gr_json_string(gr_json *json, const char *key, const char *text);
void gr_json_bool(gr_json *json, const char *key, bool value);
void gr_json_null(gr_json *json, const char *key);
void gr_json_integer(gr_json *json, const char *key, int64_t value);
// The fewest digits that read back exactly; null if it is not finite.
void gr_json_number(gr_json *json, const char *key, double value);
void gr_json_numbers(gr_json *json, const char *key, const double *values, size_t count);
// A value that is JSON already.
void gr_json_raw(gr_json *json, const char *key, const void *value, size_t size);
// Gives the open object the members of another, which is JSON already and starts and ends with its braces.
void gr_json_members(gr_json *json, const void *object, size_t size);
