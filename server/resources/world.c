#include "resources/world.h"

#include "common/limits.h"
#include "common/memory.h"
#include "resources/cave.h"
#include "resources/manifest.h"
#include "resources/service.h"

typedef struct world {
    answer answer;
    char name[MAX_NAME_BYTES + 1], key[MAX_NAME_BYTES + 1];
    body body;
    cave_record record;
    plan *plan;
    job_step *after_plan;

    grotto_edits edits;
    text canonical_edits;
    footprint footprint;
    edited_cave *edited;
} world;

static void retire_world(job *self) {
    world *match = (world *)self;
    text_free(&match->body.content);
    grotto_edits_free(&match->edits);
    text_free(&match->canonical_edits);
    footprint_free(&match->footprint);
    job_release((job *)match->plan);
}

static const job_type world_type = {sizeof(world), CACHE_ANSWERS, retire_world, answer_destroy};

static world *new_world_job(service *owner, const char *name, body sent, bool gzip, job_step *after_plan) {
    world *match = job_new(&owner->scheduler, &world_type);
    snprintf(match->name, sizeof match->name, "%s", name);
    match->body = sent;
    match->answer.gzip = gzip;
    match->after_plan = after_plan;
    return match;
}

static void wait_for_plan(job *self) {
    world *match = (world *)self;
    job_release((job *)match->plan);
    match->plan = plan_get(service_of(self), &match->record);
    job_after(self, &match->plan->job, match->after_plan);
}

static problem *write_manifest(job *self, const tools *with) {
    world *match = (world *)self;
    const footprint *changed = match->edits.count > 0 ? &match->footprint : NULL;
    return manifest_answer(&match->answer, with, &match->record, match->plan, changed);
}

// ---- Reading

static problem *fetch_world(job *self, const tools *with) {
    world *match = (world *)self;
    return store_get_world(with->store, match->name, &match->record);
}

static void describe(job *self) {
    job_run(self, LANE_CHUNK, write_manifest, job_finish_if_room);
}

answer *world_read(service *owner, const char *name, bool gzip) {
    world *match = new_world_job(owner, name, (body){0}, gzip, describe);
    job_run(&match->answer.job, LANE_READ, fetch_world, wait_for_plan);
    return &match->answer;
}

// ---- Starting. Whatever may be refused comes before the write, so that a refusal means that nothing was written.

static void acknowledge(job *self) {
    job_run(self, LANE_CHUNK, write_manifest, job_finish);
}

static problem *read_cave_id(job *self, const tools *with) {
    (void)with;
    world *match = (world *)self;
    json_t *document;
    problem *fault = body_read_json(&match->body, 1000, "{\"cave\": ID}", &document);
    const char *digits = json_string_value(json_object_get(document, "cave"));
    if (digits && json_object_size(document) == 1 && cave_id_is_valid(digits))
        match->record.id = cave_id_from(digits);
    else if (!fault)
        fault = problem_new(422, "the body must be {\"cave\": ID}, with a cave's 32 hex digits and no other key");
    json_decref(document);
    return fault;
}

static problem *fetch_cave(job *self, const tools *with) {
    world *match = (world *)self;
    cave_id id = match->record.id;
    return store_get_cave(with->store, &id, &match->record, NULL);
}

static void look_up_cave(job *self) {
    job_run(self, LANE_READ, fetch_cave, wait_for_plan);
}

static problem *store_world(job *self, const tools *with) {
    world *match = (world *)self;
    return store_add_world(with->store, match->name, &match->record.id, &match->answer.created);
}

static void add_world(job *self) {
    job_run(self, LANE_WRITE, store_world, acknowledge);
}

answer *world_start(service *owner, const char *name, body sent, bool gzip) {
    world *match = new_world_job(owner, name, sent, gzip, add_world);
    job_run(&match->answer.job, body_lane(&sent), read_cave_id, look_up_cave);
    return &match->answer;
}

// ---- Editing

static problem *read_edits(world *match) {
    problem *fault = body_open(&match->body);
    if (fault)
        return fault;
    grotto_bytes canonical;
    grotto_error error;
    grotto_status status = grotto_edits_read(match->body.content.data, match->body.content.size, &match->edits, &error);
    if (status == GROTTO_OK)
        status = grotto_edits_write(match->edits, &canonical, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    text_add_bytes(&match->canonical_edits, canonical.data, canonical.size);
    grotto_bytes_free(&canonical);
    return match->edits.count > 0 ? NULL : problem_new(422, "there are no edits: give at least one");
}

static problem *check_edits(job *self, const tools *with) {
    (void)with;
    world *match = (world *)self;
    problem *fault = match->edits.count > 0 ? NULL : read_edits(match);
    footprint_free(&match->footprint);
    if (!fault)
        fault = footprint_check_size(match->plan->cave, match->edits);
    if (!fault)
        match->footprint = footprint_of(match->plan->cave, match->edits);
    text_free(&match->body.content);
    self->result_bytes = match->edits.count * sizeof(grotto_edit) + match->canonical_edits.size +
                         match->footprint.capacity * sizeof(touch);
    return fault;
}

static problem *store_edits(job *self, const tools *with) {
    world *match = (world *)self;
    store_edit edit = {
        .world = match->name,
        .key = match->key[0] ? match->key : NULL,
        .root = match->record.root,
        .request = {match->canonical_edits.data, (uint32_t)match->edits.count, (uint32_t)match->footprint.finest_count},
    };
    problem *fault = store_append(with->store, &edit, &match->record);
    if (fault || !cave_id_equal(&match->record.root, &edit.root))
        return fault;
    // A parent that is not in memory is left for whoever first asks for a chunk.
    history *all = service_of(self)->history;
    edited_cave *parent = history_find(all, &match->record.parent);
    if (parent || cave_id_equal(&match->record.parent, &match->record.root))
        match->edited = history_extend(all, parent, &match->record, match->edits, &match->footprint);
    history_release(all, parent);
    return NULL;
}

static void after_storing_edits(job *self) {
    world *match = (world *)self;
    if (!cave_id_equal(&match->record.root, &match->plan->root)) {
        wait_for_plan(self);
        return;
    }
    if (match->edited)
        cave_remember(service_of(self), &match->record, match->edited);
    acknowledge(self);
}

static void after_checking_edits(job *self) {
    if (job_charge(self))
        job_run(self, LANE_WRITE, store_edits, after_storing_edits);
}

static void start_checking_edits(job *self) {
    job_run(self, body_lane(&((world *)self)->body), check_edits, after_checking_edits);
}

answer *world_edit(service *owner, const char *name, const char *key, body sent, bool gzip) {
    world *match = new_world_job(owner, name, sent, gzip, start_checking_edits);
    snprintf(match->key, sizeof match->key, "%s", key ? key : "");
    job_run(&match->answer.job, LANE_READ, fetch_world, wait_for_plan);
    return &match->answer;
}
