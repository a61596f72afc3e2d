// What a spec says of its passages as a whole, and the names of the events in them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The events that the seed chooses among, and that a link may name. A row stands for gr_NAME_event, in
// plan/events/NAME.c.
#define GR_EVENTS(X)                                                                                                   \
    X(SQUEEZE, squeeze) X(CHIMNEY, chimney) X(STEP, step) X(BOULDERS, boulders) X(FALSE_FLOOR, false_floor)

#define GR_EVENT_MEMBER(NAME, name) GR_EVENT_##NAME,
typedef enum gr_event_kind {
    GR_EVENTS(GR_EVENT_MEMBER) GR_EVENT_WINDOW // only an overpass has one
} gr_event_kind;

const char *gr_event_name(gr_event_kind kind);

// What a link or a dead end goes out of its way to look down into. One that does is an "overpass".
typedef enum gr_overlooks {
    GR_OVERLOOKS_NOTHING,
    GR_OVERLOOKS_PASSAGE,
    GR_OVERLOOKS_CHAMBER,
} gr_overlooks;

// The events that a link asks for, in order from its `from` end.
typedef struct gr_event_list {
    bool listed; // otherwise the seed chooses
    const gr_event_kind *kinds;
    uint32_t count;
} gr_event_list;

typedef struct gr_passages_spec {
    double events; // multiplies how often the seed puts one
    bool overpasses, variety;
} gr_passages_spec;
