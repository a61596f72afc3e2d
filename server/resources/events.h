// What happened to a world after one moment, as a page of events.
//
// A page is a shared job, so all the listeners at one place cost one read of the store between them. If nothing has
// happened yet, it waits. Two pages from one place may differ in length, but the one is always the start of the other.
#ifndef GROTTOD_RESOURCES_EVENTS_H
#define GROTTOD_RESOURCES_EVENTS_H

#include "resources/live_world.h"

typedef struct event_page {
    job job;
    text events;
    world_position end;
    bool is_last; // the world is gone, and there are no events
} event_page;

// One that is neither finished nor listed has been overtaken by events_publish: let it go, and ask again.
event_page *events_after(live_world *world, const world_position *start);
// Hands over the event of an edit that this daemon has just stored, which its listeners then need not read back.
void events_publish(live_world *world, const world_position *made, text *event);

// Where a listener starts.
typedef struct event_start {
    job job;
    char world[MAX_NAME_BYTES + 1];
    run_search wanted;
    world_position at;
    text greeting;

    world_position now;
    cave_id far_id; // see store_find_position
    struct cave *far_end;
} event_start;

// With no cave in `wanted`, that is the present. 404 if there is no such world, or the cursor is of an
// earlier one of that name.
event_start *events_find_start(service *owner, const char *world, const run_search *wanted);

#endif
