// A stored cave, with its history in memory. Every request under /caves/ID starts with one.
#ifndef GROTTOD_JOBS_CAVE_H
#define GROTTOD_JOBS_CAVE_H

#include "jobs/history.h"
#include "jobs/plan.h"

typedef struct cave {
    job job;
    cave_record record;
    revision *revision; // NULL for a root

    plan *plan; // while the history is loaded; NULL for a cave of another generator, whose edits are not indexed
    struct ancestry *ancestry;
} cave;

cave *cave_get(service *owner, const cave_id *id);
// Keeps a cave that was just written in memory. Takes the revision over.
void cave_remember(service *owner, const cave_record *record, revision *edited);
void cave_forget(service *owner, const cave_id *id);

#endif
