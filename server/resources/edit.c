#include "resources/edit.h"

#include "common/memory.h"
#include "resources/cave.h"
#include "resources/edit_request.h"
#include "resources/event_text.h"
#include "resources/events.h"
#include "resources/manifest.h"

typedef struct edit {
    answer answer;
    edit_def def;
    body body;
    live_world *world;
    cave_record newest; // as last seen
    plan *plan;

    grotto_request request;
    text canonical;
    footprint footprint;
    grotto_chunk_list changed;

    uint64_t deletions; // see cave_remember
    bool has_listeners;
    appended result;
    edited_cave *edited;
    text event;
} edit;

static void retire_edit(job *self) {
    edit *dig = (edit *)self;
    text_free(&dig->body.content);
    grotto_request_free(&dig->request);
    text_free(&dig->canonical);
    footprint_free(&dig->footprint);
    free(dig->changed.keys);
    free(dig->result.document);
    text_free(&dig->event);
    job_release((job *)dig->plan);
    live_world_release(dig->world);
}

static const job_type edit_type = {sizeof(edit), CACHE_ANSWERS, retire_edit, answer_destroy};

static problem *write_manifest(job *self, const tools *with) {
    edit *dig = (edit *)self;
    return manifest_answer(&dig->answer, with, &dig->newest, dig->plan, &dig->changed);
}

static problem *read_edits(edit *dig) {
    problem *fault = body_open(&dig->body);
    if (fault)
        return fault;
    grotto_error error;
    grotto_status status = grotto_request_read(grotto_cave_spec(dig->plan->cave), dig->body.content.data,
                                               dig->body.content.size, &dig->request, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    return dig->request.edits.count > 0 ? edit_request_write(dig->plan, &dig->request, &dig->canonical)
                                        : problem_new(422, "there are no edits: give at least one");
}

static problem *check_edits(job *self, const tools *with) {
    (void)with;
    edit *dig = (edit *)self;
    problem *fault = dig->request.edits.count > 0 ? NULL : read_edits(dig);
    footprint_free(&dig->footprint);
    if (!fault)
        fault = footprint_check_size(dig->plan->cave, dig->request.edits);
    if (!fault)
        dig->footprint = footprint_of(dig->plan->cave, dig->request.edits);
    free(dig->changed.keys);
    dig->changed = footprint_finest_chunks(&dig->footprint);
    text_free(&dig->body.content);
    self->result_bytes =
        dig->request.edits.count * sizeof(grotto_edit) + dig->canonical.size + dig->footprint.capacity * sizeof(touch);
    return fault;
}

static problem *store_edits(job *self, const tools *with) {
    edit *dig = (edit *)self;
    const store_edit wanted = {
        .world = &dig->def.world,
        .key = dig->def.key[0] ? dig->def.key : NULL,
        .root = dig->newest.root,
        .request = {dig->canonical.data, (uint32_t)dig->request.edits.count, (uint32_t)dig->footprint.finest_count},
    };
    free(dig->result.document);
    problem *fault = store_append(with->store, &wanted, &dig->result);
    const cave_record *made = &dig->result.at.cave;
    if (!fault && dig->result.outcome == APPEND_SEEN && strcmp(dig->result.document, dig->canonical.data) != 0)
        return problem_new(422, "this Idempotency-Key was already used for other edits to this world");
    if (fault || dig->result.outcome != APPEND_MADE)
        return fault;
    // A parent that is not in memory is left for whoever first asks for a chunk.
    history *all = service_of(self)->history;
    edited_cave *parent = history_find(all, &made->parent);
    if (parent || cave_id_equal(&made->parent, &made->root))
        dig->edited = history_extend(all, parent, made, &dig->request, &dig->footprint);
    history_release(all, parent);
    if (dig->has_listeners)
        event_add_edit(&dig->event, &dig->result.at, &dig->canonical, dig->changed);
    return NULL;
}

static job_step wait_for_plan;

static void after_storing(job *self) {
    edit *dig = (edit *)self;
    dig->newest = dig->result.at.cave;
    if (!cave_id_equal(&dig->newest.root, &dig->plan->root)) {
        wait_for_plan(self);
        return;
    }
    if (dig->edited)
        cave_remember(service_of(self), &dig->newest, dig->edited, dig->deletions);
    if (dig->event.size > 0)
        events_publish(dig->world, &dig->result.at, &dig->event);
    live_world_moved(service_of(self), dig->world->name);
    job_run(self, LANE_CHUNK, write_manifest, job_finish);
}

static void after_checking(job *self) {
    edit *dig = (edit *)self;
    dig->deletions = service_of(self)->news.deletions;
    dig->has_listeners = dig->world->listeners > 0;
    if (dig->result.outcome == APPEND_SEEN)
        job_run(self, LANE_CHUNK, write_manifest, job_finish);
    else if (job_charge(self))
        job_run(self, LANE_WRITE, store_edits, after_storing);
}

static void start_checking(job *self) {
    job_run(self, body_lane(&((edit *)self)->body), check_edits, after_checking);
}

static void wait_for_plan(job *self) {
    edit *dig = (edit *)self;
    job_release((job *)dig->plan);
    dig->plan = plan_get(service_of(self), &dig->newest);
    job_after(self, &dig->plan->job, start_checking);
}

static problem *fetch_world(job *self, const tools *with) {
    edit *dig = (edit *)self;
    return store_get_world(with->store, dig->def.world.name, &dig->newest);
}

answer *edit_start(service *owner, const edit_def *def, body sent) {
    edit *dig = job_new(&owner->scheduler, &edit_type);
    dig->def = *def;
    dig->body = sent;
    dig->answer.gzip = def->gzip;
    dig->world = live_world_hold(owner, def->world.name);
    job_run(&dig->answer.job, LANE_READ, fetch_world, wait_for_plan);
    return &dig->answer;
}
