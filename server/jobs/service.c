#include "jobs/service.h"

#include "common/limits.h"
#include "common/memory.h"
#include "jobs/export.h"

problem *service_start(service *self, const config *settings, uv_async_t *signal) {
    *self = (service){.settings = settings};
    problem *fault = pool_start(settings, signal, &self->pool);
    if (fault)
        return fault;
    self->history = history_new();
    size_t cache = settings->cache_mb * MEBIBYTE, plans = settings->plan_mb * MEBIBYTE;
    self->shelves[SHELF_ANSWERS] = (shelf){.name = "answers", .budget = cache, .limit = MAX_ANSWER_MB * MEBIBYTE};
    self->shelves[SHELF_PLANS] = (shelf){
        .name = "plans",
        .flag = " (twice --plan-mb)",
        .budget = plans,
        .limit = 2 * plans,
        .always_kept = 2,
    };
    self->shelves[SHELF_CAVES] = (shelf){
        .name = "caves",
        .budget = settings->history_mb * MEBIBYTE,
        .limit = SIZE_MAX,
        .always_kept = 2,
        .shared_bytes = history_bytes(self->history),
    };
    self->shelves[SHELF_SPOOL] = (shelf){
        .name = "exports",
        .flag = " (--spool-mb)",
        .budget = smaller(cache, settings->spool_mb * MEBIBYTE),
        .limit = settings->spool_mb * MEBIBYTE,
        .limit_covers_idle = true,
    };
    return NULL;
}

void service_stop(service *self) {
    self->stopping = true;
    exports_expire(self, UINT64_MAX);
    while (self->job_count > 0) { // cancelled work has yet to return, or a write to end
        service_advance(self);
        for (int i = 0; i < SHELF_COUNT; i++)
            shelf_empty(&self->shelves[i]);
        uv_sleep(1);
    }
    pool_stop(self->pool);
    history_free(self->history);
    table_free(&self->jobs);
}

void service_advance(service *self) {
    pool_collect(self->pool);
    for (list_node *node; (node = list_take_first(&self->woken));) {
        waiter *woken = CONTAINER_OF(node, waiter, node);
        woken->wake(woken);
    }
}

void service_wake_all(service *self, list *waiters) {
    list_append_all(&self->woken, waiters);
}
