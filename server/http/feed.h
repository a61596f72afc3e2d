// One listener's stream of a world's events. It holds no thread, and no events of its own: only a place among the
// pages that all listeners share.
#ifndef GROTTOD_HTTP_FEED_H
#define GROTTOD_HTTP_FEED_H

#include <stdint.h>

typedef struct feed feed;

// Several times a second. `now` is in milliseconds.
void feed_tick(feed *flow, uint64_t now);
// Takes NULL.
void feed_free(feed *flow);

#endif
