#include "resources/plan.h"

#include "common/memory.h"

#include <grotto/manifest.h>

static void retire_plan(job *self) {
    plan *made = (plan *)self;
    free(made->stored_spec);
    grotto_spec_free(made->spec);
}

static void destroy_plan(job *self) {
    grotto_cave_free(((plan *)self)->cave);
    grotto_bytes_free(&((plan *)self)->shared_manifest);
}

static const job_type plan_type = {sizeof(plan), CACHE_PLANS, retire_plan, destroy_plan};

static problem *fetch_spec(job *self, const tools *with) {
    plan *made = (plan *)self;
    cave_record record;
    problem *fault = store_get_cave(with->store, &made->root, &record, &made->stored_spec);
    self->result_bytes = fault ? 0 : strlen(made->stored_spec);
    return fault;
}

problem *plan_read_stored_spec(const cave_id *root, const char *stored, grotto_spec **spec) {
    grotto_error error;
    grotto_status status = grotto_spec_read(stored, strlen(stored), spec, &error);
    if (status == GROTTO_NO_MEMORY)
        return problem_from_core(status, &error);
    if (status == GROTTO_OK && strcmp(grotto_spec_id(*spec), root->text) == 0)
        return NULL;
    return problem_new(500, "the stored spec of cave %s is damaged, or is from a newer release: %s", root->text,
                       status == GROTTO_OK ? "it does not give that id" : error.detail);
}

static problem *make_plan(job *self, const tools *with) {
    plan *made = (plan *)self;
    problem *fault = made->spec ? NULL : plan_read_stored_spec(&made->root, made->stored_spec, &made->spec);
    if (fault)
        return fault;
    grotto_error error;
    grotto_cancel cancel = job_cancel_of(self);
    grotto_status status = grotto_cave_plan(made->spec, with->worker, &cancel, &made->cave, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    grotto_cave_use_regions(made->cave, service_of(self)->regions);
    status = grotto_cave_write_manifest_shared(made->cave, &made->shared_manifest, &error);
    self->result_bytes = grotto_cave_describe(made->cave).memory_bytes + made->shared_manifest.size;
    return problem_from_core(status, &error);
}

static void start_planning(job *self) {
    if (job_charge(self))
        job_run(self, LANE_PLAN, make_plan, job_finish_if_room);
}

static job_key key_of(const cave_id *root) {
    job_key key;
    job_key_start(&key, &plan_type);
    job_key_add(&key, root->text, GROTTO_ID_LENGTH);
    return key;
}

problem *plan_unknown_generator(const cave_record *record) {
    return problem_new(409, "generator %d made this cave, and the newest that this server has is %d", record->generator,
                       GROTTO_GENERATOR);
}

plan *plan_get(service *owner, const cave_record *record) {
    job_key key = key_of(&record->root);
    plan *made = job_find(&owner->scheduler, &key);
    if (made)
        return made;
    made = job_new_shared(&owner->scheduler, &key);
    made->root = record->root;
    if (generator_is_known(record->generator))
        job_run(&made->job, LANE_READ, fetch_spec, start_planning);
    else
        job_fail(&made->job, plan_unknown_generator(record));
    return made;
}

plan *plan_get_for_spec(service *owner, grotto_spec *spec) {
    cave_id root = cave_id_from(grotto_spec_id(spec));
    job_key key = key_of(&root);
    plan *made = job_find(&owner->scheduler, &key);
    if (made) {
        grotto_spec_free(spec);
        return made;
    }
    made = job_new_shared(&owner->scheduler, &key);
    made->root = root;
    made->spec = spec;
    start_planning(&made->job);
    return made;
}

void plan_forget(service *owner, const cave_id *root) {
    job_key key = key_of(root);
    job_forget(&owner->scheduler, &key);
}
