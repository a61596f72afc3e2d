#include "resources/event_text.h"
#include "resources/events.h"

#include <stdio.h>

static void destroy_start(job *self) {
    text_free(&((event_start *)self)->greeting);
}

static const job_type start_type = {sizeof(event_start), CACHE_ANSWERS, NULL, destroy_start};

// A listener whose place is not in this world, as after the name was used again, is reset to the present.
static problem *search_history(job *self, const tools *with) {
    event_start *start = (event_start *)self;
    world_position found;
    problem *fault = store_find_position(with->store, start->world, &start->at, &start->wanted, &found);
    if (!fault && !found.cave.id.text[0] && start->wanted.made) {
        start->wanted.made = false;
        fault = store_find_position(with->store, start->world, &start->at, &start->wanted, &found);
    }
    event_add_greeting(&start->greeting, found.cave.id.text[0] ? &found : NULL);
    if (found.cave.id.text[0])
        start->at = found;
    else
        event_add_reset(&start->greeting, NULL, &start->at);
    return fault;
}

static void after_finding_world(job *self) {
    event_start *start = (event_start *)self;
    const run_search *wanted = &start->wanted;
    bool in_last_run = wanted->run == start->at.run || (wanted->run < 0 && (!wanted->made || start->at.run == 0));
    if (!wanted->cave.text[0] || (in_last_run && cave_id_equal(&wanted->cave, &start->at.cave.id))) {
        event_add_greeting(&start->greeting, &start->at);
        job_finish(self);
    } else {
        job_run(self, LANE_HISTORY, search_history, job_finish);
    }
}

static problem *find_world(job *self, const tools *with) {
    event_start *start = (event_start *)self;
    return store_get_position(with->store, start->world, &start->at);
}

event_start *events_find_start(service *owner, const char *world, const run_search *wanted) {
    event_start *start = job_new(&owner->scheduler, &start_type);
    snprintf(start->world, sizeof start->world, "%s", world);
    start->wanted = *wanted;
    start->job.admitted = true; // listeners have a limit of their own, and after a restart all come at once
    job_run(&start->job, LANE_READ, find_world, after_finding_world);
    return start;
}
