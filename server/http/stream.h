// A stream of chunks. It works only a window ahead of what the client has read, so a stalled client costs nothing.
#ifndef GROTTOD_HTTP_STREAM_H
#define GROTTOD_HTTP_STREAM_H

#include "http/request.h"
#include "resources/chunk.h"

typedef struct stream stream;

// Answers with the request's listing. `with_empty` gives the chunks that have no geometry a frame too.
void stream_respond(request *asked, const encoding *wanted, bool with_empty);
// Takes NULL.
void stream_free(stream *flow);

#endif
