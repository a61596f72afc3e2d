#include "resources/cave.h"

#include "common/memory.h"
#include "resources/edit_request.h"
#include "store/chain.h"

enum {
    MAX_ANCESTORS_AT_ONCE = 4096
};

// The caves between the one asked for and the nearest that is in memory, newest first.
typedef struct ancestry {
    history *history;
    stored_caves caves;
    edited_cave *base; // the parent of the last; NULL for the root
    bool complete;
} ancestry;

static void retire_cave(job *self) {
    ancestry *missing = ((cave *)self)->ancestry;
    if (!missing)
        return;
    history_release(missing->history, missing->base);
    stored_caves_free(&missing->caves);
    free(missing);
}

static void destroy_cave(job *self) {
    edited_cave *edited = ((cave *)self)->edited;
    if (edited)
        history_release(service_of(self)->history, edited);
}

static const job_type cave_type = {sizeof(cave), CACHE_CAVES, retire_cave, destroy_cave};

static void check_whether_complete(ancestry *missing) {
    const cave_record *oldest = &missing->caves.items[missing->caves.count - 1].record;
    missing->base = history_find(missing->history, &oldest->parent);
    missing->complete = missing->base || cave_id_equal(&oldest->parent, &oldest->root);
}

static void add_ancestor(void *context, const cave_record *record, const char *edits) {
    ancestry *missing = context;
    if (missing->complete)
        return;
    stored_caves_add(&missing->caves, record, edits);
    check_whether_complete(missing);
}

static problem *fetch_ancestors(job *self, store *db, ancestry *missing) {
    if (!missing->complete) // another load may have brought them in while this one waited
        check_whether_complete(missing);
    problem *fault = NULL;
    while (!missing->complete && !fault && !pool_is_cancelled(&self->task)) {
        cave_id next = missing->caves.items[missing->caves.count - 1].record.parent;
        fault = missing->caves.count > missing->caves.items[0].record.edit_count
                    ? store_damaged_edits(&missing->caves.items[0].record.id)
                    : store_walk_ancestors(db, &next, smaller(4 * missing->caves.count, MAX_ANCESTORS_AT_ONCE),
                                           add_ancestor, missing);
    }
    return fault;
}

static problem *replay(ancestry *missing, const stored_cave *stored, const plan *made) {
    const cave_record *record = &stored->record;
    cave_id expected = cave_id_of_child(&record->parent, stored->edits);
    size_t earlier = missing->base ? edited_cave_record(missing->base)->edit_count : 0;
    if (!cave_id_equal(&expected, &record->id))
        return store_damaged_edits(&record->id);
    grotto_request request;
    problem *fault = edit_request_read_stored(made, record, stored->edits, &request);
    if (!fault && earlier + request.edit_count != record->edit_count)
        fault = store_damaged_edits(&record->id);
    if (!fault) {
        footprint print = made ? footprint_of(made->cave, request.edits, NULL) : (footprint){0};
        edited_cave *parent = missing->base;
        missing->base = history_extend(missing->history, parent, record, &request, &print);
        history_release(missing->history, parent);
        footprint_free(&print);
    }
    grotto_request_free(&request);
    return fault;
}

static problem *load_history(job *self, const tools *with) {
    cave *found = (cave *)self;
    ancestry *missing = found->ancestry;
    problem *fault = fetch_ancestors(self, with->store, missing);
    for (size_t i = missing->caves.count; i-- > 0 && !fault && !pool_is_cancelled(&self->task);)
        fault = replay(missing, &missing->caves.items[i], found->plan);
    found->edited = missing->base;
    missing->base = NULL;
    return fault;
}

// Long histories load one at a time, so a crowd that asks for one world after a restart reads it once. The usual
// case, one edit made on another replica, does not wait behind them.
static void start_loading(job *self) {
    job_run(self, ((cave *)self)->ancestry->complete ? LANE_CHUNK : LANE_HISTORY, load_history, job_finish);
}

static problem *fetch_record(job *self, const tools *with) {
    cave *found = (cave *)self;
    cave_id id = found->record.id;
    char *document = NULL;
    problem *fault = store_get_cave(with->store, &id, &found->record, &document);
    if (!fault && found->record.parent.text[0]) {
        found->ancestry = allocate_zeroed(sizeof *found->ancestry);
        found->ancestry->history = service_of(self)->history;
        add_ancestor(found->ancestry, &found->record, document);
    }
    free(document);
    return fault;
}

static void after_record(job *self) {
    cave *found = (cave *)self;
    if (!found->ancestry) {
        job_finish(self);
    } else if (!generator_is_known(found->record.generator)) {
        start_loading(self);
    } else {
        found->plan = job_use(self, &plan_get(service_of(self), &found->record)->job);
        job_after(self, &found->plan->job, start_loading);
    }
}

static void make_key(job_key *key, const cave_id *id) {
    job_key_start(key, &cave_type);
    job_key_add(key, id->text, GROTTO_ID_LENGTH);
}

// While the store is away, what is in memory is still worth serving.
static problem *check_record(job *self, const tools *with) {
    cave *found = (cave *)self;
    cave_record record;
    problem *fault = store_get_cave(with->store, &found->record.id, &record, NULL);
    if (fault && fault->status == 404)
        history_forget(service_of(self)->history, &found->record.id);
    if (!fault || fault->status != 503)
        return fault;
    found->deletions = 0;
    free(fault);
    return NULL;
}

cave *cave_get(service *owner, const cave_id *id) {
    job_key key;
    make_key(&key, id);
    cave *known = job_find(&owner->scheduler, &key);
    if (known && !(known->job.done && news_doubts(&owner->news, id, known->deletions)))
        return known;
    if (known)
        job_unlist(&known->job);
    cave *found = job_new_shared(&owner->scheduler, &key);
    found->deletions = owner->news.deletions;
    found->edited = history_find(owner->history, id);
    bool in_memory = found->edited || (known && !known->edited);
    found->record = found->edited ? *edited_cave_record(found->edited)
                    : known       ? known->record
                                  : (cave_record){.id = *id};
    job_release((job *)known);
    if (!in_memory) {
        job_run(&found->job, LANE_READ, fetch_record, after_record);
    } else if (news_doubts(&owner->news, id, 0)) {
        job_run(&found->job, LANE_READ, check_record, job_finish);
    } else {
        found->deletions = 0;
        job_finish(&found->job);
    }
    return found;
}

void cave_remember(service *owner, const cave_record *record, edited_cave *edited, uint64_t deletions) {
    job_key key;
    make_key(&key, &record->id);
    job_forget(&owner->scheduler, &key); // it may be a read that began before the write, and is about to find nothing
    cave *known = job_new_shared(&owner->scheduler, &key);
    known->record = *record;
    known->edited = edited;
    known->deletions = deletions;
    job_finish(&known->job);
    job_release(&known->job);
}

void cave_forget(service *owner, const cave_id *id) {
    job_key key;
    make_key(&key, id);
    history_forget(owner->history, id);
    job_forget(&owner->scheduler, &key);
}
