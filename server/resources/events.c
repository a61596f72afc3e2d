#include "resources/events.h"

#include "common/memory.h"
#include "resources/cave.h"
#include "resources/edit_request.h"
#include "resources/event_text.h"
#include "store/chain.h"

// A page ends with the request that takes it to either.
enum {
    PAGE_EDITS = 128,
    PAGE_BYTES = 128 << 10
};

typedef struct page_maker {
    event_page page; // its `end` is its start, until events are added
    live_world *world;
    uint64_t moves;     // the world's, from before the store was read
    cave_record target; // the last cave of the start's run; and then the last of this page
    stored_caves requests;
    plan *plan;
    cave *far_end;
} page_maker;

static void retire_page(job *self) {
    page_maker *maker = (page_maker *)self;
    stored_caves_free(&maker->requests);
    live_world_release(maker->world);
}

static void destroy_page(job *self) {
    text_free(&((event_page *)self)->events);
}

static const job_type page_type = {sizeof(page_maker), CACHE_ANSWERS, retire_page, destroy_page};

static void finish_page(job *self) {
    self->result_bytes = ((event_page *)self)->events.capacity;
    job_finish_if_room(self);
}

static problem *add_edit(page_maker *maker, const stored_cave *stored) {
    grotto_request request;
    text asked = {0};
    problem *fault = edit_request_read_stored(maker->plan, &stored->record, stored->edits, &request);
    if (!fault)
        fault = edit_request_write_asked(maker->plan, &request, &asked);
    if (!fault) {
        footprint print = footprint_of(maker->plan->cave, request.edits, NULL);
        grotto_chunk_list changed = footprint_finest_chunks(&print);
        maker->page.end.cave = stored->record;
        event_add_edit(&maker->page.events, &maker->page.end, &asked, changed);
        free(changed.keys);
        footprint_free(&print);
    }
    text_free(&asked);
    grotto_request_free(&request);
    return fault;
}

static problem *write_edits(job *self, const tools *with) {
    (void)with;
    page_maker *maker = (page_maker *)self;
    problem *fault = NULL;
    for (size_t i = 0; i < maker->requests.count && maker->page.events.size < PAGE_BYTES && !fault; i++)
        fault = add_edit(maker, &maker->requests.items[i]);
    return fault;
}

static void after_plan(job *self) {
    job_run(self, ((page_maker *)self)->far_end ? LANE_STREAM : LANE_CHUNK, write_edits, finish_page);
}

static void wait_for_plan(job *self) {
    page_maker *maker = (page_maker *)self;
    maker->plan = job_use(self, &plan_get(service_of(self), &maker->target)->job);
    job_after(self, &maker->plan->job, after_plan);
}

static problem *fetch_requests(job *self, const tools *with) {
    page_maker *maker = (page_maker *)self;
    chain caves = chain_between(&maker->page.end.cave, &maker->target.id);
    problem *fault = NULL;
    while (!fault && !chain_is_finished(&caves))
        fault = chain_read(with->store, &caves, stored_caves_add, &maker->requests);
    chain_free(&caves);
    return fault;
}

// Rows point only at their parents. So a listener that is far behind finds each page's end in the history in memory,
// and catching up costs no more than the history's length.
static void after_loading_history(job *self) {
    page_maker *maker = (page_maker *)self;
    maker->target =
        *edited_cave_record(history_maker_of(maker->far_end->edited, maker->page.end.cave.edit_count + PAGE_EDITS - 1));
    job_run(self, LANE_READ, fetch_requests, wait_for_plan);
}

// The database was restored from a backup, or failed over to a standby that lagged. Listening again gives a reset.
static problem *gone_back(void) {
    return problem_new(409, "the store has lost edits that this listener was sent");
}

static problem *read_log(page_maker *maker, store *db) {
    event_page *page = &maker->page;
    world_position now, next_run = {page->end.created, page->end.run + 1, page->end.cave};
    problem *fault = store_get_position(db, maker->world->name, &now);
    if (fault || now.created != page->end.created)
        return fault ? fault : problem_new(404, "the name is another world's");
    maker->target = now.cave;
    if (now.run <= page->end.run)
        return now.run == page->end.run ? NULL : gone_back();
    fault = store_get_run(db, maker->world->name, page->end.run, &maker->target, &next_run.cave);
    if (!fault && cave_id_equal(&maker->target.id, &page->end.cave.id)) {
        event_add_reset(&page->events, &maker->target, &next_run);
        page->end = next_run;
    }
    return fault;
}

static problem *read_store(job *self, const tools *with) {
    page_maker *maker = (page_maker *)self;
    problem *fault = read_log(maker, with->store);
    if (fault && fault->status == 404) {
        free(fault);
        fault = store_get_last_words(with->store, maker->world->name, &maker->page.end, &maker->requests);
        maker->target = maker->page.end.cave;
        maker->page.is_last = maker->requests.count == 0;
        return fault;
    }
    if (fault || maker->page.events.size > 0)
        return fault;
    if (maker->target.edit_count <= maker->page.end.cave.edit_count &&
        !cave_id_equal(&maker->target.id, &maker->page.end.cave.id))
        return gone_back();
    return maker->target.edit_count <= maker->page.end.cave.edit_count + PAGE_EDITS ? fetch_requests(self, with) : NULL;
}

static job_step start_reading;

static void after_reading(job *self) {
    page_maker *maker = (page_maker *)self;
    if (maker->page.events.size > 0 || maker->page.is_last) {
        finish_page(self);
    } else if (maker->requests.count > 0) {
        wait_for_plan(self);
    } else if (cave_id_equal(&maker->target.id, &maker->page.end.cave.id)) {
        live_world_await(maker->world, &maker->page.end, maker->moves, self, start_reading);
    } else {
        maker->far_end = job_use(self, &cave_get(service_of(self), &maker->target.id)->job);
        job_after(self, &maker->far_end->job, after_loading_history);
    }
}

static void start_reading(job *self) {
    page_maker *maker = (page_maker *)self;
    maker->moves = maker->world->moves;
    job_run(self, LANE_READ, read_store, after_reading);
}

static void make_key(job_key *key, const live_world *world, const world_position *run, const cave_id *start) {
    job_key_start(key, &page_type);
    job_key_add(key, &run->created, sizeof run->created);
    job_key_add(key, &run->run, sizeof run->run);
    job_key_add(key, start->text, GROTTO_ID_LENGTH);
    job_key_add(key, world->name, strlen(world->name));
}

event_page *events_after(live_world *world, const world_position *start) {
    job_key key;
    make_key(&key, world, start, &start->cave.id);
    page_maker *maker = job_find(&world->owner->scheduler, &key);
    if (!maker) {
        maker = job_new_shared(&world->owner->scheduler, &key);
        maker->world = live_world_hold(world->owner, world->name);
        maker->page.end = *start;
        maker->page.job.admitted = true;
        start_reading(&maker->page.job);
    }
    return &maker->page;
}

void events_publish(live_world *world, const world_position *made, text *event) {
    scheduler *jobs = &world->owner->scheduler;
    job_key key;
    make_key(&key, world, made, &made->cave.parent);
    job *earlier = job_find(jobs, &key);
    if (earlier) {
        if (earlier->waiter.node.owner == &world->waiters) // spare it a read of the store
            list_leave(&earlier->waiter.node);
        job_unlist(earlier);
        scheduler_wake_all(jobs, &earlier->waiters);
        job_release(earlier);
    }
    event_page *page = job_new_shared(jobs, &key);
    page->events = *event;
    *event = (text){0};
    page->end = *made;
    finish_page(&page->job);
    job_release(&page->job);
}
