#include "scheduler/job.h"

#include "common/memory.h"
#include "scheduler/scheduler.h"

#include <assert.h>

void job_key_start(job_key *key, const job_type *type) {
    uintptr_t tag = (uintptr_t)type;
    key->type = type;
    key->size = 0;
    job_key_add(key, &tag, sizeof tag);
}

void job_key_add(job_key *key, const void *value, size_t size) {
    assert(key->size + size <= sizeof key->bytes);
    memcpy(key->bytes + key->size, value, size);
    key->size += size;
}

static cache *cache_of(const job *self) {
    return &self->scheduler->caches[self->type->cache];
}

static void set_charge(job *self, size_t bytes) {
    cache_of(self)->held_bytes += bytes - self->charged;
    self->charged = bytes;
}

static size_t whole_size(const job *self) {
    return self->type->size + self->entry.key.size + self->result_bytes;
}

static job *create(scheduler *owner, const job_type *type, size_t key_size) {
    job *self = allocate_zeroed(type->size + key_size);
    self->type = type;
    self->scheduler = owner;
    self->references = 1;
    owner->job_count++;
    return self;
}

void *job_new(scheduler *owner, const job_type *type) {
    return create(owner, type, 0);
}

void *job_new_shared(scheduler *owner, const job_key *key) {
    job *self = create(owner, key->type, key->size);
    self->entry.key = table_key_of(memcpy((char *)self + key->type->size, key->bytes, key->size), key->size);
    self->listed = true;
    table_insert(&owner->jobs, &self->entry);
    cache_of(self)->misses++;
    return self;
}

static job *look_up(scheduler *owner, const job_key *key) {
    table_entry *entry = table_find(&owner->jobs, table_key_of(key->bytes, key->size));
    return entry ? job_retain(CONTAINER_OF(entry, job, entry)) : NULL;
}

void *job_find(scheduler *owner, const job_key *key) {
    job *self = look_up(owner, key);
    if (self)
        cache_of(self)->hits++;
    return self;
}

void *job_retain(job *self) {
    if (self->references++ == 0) {
        list_leave(&self->cache_node);
        cache_of(self)->idle_bytes -= self->charged;
        cache_of(self)->held_bytes += self->charged;
    }
    return self;
}

void job_unlist(job *self) {
    if (self->listed)
        table_remove(&self->scheduler->jobs, &self->entry);
    self->listed = false;
}

void job_forget(scheduler *owner, const job_key *key) {
    job *known = look_up(owner, key);
    if (known)
        job_unlist(known);
    job_release(known);
}

static void retire(job *self) {
    list_leave(&self->waiter.node);
    if (self->type->retire)
        self->type->retire(self);
    for (int i = 0; i < JOB_MAX_INPUTS; i++) {
        job_release(self->inputs[i]);
        self->inputs[i] = NULL;
    }
}

static void destroy(job *self) {
    if (!self->done)
        retire(self);
    if (self->type->destroy)
        self->type->destroy(self);
    set_charge(self, 0);
    self->scheduler->job_count--;
    free(self->fault);
    free(self);
}

void job_release(job *self) {
    if (!self || --self->references > 0)
        return;
    if (self->done && self->listed && !self->fault) {
        cache *home = cache_of(self);
        list_append(&home->idle, &self->cache_node);
        home->held_bytes -= self->charged;
        home->idle_bytes += self->charged;
        cache_trim(home);
        return;
    }
    job_unlist(self);
    self->scheduler->cancelled_count += !self->done;
    if (self->on_thread && !pool_withdraw(self->scheduler->pool, &self->task))
        self->task.cancelled = true; // destroyed when its work returns
    else
        destroy(self);
}

void *job_use(job *self, job *input) {
    int slot = 0;
    while (self->inputs[slot])
        slot++;
    assert(slot < JOB_MAX_INPUTS);
    self->inputs[slot] = input;
    return input;
}

void job_finish(job *self) {
    self->done = true;
    if (self->fault && !self->keeps_fault)
        job_unlist(self);
    set_charge(self, self->fault ? 0 : whole_size(self));
    retire(self);
    scheduler_wake_all(self->scheduler, &self->waiters);
}

void job_fail(job *self, problem *fault) {
    self->fault = fault;
    job_finish(self);
}

bool job_charge(job *self) {
    problem *fault = cache_make_room(cache_of(self), self->charged, whole_size(self));
    if (fault)
        job_fail(self, fault);
    else
        set_charge(self, whole_size(self));
    return !fault;
}

void job_finish_if_room(job *self) {
    if (job_charge(self))
        job_finish(self);
}

static void run_work(task *item, const tools *with) {
    job *self = CONTAINER_OF(item, job, task);
    self->fault = self->work(self, with);
}

static void after_work(task *item) {
    job *self = CONTAINER_OF(item, job, task);
    bool holds_itself = item->lane == LANE_WRITE;
    self->on_thread = false;
    if (self->task.cancelled) {
        destroy(self);
        return;
    }
    (self->fault ? job_finish : self->next)(self);
    if (holds_itself)
        job_release(self);
}

static void submit(job *self, lane where, const void *bulk_cave, job_work *work, job_step *next) {
    scheduler *owner = self->scheduler;
    size_t limit = self->admitted ? SIZE_MAX : owner->settings->max_queue;
    const uint64_t now = uv_hrtime();
    self->began = self->began ? self->began : now;
    self->task = (task){.lane = where,
                        .bulk = bulk_cave,
                        .cave = bulk_cave,
                        .due = queue_due(where, now, self->began),
                        .run = run_work,
                        .done = after_work};
    self->work = work;
    self->next = next;
    self->admitted = true;
    self->on_thread = pool_submit(owner->pool, &self->task, limit);
    if (!self->on_thread)
        job_fail(self, problem_new(503, "the %s queue is at its limit of %u tasks (--max-queue)", lane_name(where),
                                   owner->settings->max_queue));
    else if (where == LANE_WRITE)
        job_retain(self);
}

void job_run(job *self, lane where, job_work *work, job_step *next) {
    submit(self, where, NULL, work, next);
}

void job_run_bulk(job *self, lane where, const void *cave, job_work *work, job_step *next) {
    submit(self, where, cave, work, next);
}

void job_hurry(job *self) {
    if (self->on_thread && self->task.bulk && pool_withdraw(self->scheduler->pool, &self->task))
        job_run(self, LANE_CHUNK, self->work, self->next);
}

static void go_on(waiter *woken) {
    job *self = CONTAINER_OF(woken, job, waiter);
    if (self->awaited && self->awaited->fault)
        job_fail(self, problem_copy(self->awaited->fault));
    else
        self->next(self);
}

void job_wait_in(job *self, list *waiters, job_step *next) {
    self->awaited = NULL;
    self->next = next;
    self->waiter.wake = go_on;
    list_append(waiters, &self->waiter.node);
}

void job_after(job *self, job *other, job_step *next) {
    job_wait_in(self, &other->waiters, next);
    self->awaited = other;
    if (other->done) {
        list_leave(&self->waiter.node);
        go_on(&self->waiter);
    }
}

static bool is_cancelled(void *self) {
    return pool_is_cancelled(&((job *)self)->task);
}

grotto_cancel job_cancel_of(job *self) {
    return (grotto_cancel){is_cancelled, self};
}
