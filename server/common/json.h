// The JSON object that an answer consists of.
#ifndef GROTTOD_COMMON_JSON_H
#define GROTTOD_COMMON_JSON_H

#include "base/json_writer.h"
#include "common/memory.h"

// Opens the object, in a buffer that starts zeroed.
static inline gr_json object_begin(gr_buffer *buffer) {
    gr_json json = {.text = buffer};
    gr_json_object(&json, NULL);
    return json;
}

// Closes it, and hands its text over.
static inline grotto_bytes object_finish(gr_json *json) {
    gr_json_end(json);
    gr_buffer_text(json->text, "\n");
    grotto_bytes bytes;
    gr_buffer_finish(json->text, &bytes, NULL);
    bytes.data = must(realloc(must(bytes.data), bytes.size)); // a cache counts only its size
    return bytes;
}

#endif
