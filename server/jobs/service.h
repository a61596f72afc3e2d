// Everything that the daemon knows apart from its connections. It belongs to the loop.
#ifndef GROTTOD_JOBS_SERVICE_H
#define GROTTOD_JOBS_SERVICE_H

#include "jobs/history.h"
#include "jobs/job.h"
#include "jobs/shelf.h"

struct service {
    const config *settings;
    pool *pool;
    history *history;
    table jobs; // the shared ones
    shelf shelves[SHELF_COUNT];
    list woken; // waiters

    size_t export_count, running_exports;
    list waiting_exports; // waiters, for a turn to run
    list polled_exports;

    bool stopping;
    size_t job_count;
    uint64_t cancelled_count;
};

// `signal` is sent when service_advance has something to do.
problem *service_start(service *self, const config *settings, uv_async_t *signal);
// Every reference to a job must have been released.
void service_stop(service *self);
// Collects finished work and wakes those who waited for it.
void service_advance(service *self);
void service_wake_all(service *self, list *waiters);

#endif
