#include "resources/submission.h"

#include "common/memory.h"
#include "resources/cave.h"

static void retire_submission(job *self) {
    submission *posted = (submission *)self;
    text_free(&posted->body.content);
    grotto_spec_free(posted->spec);
    text_free(&posted->canonical);
    free(posted->name);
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
    grotto_bytes canonical;
    grotto_error error;
    grotto_status status =
        grotto_spec_read(posted->body.content.data, posted->body.content.size, &posted->spec, &error);
    text_free(&posted->body.content);
    if (status == GROTTO_OK)
        status = grotto_spec_write(posted->spec, &canonical, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    text_add_bytes(&posted->canonical, canonical.data, canonical.size);
    grotto_bytes_free(&canonical);
    posted->id = cave_id_from(grotto_spec_id(posted->spec));
    posted->generator = grotto_spec_generator(posted->spec);
    posted->name = grotto_spec_name(posted->spec) ? copy_string(grotto_spec_name(posted->spec)) : NULL;
    self->result_bytes = 2 * posted->canonical.size; // the typed spec is no larger than its text
    return NULL;
}

static problem *store_spec(job *self, const tools *with) {
    submission *posted = (submission *)self;
    return store_add_root(with->store, &posted->id, posted->generator, posted->name, posted->canonical.data, &posted->created);
}

static void after_storing(job *self) {
    const submission *posted = (submission *)self;
    cave_remember(service_of(self), &(cave_record){.id = posted->id, .root = posted->id, .generator = posted->generator}, NULL);
    self->result_bytes = 0;
    job_finish(self);
}

static void after_planning(job *self) {
    job_run(self, LANE_WRITE, store_spec, after_storing);
}

static void after_reading(job *self) {
    submission *posted = (submission *)self;
    if (!job_charge(self))
        return;
    posted->plan = plan_get_for_spec(service_of(self), posted->spec);
    posted->spec = NULL;
    job_after(self, &posted->plan->job, after_planning);
}

submission *submission_start(service *owner, body sent) {
    submission *posted = job_new(&owner->scheduler, &submission_type);
    posted->body = sent;
    job_run(&posted->job, body_lane(&sent), read_spec, after_reading);
    return posted;
}
