// A job is a computation and then its result. One idea gives shared work, cancellation and every cache:
//
// - Whoever wants a job holds a reference to it. Asking for one with the same key gives the same job.
// - An unfinished job that loses its last reference is cancelled, and lets go of the jobs that it needed.
// - A finished job that loses its last reference stays in a cache, until that cache is over its budget.
//
// A job is a chain of steps on the loop. Each step ends with exactly one of job_run, job_after, job_wait_in, job_finish
// and job_fail. While its work runs on a thread, the loop leaves the job's own fields alone, so none of them has a
// lock.
#ifndef GROTTOD_SCHEDULER_JOB_H
#define GROTTOD_SCHEDULER_JOB_H

#include "common/table.h"
#include "scheduler/pool.h"

#include <stdatomic.h>

typedef struct job job;
typedef struct scheduler scheduler;
typedef void job_step(job *self);
typedef problem *job_work(job *self, const tools *with);

// A job or a request that is waiting. It is woken from the top of the loop, never from inside another's step.
typedef struct waiter {
    list_node node;
    void (*wake)(struct waiter *);
} waiter;

typedef enum cache_id {
    CACHE_ANSWERS,
    CACHE_PLANS,
    CACHE_CAVES,
    CACHE_SPOOL,
    CACHE_COUNT,
} cache_id;

typedef struct job_type {
    size_t size; // of a struct that starts with a job
    cache_id cache;
    job_step *retire;  // frees what only the work needed: called once, when it is finished, failed or cancelled
    job_step *destroy; // frees the result. Either may be NULL
} job_type;

enum {
    JOB_MAX_INPUTS = 3,
    JOB_MAX_KEY_BYTES = 256
};

struct job {
    const job_type *type;
    scheduler *scheduler;
    table_entry entry;
    list_node cache_node;
    size_t references;
    size_t charged;      // against its cache
    size_t result_bytes; // what job_charge will charge; the work may set it
    problem *fault;      // read it only when `done`
    bool done, listed, admitted, on_thread;
    bool keeps_fault; // it stays listed after failing, for someone who will come back to ask
    list waiters;

    job *inputs[JOB_MAX_INPUTS];
    job *awaited;
    waiter waiter;
    uint64_t began; // when its first work was queued, unless it is set before that; see queue_due
    task task;
    job_work *work;
    job_step *next;
};

typedef struct job_key {
    const job_type *type;
    size_t size;
    uint8_t bytes[JOB_MAX_KEY_BYTES];
} job_key;

void job_key_start(job_key *key, const job_type *type);
// The value must have no padding.
void job_key_add(job_key *key, const void *value, size_t size);

// These give the caller a reference. job_find gives NULL if there is no such job.
void *job_new(scheduler *owner, const job_type *type);
void *job_find(scheduler *owner, const job_key *key);
void *job_new_shared(scheduler *owner, const job_key *key);
void *job_retain(job *self);
// Takes NULL.
void job_release(job *self);
// Nobody else will be given this job. Those who have it keep it.
void job_unlist(job *self);
// The same for the job with this key, if there is one.
void job_forget(scheduler *owner, const job_key *key);

// Takes over a reference to `input`, until `self` is retired, and returns it.
void *job_use(job *self, job *input);

// Runs `work` on a thread, then `next`. Only a job's first work is refused for a full queue, so none is left half done.
// Work in LANE_WRITE is never cancelled.
void job_run(job *self, lane where, job_work *work, job_step *next);
void job_run_bulk(job *self, lane where, const void *cave, job_work *work, job_step *next);
// Goes on when `other` has finished, or fails as it did.
void job_after(job *self, job *other, job_step *next);
// Goes on when the list is woken.
void job_wait_in(job *self, list *waiters, job_step *next);
void job_finish(job *self);
// The same, but fails with 503 if too much of the cache is in use to hold the result.
void job_finish_if_room(job *self);
void job_fail(job *self, problem *fault);

// Charges `result_bytes`. If there is no room for them, it fails the job and returns false.
bool job_charge(job *self);
// Moves bulk work that has not started to LANE_CHUNK: someone is waiting for just this.
void job_hurry(job *self);
grotto_cancel job_cancel_of(job *self);

#endif
