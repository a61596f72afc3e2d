// Writes JSON into a buffer, a value at a time, and places the commas and quotes itself.
//
// Every value takes a `key`: its name inside an object, and NULL inside a list or at the top.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

// `(gr_json){.text = &buffer}` starts a document. A failed allocation sticks to the buffer.
typedef struct gr_json {
    gr_buffer *text;
    uint64_t lists;   // a bit for each open container, innermost lowest: set for a list. So at most 64 may be open
    bool has_sibling; // the next value follows another
    bool wants_line;  // see gr_json_line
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
// Rounded as gr_put_decimal does, to at most 12 places; null if it is not finite.
void gr_json_decimal(gr_json *json, const char *key, double value, int decimals);
void gr_json_decimals(gr_json *json, const char *key, const double *values, size_t count, int decimals);
// A value that is JSON already.
void gr_json_raw(gr_json *json, const char *key, const void *value, size_t size);
// Gives the open object the members of another, which is JSON already and starts and ends with its braces.
// A line break may follow.
void gr_json_members(gr_json *json, const void *object, size_t size);

static inline void gr_json_vector(gr_json *json, const char *key, gr_vec3 vector, int decimals) {
    gr_json_decimals(json, key, (double[]){vector.x, vector.y, vector.z}, 3, decimals);
}

// The next value, or the next closing bracket, starts a new line.
static inline void gr_json_line(gr_json *json) {
    json->wants_line = true;
}

// For a string too long to hold in memory. Between the two calls the caller sends its characters, which need no
// escapes, and may point `text` at another buffer for the rest of the document.
void gr_json_open_string(gr_json *json, const char *key);
void gr_json_close_string(gr_json *json);

// A fragment is some items of a list, or members of an object, without the brackets. It lets several parts of a
// document be written in turns. This writer appends to one.
static inline gr_json gr_json_fragment(gr_buffer *fragment) {
    return (gr_json){.text = fragment, .has_sibling = fragment->size > 0};
}

// Adds a fragment, which may be empty, to the open list or object. If its allocation failed, so does the document's.
void gr_json_splice(gr_json *json, const gr_buffer *fragment);
