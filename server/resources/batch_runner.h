// Runners share out the parts of a query. Each has one short task at a time, so other work gets its turns between them.
#ifndef GROTTOD_RESOURCES_BATCH_RUNNER_H
#define GROTTOD_RESOURCES_BATCH_RUNNER_H

#include "resources/cave.h"

#include <grotto/batch.h>

// A finished job, so that the batch lasts while a cancelled runner is still on its thread.
typedef struct shared_batch {
    job job;
    grotto_batch *batch;
    cave *cave;
    plan *plan;
    size_t runner_count; // how many to start
    size_t next_part;
    size_t read_bytes; // the batch's memory before any runner started
    bool failed;
} shared_batch;

// Takes the batch over.
shared_batch *batch_share(grotto_batch *batch, cave *source, plan *made);
// It finishes when no part is left, or when another runner has failed.
job *batch_runner_start(shared_batch *shared);

#endif
