#include "resources/batch_runner.h"

#include "common/memory.h"
#include "resources/cave_query.h"

enum {
    CHUNKS_A_TASK = 16
};

typedef struct runner {
    job job;
    shared_batch *shared;
    size_t part;
    bool part_done;
} runner;

static void destroy_shared(job *self) {
    shared_batch *shared = (shared_batch *)self;
    grotto_batch_free(shared->batch);
    job_release(&shared->plan->job);
    job_release(&shared->cave->job);
}

static void retire_runner(job *self) {
    ((runner *)self)->shared->failed |= self->fault != NULL;
}

static const job_type shared_type = {sizeof(shared_batch), CACHE_ANSWERS, NULL, destroy_shared};
static const job_type runner_type = {sizeof(runner), CACHE_ANSWERS, retire_runner, NULL};

shared_batch *batch_share(grotto_batch *batch, cave *source, plan *made) {
    const grotto_batch_info read = grotto_batch_describe(batch);
    shared_batch *shared = job_new(source->job.scheduler, &shared_type);
    shared->batch = batch;
    shared->cave = job_retain(&source->job);
    shared->plan = job_retain(&made->job);
    shared->runner_count = smaller(read.parts, source->job.scheduler->settings->threads);
    shared->read_bytes = read.memory_bytes;
    job_finish(&shared->job);
    return shared;
}

static problem *step_part(job *self, const tools *with) {
    runner *own = (runner *)self;
    const shared_batch *shared = own->shared;
    cave_query view;
    problem *fault = cave_query_open(&view, self, with, shared->plan, shared->cave->edited);
    if (fault)
        return fault;
    grotto_error error;
    grotto_status status =
        grotto_batch_step(shared->batch, own->part, view.query, CHUNKS_A_TASK, &own->part_done, &error);
    grotto_query_free(view.query);
    return problem_from_core(status, &error);
}

// Each runner is charged an equal share of the answers so far.
static void go_on(job *self) {
    runner *own = (runner *)self;
    shared_batch *shared = own->shared;
    const grotto_batch_info so_far = grotto_batch_describe(shared->batch);
    self->result_bytes = (so_far.memory_bytes - shared->read_bytes) / shared->runner_count;
    if (!job_charge(self))
        return;
    if (own->part_done)
        own->part = shared->next_part++;
    if (own->part >= so_far.parts || shared->failed)
        job_finish(self);
    else
        job_run(self, LANE_STREAM, step_part, go_on);
}

job *batch_runner_start(shared_batch *shared) {
    runner *own = job_new(shared->job.scheduler, &runner_type);
    own->shared = job_use(&own->job, job_retain(&shared->job));
    own->part_done = true;
    go_on(&own->job);
    return &own->job;
}
