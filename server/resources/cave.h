// A stored cave, with its history in memory. Every request under /caves/ID starts with one.
#ifndef GROTTOD_RESOURCES_CAVE_H
#define GROTTOD_RESOURCES_CAVE_H

#include "history/history.h"
#include "resources/plan.h"

typedef struct cave {
    job job;
    cave_record record;
    edited_cave *edited; // NULL for a root
    uint64_t deletions;  // that the daemon had heard of when the store was last known to have it

    plan *plan; // while the history is loaded; NULL for a cave of an unknown generator, whose edits are not indexed
    struct ancestry *ancestry;
} cave;

cave *cave_get(service *owner, const cave_id *id);
// Keeps a cave that was just written in memory. Takes `edited` over. `deletions` is the news's from before the write.
void cave_remember(service *owner, const cave_record *record, edited_cave *edited, uint64_t deletions);
void cave_forget(service *owner, const cave_id *id);

#endif
