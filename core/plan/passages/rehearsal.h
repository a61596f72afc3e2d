// Links must be routed one after another, since each avoids those before it. But in a large cave few of the next links
// come near one another, so they are rehearsed on many threads. The router then takes a rehearsed route if nothing has
// since been added where that looked. Otherwise it still finds the guides waiting, which depend on no other passage.
// Either is taken only for the very same link or leg, so a rehearsal changes no byte.
#pragma once

#include "plan/passages/router.h"

enum {
    GR_MOST_REHEARSED = 128
};

typedef struct gr_known_guide {
    const gr_route_method *method;
    gr_leg leg;
    gr_points points;
} gr_known_guide;

// All that routing a link did.
typedef struct gr_known_route {
    gr_link link; // with a copy of its spec, and no pointer
    gr_reading reading;
    gr_passage passage;
    const gr_slice *slices; // NULL if it was refused
    uint64_t effort;
    grotto_error refusal;      // the last, even if a later try found a way; or all zeros
    const char *in_the_way[2]; // of that
} gr_known_route;

typedef struct gr_rehearsed {
    GR_LIST(gr_known_guide) legs;
    GR_LIST(const gr_known_route *) routes;
    gr_known_route *trying; // NULL unless a link is being rehearsed past its guides
} gr_rehearsed;

struct gr_rehearsal {
    gr_rehearsed links[GR_MOST_REHEARSED];
    uint32_t count;
    gr_arena arena;
};

// Calls gr_route_link as it later will in earnest, but on a copy of the network. It may change nothing else.
typedef void gr_rehearse_link(void *work, uint32_t index, gr_network *copy);

// Rehearses `count` links, up to GR_MOST_REHEARSED, in place of the last lot. It does nothing without threads to share
// them among.
grotto_status gr_rehearse(gr_network *network, uint32_t count, gr_rehearse_link *rehearse, void *work);
void gr_end_rehearsals(gr_network *network);

// As the method's `guide`, for a list of points that is empty.
grotto_status gr_find_guide(gr_network *network, const gr_route_method *method, const gr_leg *leg, gr_points *points);

// For gr_route_link, whose own work is `route`.
grotto_status gr_rehearse_route(gr_network *copy, const gr_link *link,
                                grotto_status route(gr_network *network, const gr_link *link));
// NULL unless the link was rehearsed, and that still holds.
const gr_known_route *gr_find_known_route(const gr_network *network, const gr_link *link);
grotto_status gr_take_known_route(gr_network *network, const gr_link *link, const gr_known_route *known);
