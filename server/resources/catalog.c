#include "resources/catalog.h"

#include "common/json.h"
#include "common/limits.h"
#include "common/memory.h"
#include "resources/cave.h"
#include "store/imports.h"

typedef struct page {
    answer answer;
    catalog_kind kind;
    char after[MAX_NAME_BYTES + 1];
    size_t wanted, seen;
    gr_json json;
} page;

static const job_type page_type = {sizeof(page), CACHE_ANSWERS, NULL, answer_destroy};

static void add_item(void *context, const char *name, const cave_record *record) {
    page *items = context;
    if (items->seen++ == items->wanted) // one more than the page holds is read, to learn whether another follows
        return;
    gr_json *json = &items->json;
    gr_json_object(json, NULL);
    gr_json_string(json, "name", name);
    if (items->kind == CATALOG_CAVES) {
        gr_json_string(json, "id", record->id.text);
    } else {
        gr_json_string(json, "cave", record->id.text);
        gr_json_string(json, "root", record->root.text);
        gr_json_integer(json, "edit_count", record->edit_count);
    }
    gr_json_integer(json, "generator", record->generator);
    gr_json_end(json);
    snprintf(items->after, sizeof items->after, "%s", items->kind == CATALOG_CAVES ? record->id.text : name);
}

static problem *write_page(job *self, const tools *with) {
    page *items = (page *)self;
    const char *noun = items->kind == CATALOG_CAVES ? "caves" : "worlds";
    gr_buffer buffer = {0};
    items->json = object_begin(&buffer);
    gr_json_list(&items->json, noun);
    problem *fault = (items->kind == CATALOG_CAVES ? store_list_roots : store_list_worlds)(
        with->store, items->after, items->wanted + 1, add_item, items);
    if (fault) {
        gr_buffer_free(&buffer);
        return fault;
    }
    gr_json_end(&items->json);
    text next = {0};
    if (items->seen > items->wanted) {
        text_format(&next, "/%s?limit=%zu&after=", noun, items->wanted);
        text_add_escaped(&next, items->after);
    }
    gr_json_string(&items->json, "next", next.data);
    text_free(&next);
    return answer_take(&items->answer, with, object_finish(&items->json));
}

answer *catalog_list(service *owner, catalog_kind kind, const char *after, size_t count, bool gzip) {
    page *items = job_new(&owner->scheduler, &page_type);
    items->kind = kind;
    items->wanted = count;
    items->answer.gzip = gzip;
    snprintf(items->after, sizeof items->after, "%s", after);
    job_run(&items->answer.job, LANE_READ, write_page, job_finish_if_room);
    return &items->answer;
}

// A world is deleted and then its edits are collected. A cave is deleted after collecting, in case a crash left any.
typedef struct removal {
    job job;
    catalog_kind kind;
    char target[MAX_NAME_BYTES + 1];
    store_collected collected;
} removal;

static const job_type removal_type = {sizeof(removal), CACHE_ANSWERS, NULL, NULL};

static problem *delete_cave(job *self, const tools *with) {
    cave_id id = cave_id_from(((removal *)self)->target);
    return store_delete_cave(with->store, &id);
}

static void after_deleting_cave(job *self) {
    cave_id id = cave_id_from(((removal *)self)->target);
    cave_forget(service_of(self), &id);
    plan_forget(service_of(self), &id);
    job_finish(self);
}

static problem *collect(job *self, const tools *with) {
    return store_collect(with->store, &((removal *)self)->collected);
}

static void keep_collecting(job *self) {
    removal *gone = (removal *)self;
    for (size_t i = 0; i < gone->collected.count; i++)
        cave_forget(service_of(self), &gone->collected.ids[i]);
    // At shutdown the rest is left for the next deletion.
    if (!gone->collected.finished && !self->scheduler->stopping)
        job_run(self, LANE_WRITE, collect, keep_collecting);
    else if (gone->kind == CATALOG_CAVES)
        job_run(self, LANE_WRITE, delete_cave, after_deleting_cave);
    else
        job_finish(self);
}

static problem *delete_world(job *self, const tools *with) {
    return store_delete_world(with->store, ((removal *)self)->target);
}

job *catalog_delete(service *owner, catalog_kind kind, const char *id_or_name) {
    removal *gone = job_new(&owner->scheduler, &removal_type);
    gone->kind = kind;
    snprintf(gone->target, sizeof gone->target, "%s", id_or_name);
    job_run(&gone->job, LANE_WRITE, kind == CATALOG_CAVES ? collect : delete_world, keep_collecting);
    return &gone->job;
}

static problem *abandon_import(job *self, const tools *with) {
    return import_abandon(with->store, ((removal *)self)->target);
}

void catalog_abandon_import(service *owner, const char *lease) {
    removal *gone = job_new(&owner->scheduler, &removal_type);
    gone->kind = CATALOG_WORLDS;
    snprintf(gone->target, sizeof gone->target, "%s", lease);
    job_run(&gone->job, LANE_WRITE, abandon_import, keep_collecting);
    job_release(&gone->job);
}
