#include "resources/submission.h"

#include "common/memory.h"
#include "resources/cave.h"

static void retire_submission(job *self) {
    submission *posted = (submission *)self;
    text_free(&posted->body.content);
    root_cave_free(&posted->root);
}

static void destroy_submission(job *self) {
    job_release((job *)((submission *)self)->plan);
}

static const job_type submission_type = {sizeof(submission), CACHE_ANSWERS, retire_submission, destroy_submission};

static problem *read_spec(job *self, const tools *with) {
    (void)with;
    submission *posted = (submission *)self;
    problem *fault = body_open(&posted->body);
    if (fault)
        return fault;
    grotto_error error;
    root_cave *root = &posted->root;
    grotto_status status = grotto_spec_read(posted->body.content.data, posted->body.content.size, &root->spec, &error);
    text_free(&posted->body.content);
    fault = status == GROTTO_OK ? root_cave_describe(root, root->spec) : problem_from_core(status, &error);
    self->result_bytes = 2 * root->canonical.size; // the typed spec is no larger than its text
    return fault;
}

static problem *store_spec(job *self, const tools *with) {
    submission *posted = (submission *)self;
    const store_root root = root_cave_stored(&posted->root);
    return store_add_root(with->store, &root, &posted->created);
}

static void after_storing(job *self) {
    submission *posted = (submission *)self;
    cave_remember(service_of(self), &posted->root.record, NULL, posted->deletions);
    self->result_bytes = 0;
    job_finish(self);
}

static void after_planning(job *self) {
    ((submission *)self)->deletions = service_of(self)->news.deletions;
    job_run(self, LANE_WRITE, store_spec, after_storing);
}

static void after_reading(job *self) {
    submission *posted = (submission *)self;
    if (!job_charge(self))
        return;
    posted->plan = root_cave_plan(&posted->root, service_of(self));
    job_after(self, &posted->plan->job, after_planning);
}

submission *submission_start(service *owner, body sent, uint32_t lifetime) {
    submission *posted = job_new(&owner->scheduler, &submission_type);
    posted->body = sent;
    posted->root.lifetime = lifetime;
    job_run(&posted->job, body_lane(&sent), read_spec, after_reading);
    return posted;
}
