// The library's view of one state of a cave, for the length of one task.
#ifndef GROTTOD_RESOURCES_CAVE_QUERY_H
#define GROTTOD_RESOURCES_CAVE_QUERY_H

#include "resources/plan.h"

// Must not be moved while it is open.
typedef struct cave_query {
    grotto_query *query; // free it with grotto_query_free
    grotto_history history;
    grotto_cancel cancel;
} cave_query;

// `edited` is NULL for a root. The query stops when the job is cancelled.
problem *cave_query_open(cave_query *view, job *self, const tools *with, const plan *made, const edited_cave *edited);
// The same on any history. It fails rather than make more than `chunk_limit` chunks, unless that is 0.
problem *cave_query_open_with(cave_query *view, job *self, const tools *with, const plan *made, grotto_history edits,
                              size_t chunk_limit);

#endif
