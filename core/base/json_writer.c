#include "base/json_writer.h"

#include "base/decimal.h"
#include "base/number.h"
#include "base/quote.h"

#include <math.h>
#include <string.h>

enum {
    SHORT_KEY = 16, // bytes, with the terminator; few enough that the compiler unrolls their loop
    BEFORE_VALUE = sizeof ",\n\"\":" + SHORT_KEY,
};

static __attribute__((cold)) char *put_any_key(gr_buffer *text, const char *start, const char *key, size_t room) {
    gr_buffer_commit(text, start);
    gr_buffer_json_string(text, key);
    gr_buffer_text(text, ":");
    return gr_buffer_reserve(text, room);
}

// Writes the comma, line break and key that precede a value, and returns `room` bytes for the caller to fill and
// commit; NULL if memory ran out. Keys are most of the text of a glTF, so short plain ones are copied without being
// measured first.
static inline __attribute__((always_inline)) char *begin_value(gr_json *json, const char *key, size_t room) {
    char *out = gr_buffer_reserve(json->text, BEFORE_VALUE + room);
    if (!out)
        return NULL;
    if (json->has_sibling)
        *out++ = ',';
    if (json->wants_line)
        *out++ = '\n';
    json->has_sibling = true;
    json->wants_line = false;
    if (!key)
        return out;
    *out = '"';
    for (size_t size = 0; size < SHORT_KEY; size++) {
        const unsigned char code = (unsigned char)key[size];
        if (gr_json_needs_escape[code])
            return code ? put_any_key(json->text, out, key, room) : mempcpy(out + 1 + size, "\":", 2);
        out[1 + size] = (char)code;
    }
    return put_any_key(json->text, out, key, room);
}

static inline void write_raw(gr_json *json, const char *key, const void *value, size_t size) {
    char *out = begin_value(json, key, size);
    if (out)
        gr_buffer_commit(json->text, mempcpy(out, value, size));
}

void gr_json_raw(gr_json *json, const char *key, const void *value, size_t size) {
    write_raw(json, key, value, size);
}

void gr_json_members(gr_json *json, const void *object, size_t size) {
    size -= size > 0 && ((const char *)object)[size - 1] == '\n';
    if (size > 2)
        gr_json_raw(json, NULL, (const char *)object + 1, size - 2);
}

void gr_json_splice(gr_json *json, const gr_buffer *fragment) {
    json->text->failed |= fragment->failed;
    if (fragment->size)
        gr_json_raw(json, NULL, fragment->data, fragment->size);
}

static void open_container(gr_json *json, const char *key, bool list) {
    write_raw(json, key, list ? "[" : "{", 1);
    json->lists = json->lists << 1 | list;
    json->has_sibling = false;
}

void gr_json_object(gr_json *json, const char *key) {
    open_container(json, key, false);
}

void gr_json_list(gr_json *json, const char *key) {
    open_container(json, key, true);
}

void gr_json_end(gr_json *json) {
    json->has_sibling = false; // no comma goes before a bracket
    write_raw(json, NULL, json->lists & 1 ? "]" : "}", 1);
    json->lists >>= 1;
}

static void write_word(gr_json *json, const char *key, const char *word) {
    gr_json_raw(json, key, word, strlen(word));
}

void gr_json_null(gr_json *json, const char *key) {
    write_word(json, key, "null");
}

void gr_json_bool(gr_json *json, const char *key, bool value) {
    write_word(json, key, value ? "true" : "false");
}

void gr_json_string(gr_json *json, const char *key, const char *text) {
    if (!text) {
        gr_json_null(json, key);
        return;
    }
    char *out = begin_value(json, key, gr_json_string_room(text));
    if (out)
        gr_buffer_commit(json->text, gr_put_json_string(out, text));
}

void gr_json_open_string(gr_json *json, const char *key) {
    gr_json_raw(json, key, "\"", 1);
}

void gr_json_close_string(gr_json *json) {
    gr_buffer_text(json->text, "\"");
}

void gr_json_integer(gr_json *json, const char *key, int64_t value) {
    char *out = begin_value(json, key, GR_NUMBER_ROOM);
    if (out)
        gr_buffer_commit(json->text, gr_put_signed(out, value));
}

void gr_json_number(gr_json *json, const char *key, double value) {
    const gr_number_text number = isfinite(value) ? gr_number(value) : (gr_number_text){"null"};
    write_word(json, key, number.text);
}

void gr_json_numbers(gr_json *json, const char *key, const double *values, size_t count) {
    gr_json_list(json, key);
    for (size_t at = 0; at < count; at++)
        gr_json_number(json, NULL, values[at]);
    gr_json_end(json);
}

static inline char *put_rounded(char *out, double value, int decimals) {
    if (fabs(value) < 0x1p63)
        return gr_put_decimal(out, value, decimals);
    const gr_number_text number = isfinite(value) ? gr_number(value) : (gr_number_text){"null"};
    return stpcpy(out, number.text);
}

void gr_json_decimal(gr_json *json, const char *key, double value, int decimals) {
    char *out = begin_value(json, key, GR_NUMBER_ROOM);
    if (out)
        gr_buffer_commit(json->text, put_rounded(out, value, decimals));
}

void gr_json_decimals(gr_json *json, const char *key, const double *values, size_t count, int decimals) {
    char *out = begin_value(json, key, count * (GR_NUMBER_ROOM + 1) + 2);
    if (!out)
        return;
    *out++ = '[';
    for (size_t at = 0; at < count; at++) {
        if (at)
            *out++ = ',';
        out = put_rounded(out, values[at], decimals);
    }
    *out++ = ']';
    gr_buffer_commit(json->text, out);
}
