// The threads: the workers, and those of the store's lanes. Call these functions from the loop.
#ifndef GROTTOD_SCHEDULER_POOL_H
#define GROTTOD_SCHEDULER_POOL_H

#include "config.h"
#include "scheduler/queue.h"

#include <grotto/query.h>
#include <uv.h>

typedef struct pool pool;

typedef struct pool_figures {
    uint64_t waiting[LANE_COUNT], running[LANE_COUNT], finished[LANE_COUNT];
    grotto_profile profile;
} pool_figures;

// Opens the store. The workers share the cache. `signal` is sent when there are finished tasks to collect.
problem *pool_start(const config *settings, grotto_cache *shared, uv_async_t *signal, pool **started);
// Runs what still waits, then collects it.
void pool_stop(pool *threads);

// False if the lane already has `limit` tasks that are not bulk.
bool pool_submit(pool *threads, task *item, size_t limit);
// False if the task has started.
bool pool_withdraw(pool *threads, task *item);
// Calls `done` for each finished task.
void pool_collect(pool *threads);
pool_figures pool_read_figures(pool *threads);

// For a running task, on any thread. Its own thread waits here while the task is paused.
bool pool_is_cancelled(task *item);

#endif
