// A query as JSON: {"points": [...], "rays": [...], "paths": [...]} in, and their answers out. See docs/queries.md.
//
// Read a batch; step each of its parts until it is done, on any threads; write it. The text does not depend on the
// order.
#ifndef GROTTO_BATCH_H
#define GROTTO_BATCH_H

#include <grotto/query.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GROTTO_MAX_BATCH_BYTES (32 << 20)
#define GROTTO_MAX_BATCH_ITEMS (1 << 17) // points and rays together
#define GROTTO_MAX_BATCH_PATHS 4096
#define GROTTO_MAX_BATCH_CHUNKS (1 << 18) // that all its steps make, because the cache lacks them

typedef struct grotto_batch grotto_batch;

typedef struct grotto_batch_info {
    size_t points, rays, paths;
    size_t parts;
    size_t chunks_made, memory_bytes; // so far
} grotto_batch_info;

// The text may be freed afterwards.
grotto_status grotto_batch_read(const void *json, size_t size, grotto_batch **batch, grotto_error *error);
// Before the cave that it has been stepped in.
void grotto_batch_free(grotto_batch *batch);
grotto_batch_info grotto_batch_describe(const grotto_batch *batch);

// Goes on with one part until it is done, or has made about `chunks` chunks. Threads may step different parts at once,
// each with a query of its own, but all must show the same cave and edits. A step that failed may be tried again.
grotto_status grotto_batch_step(grotto_batch *batch, size_t part, grotto_query *query, size_t chunks, bool *done,
                                grotto_error *error);
// Once every part is done.
grotto_status grotto_batch_write(const grotto_batch *batch, grotto_bytes *bytes, grotto_error *error);

// What grotto_query_spots finds, as {"spots": [...]}.
grotto_status grotto_query_write_spots(grotto_query *query, const grotto_spots_def *def, grotto_bytes *bytes,
                                       grotto_error *error);

#ifdef __cplusplus
}
#endif

#endif
