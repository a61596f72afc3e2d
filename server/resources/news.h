// Keeps the daemon abreast of what other daemons do to the store, and of what has expired. It belongs to the loop.
#ifndef GROTTOD_RESOURCES_NEWS_H
#define GROTTOD_RESOURCES_NEWS_H

#include "scheduler/scheduler.h"
#include "store/news.h"

typedef struct service service;

typedef struct news {
    job *reader;
    list next_poll; // waiters, who will then try the store again
    bool store_is_away;
    uint64_t deletions;                       // how often a bucket's count has been seen to move
    uint64_t last_deletion[DELETION_BUCKETS]; // `deletions`, just after this bucket's last did
} news;

void news_start(service *owner);
void news_stop(service *owner);

// Whether a cave that was in the store when `deletions` had that value must be looked up before it is served.
static inline bool news_doubts(const news *heard, const cave_id *id, uint64_t deletions) {
    return heard->deletions > deletions && !heard->store_is_away &&
           heard->last_deletion[deletion_bucket(id)] > deletions;
}

#endif
