#include "resources/cave.h"
#include "resources/event_text.h"
#include "resources/events.h"

#include <stdio.h>

static void retire_start(job *self) {
    job_release((job *)((event_start *)self)->far_end);
}

static void destroy_start(job *self) {
    text_free(&((event_start *)self)->greeting);
}

static const job_type start_type = {sizeof(event_start), CACHE_ANSWERS, retire_start, destroy_start};

static void greet(event_start *start) {
    event_add_greeting(&start->greeting, &start->at);
    job_finish(&start->job);
}

static problem *search_store(job *self, const tools *with) {
    event_start *start = (event_start *)self;
    return store_find_position(with->store, start->world, &start->wanted, &start->at, &start->far_id);
}

static job_step after_searching;

static void search_from(event_start *start, uint32_t run) {
    start->at.run = run;
    job_run(&start->job, LANE_HISTORY, search_store, after_searching);
}

// A listener whose place is not in this world is reset to the present.
static void after_finding_nothing(event_start *start) {
    if (start->wanted.made) {
        start->wanted.made = false;
        search_from(start, start->now.run);
        return;
    }
    start->at = start->now;
    event_add_greeting(&start->greeting, NULL);
    event_add_reset(&start->greeting, NULL, &start->at);
    job_finish(&start->job);
}

// All who resume far behind share this history, and need it to catch up anyway.
static void after_loading_history(job *self) {
    event_start *start = (event_start *)self;
    uint32_t end;
    if (history_find_ancestor(start->far_end->edited, &start->at.cave.id, &end))
        greet(start);
    else if (start->at.run > 0)
        search_from(start, start->at.run - 1);
    else
        after_finding_nothing(start);
}

static void after_searching(job *self) {
    event_start *start = (event_start *)self;
    if (start->far_id.text[0]) {
        job_release((job *)start->far_end);
        start->far_end = cave_get(service_of(self), &start->far_id);
        job_after(self, &start->far_end->job, after_loading_history);
    } else if (start->at.cave.id.text[0]) {
        greet(start);
    } else {
        after_finding_nothing(start);
    }
}

static void after_finding_world(job *self) {
    event_start *start = (event_start *)self;
    const run_search *wanted = &start->wanted;
    start->at = start->now;
    bool in_last_run = wanted->run == start->at.run || (wanted->run < 0 && (!wanted->made || start->at.run == 0));
    if (!wanted->cave.text[0] || (in_last_run && cave_id_equal(&wanted->cave, &start->at.cave.id)))
        greet(start);
    else
        search_from(start, wanted->run < 0 ? start->now.run : (uint32_t)wanted->run);
}

static problem *find_world(job *self, const tools *with) {
    event_start *start = (event_start *)self;
    const run_search *wanted = &start->wanted;
    problem *fault = store_get_position(with->store, start->world, &start->now);
    if (!fault && wanted->cave.text[0] && wanted->run >= 0 && wanted->created != start->now.created)
        return problem_new(404, "the world of this cursor was deleted, and \"%s\" is now another's name", start->world);
    return fault;
}

event_start *events_find_start(service *owner, const char *world, const run_search *wanted) {
    event_start *start = job_new(&owner->scheduler, &start_type);
    snprintf(start->world, sizeof start->world, "%s", world);
    start->wanted = *wanted;
    start->job.admitted = true; // listeners have a limit of their own, and after a restart all come at once
    job_run(&start->job, LANE_READ, find_world, after_finding_world);
    return start;
}
