// JSON as such: parsing a user's bytes within limits, and writing any value in one fixed form.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

enum {
    GR_MAX_JSON_DEPTH = 64,
    GR_MAX_JSON_CONTAINERS = 600000, // objects and lists; each costs the parser up to 80 times its text
};

// `what` starts a message: "The spec".
grotto_status gr_json_check_size(const char *what, const uint8_t *text, size_t size, grotto_error *error);
grotto_status gr_json_parse(const char *what, const uint8_t *text, size_t size, json_t **json, grotto_error *error);
// No spaces, keys in byte order, and numbers in their shortest form.
void gr_json_write(gr_buffer *buffer, json_t *json);
// "a list", "true" and so on.
const char *gr_json_kind(const json_t *json);
