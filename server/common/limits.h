// The fixed limits on what a request can make large; docs/operations.md lists them. The others are flags.
#ifndef GROTTOD_COMMON_LIMITS_H
#define GROTTOD_COMMON_LIMITS_H

#include <grotto/batch.h>

#define MEBIBYTE ((size_t)1 << 20)

enum {
    MAX_TARGET_BYTES = 2048,
    MAX_VALUE_BYTES = 256,                    // of a query parameter
    MAX_BODY_BYTES = GROTTO_MAX_SPEC_BYTES,   // before and after inflation
    MAX_SAVE_BYTES = 1 << 30,                 // likewise. The longest history takes under half of it
    MAX_QUERY_BYTES = GROTTO_MAX_BATCH_BYTES, // likewise
    MAX_NAME_BYTES = 128,                     // of a world, or an Idempotency-Key
    MAX_CONDITION_BYTES = 512,                // of an If-Match
    MAX_LIFETIME_SECONDS = 1000000000,
    MAX_PAGE_ITEMS = 10000,
    MAX_PAGE_REQUEST_BYTES = 4 << 20, // a page of edits ends early once its `requests` and meshes take this much
    MAX_STREAM_CHUNKS = 1 << 20,
    MAX_LISTED_CHUNKS = 1 << 17, // in the body of a request for a stream
    MAX_EXPORT_CHUNKS = 1 << 16,
    MAX_EDIT_CHUNKS = 1 << 18, // level 0 chunks in the boxes around one request's edits, summed
    MAX_HISTORY_EDITS = 1000000,
    MAX_HISTORY_CHANGES = 4000000, // level 0 chunks whose rock each edit of a history touches, summed
    MAX_CHANGES_LISTED = 1 << 20,
    MAX_RUNNING_EXPORTS = 4,
    SPARE_SMALL_EXPORTS = 2, // besides those, so that large ones cannot keep a small one waiting
    SMALL_EXPORT_CHUNKS = 512,
    MAX_UPLOAD_MB = 128, // of all the large bodies in memory
    MAX_ANSWER_MB = 256, // of all the answers on their way to clients
};

#endif
