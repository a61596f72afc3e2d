// Any JSON, whatever its keys: parsing a user's bytes within limits, and writing any value in one fixed form.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

enum {
    GR_MAX_JSON_DEPTH = 64,
    GR_MAX_JSON_CONTAINERS = 600000, // objects and lists; the parser needs up to 80 bytes for each byte of an empty one
};

// `what` names the document at the start of an error's message, as in "The spec".
grotto_status gr_json_check_size(const char *what, const uint8_t *text, size_t size, grotto_error *error);
grotto_status gr_json_parse(const char *what, const uint8_t *text, size_t size, json_t **json, grotto_error *error);
// No spaces, keys in byte order, and numbers in their shortest form.
void gr_json_write(gr_buffer *buffer, json_t *json);
// The value's type, in words for a message: "a list", "true" and so on.
const char *gr_json_kind(const json_t *json);
