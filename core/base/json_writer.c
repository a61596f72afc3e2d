#include "base/json_writer.h"

#include "base/decimal.h"
#include "base/number.h"
#include "base/quote.h"

#include <math.h>
#include <string.h>

static void begin_value(gr_json *json, const char *key) {
    if (json->has_sibling)
        gr_buffer_append(json->text, ",", 1);
    json->has_sibling = true;
    if (key) {
        gr_buffer_json_string(json->text, key);
        gr_buffer_append(json->text, ":", 1);
    }
}

void gr_json_raw(gr_json *json, const char *key, const void *value, size_t size) {
    begin_value(json, key);
    gr_buffer_append(json->text, value, size);
}

void gr_json_members(gr_json *json, const void *object, size_t size) {
    if (size > 2)
        gr_json_raw(json, NULL, (const char *)object + 1, size - 2);
}

static void open_container(gr_json *json, const char *key, bool list) {
    gr_json_raw(json, key, list ? "[" : "{", 1);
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
    gr_buffer_append(json->text, json->lists & 1 ? "]" : "}", 1);
    json->lists >>= 1;
    json->has_sibling = true;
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
    begin_value(json, key);
    if (text)
        gr_buffer_json_string(json->text, text);
    else
        gr_buffer_text(json->text, "null");
}

void gr_json_integer(gr_json *json, const char *key, int64_t value) {
    char digits[GR_NUMBER_ROOM] = "-";
    const char *end = gr_put_integer(digits + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
    gr_json_raw(json, key, digits, (size_t)(end - digits));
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
