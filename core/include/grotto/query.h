// Asking a cave: raycasts, points and spawn spots. The answers agree with its level 0 shell, edits included.
#ifndef GROTTO_QUERY_H
#define GROTTO_QUERY_H

#include <grotto/history.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- The cache: what queries have made of chunks

// Any number of threads and caves may share one. It knows a chunk by its spec's id and its history's `version_of`, so
// an edit costs only the chunks that it touches.
typedef struct grotto_cache grotto_cache;

// It passes `budget` bytes only while open queries hold more than that. NULL when memory runs out.
grotto_cache *grotto_cache_create(size_t budget);
// Only after every query that uses it.
void grotto_cache_free(grotto_cache *cache);
size_t grotto_cache_bytes(grotto_cache *cache);

// ---- Queries: one thread's view of one state of a cave

typedef struct grotto_query grotto_query;

// All that it points to must outlive the query.
typedef struct grotto_query_def {
    const grotto_cave *cave;
    const grotto_history *history; // NULL for an unedited cave. After an edit, open a new query
    grotto_cache *cache;
    grotto_worker *worker;
    const grotto_cancel *cancel;
    size_t chunk_limit; // making more chunks than this is GROTTO_OVER_LIMIT; 0 for no limit
} grotto_query_def;

// It makes no chunk, and takes about a microsecond.
grotto_status grotto_query_open(const grotto_query_def *def, grotto_query **query, grotto_error *error);
void grotto_query_free(grotto_query *query);
// How many it has had to make because the cache lacked them.
size_t grotto_query_chunks_made(const grotto_query *query);

#ifdef __cplusplus
}
#endif

#endif
