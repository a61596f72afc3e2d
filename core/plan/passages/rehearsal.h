// Links must be routed one after another, since each avoids those before it. But most of that time goes on their
// guides, which depend on no other passage. So the next few links are rehearsed on many threads, as far as their first
// guides, and the router then finds those waiting. A guide is taken only for the very same leg, so a rehearsal that
// guessed wrong changes nothing.
#pragma once

#include "plan/network.h"

enum {
    GR_MOST_REHEARSED = 256
};

typedef struct gr_known_guide {
    const gr_route_method *method;
    gr_leg leg;
    gr_points points;
} gr_known_guide;

typedef struct gr_known_guides {
    GR_LIST(gr_known_guide) legs;
} gr_known_guides;

struct gr_rehearsal {
    gr_known_guides links[GR_MOST_REHEARSED];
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
