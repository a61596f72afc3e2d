// How a daemon learns what other daemons have done to the store.
//
// Polling is enough to be right. PostgreSQL's notifications only make it quick, and may be lost or unavailable.
#ifndef GROTTOD_STORE_NEWS_H
#define GROTTOD_STORE_NEWS_H

#include "store/runs.h"

// Deletions are counted in buckets, by the first byte of the caves' ids. When a count moves, a daemon checks each of
// its caves of that bucket before it next serves it. So nothing grows, and no clock is involved.
enum {
    DELETION_BUCKETS = 256
};

size_t deletion_bucket(const cave_id *id);

typedef struct store_news {
    int64_t deletions[DELETION_BUCKETS];
    bool has_garbage; // something waits for store_expire or store_collect
} store_news;

problem *store_read_news(store *db, store_news *news);

// `worlds` is a JSON object with a list for each world's name: its `created`, its run and its cave's id. This visits
// those that are no longer so.
typedef void world_visitor(void *context, const char *name);
problem *store_find_moved(store *db, const char *worlds, world_visitor *visit, void *context);

// Waits a while for notifications, and visits the name of each world that has moved, or "" if caves were deleted.
// Returns false if some may have been missed since the last call.
bool store_listen(store *db, int milliseconds, world_visitor *visit, void *context);

#endif
