#include "resources/body.h"

#include "common/limits.h"
#include "common/memory.h"
#include "spec/json.h"

#include <zlib.h>

enum {
    QUICK_BODY_BYTES = 64 << 10,
    GZIP_WINDOW_BITS = MAX_WBITS + 16
};

lane body_lane(const body *sent) {
    return sent->gzipped || sent->content.size > QUICK_BODY_BYTES ? LANE_STREAM : LANE_CHUNK;
}

static problem *inflate_all(z_stream *stream, size_t limit, text *plain) {
    for (;;) {
        unsigned char block[16384];
        stream->next_out = block;
        stream->avail_out = sizeof block;
        int code = inflate(stream, Z_NO_FLUSH);
        if (code != Z_OK && code != Z_STREAM_END)
            return problem_new(400, "the body is not valid gzip: %s", stream->msg ? stream->msg : "it is cut short");
        text_add_bytes(plain, block, sizeof block - stream->avail_out);
        if (plain->size > limit)
            return problem_new(413, "the body inflates to over the limit of %zu bytes", limit);
        if (code == Z_STREAM_END && stream->avail_in == 0)
            return NULL;
        if (code == Z_STREAM_END) // a gzip file may have several members
            inflateReset(stream);
    }
}

problem *body_open(body *sent) {
    return body_open_within(sent, MAX_BODY_BYTES);
}

problem *body_open_within(body *sent, size_t limit) {
    text_add(&sent->content, "");
    if (!sent->gzipped)
        return NULL;
    body zipped = body_take(sent);
    z_stream stream = {.next_in = (Bytef *)zipped.content.data, .avail_in = (uInt)zipped.content.size};
    problem *fault = inflateInit2(&stream, GZIP_WINDOW_BITS) == Z_OK ? inflate_all(&stream, limit, &sent->content)
                                                                     : problem_new(503, "out of memory");
    inflateEnd(&stream);
    text_free(&zipped.content);
    return fault;
}

// At least as many as the JSON holds.
static size_t count_values(const text *json) {
    size_t count = 0;
    for (size_t i = 0; i < json->size; i++)
        count += json->data[i] == ',' || json->data[i] == '[' || json->data[i] == '{';
    return count;
}

problem *body_read_json(body *sent, size_t max_values, const char *what, json_t **document) {
    *document = NULL;
    problem *fault = body_open(sent);
    if (fault || sent->content.size == 0)
        return fault ? fault : problem_new(400, "the body is empty");
    if (count_values(&sent->content) > max_values)
        return problem_new(422, "the body is too large to be %s", what);
    grotto_error error = {0};
    const uint8_t *bytes = (const uint8_t *)sent->content.data;
    return problem_from_core(gr_json_parse("The body", bytes, sent->content.size, document, &error), &error);
}

body body_take(body *sent) {
    body taken = *sent;
    *sent = (body){0};
    return taken;
}
