// Prometheus metrics. Every label is from a fixed set, so no client can add a series.
#ifndef GROTTOD_HTTP_METRICS_H
#define GROTTOD_HTTP_METRICS_H

#include "http/routes.h"

enum {
    FIRST_STATUS = 200,
    STATUS_COUNT = 400,
    LATENCY_BUCKETS = 12
};

typedef struct route_metrics {
    uint64_t by_status[STATUS_COUNT];
    uint64_t by_latency[LATENCY_BUCKETS];
    uint64_t nanoseconds;
} route_metrics;

typedef struct metrics {
    route_metrics routes[MAX_ROUTES];
} metrics;

struct server;

// `matched` may be NULL.
void metrics_count_request(metrics *figures, const route *matched, unsigned status, uint64_t nanoseconds);
void metrics_write(struct server *owner, text *page);

#endif
