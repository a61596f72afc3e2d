// Works out a request's effects: what falls, breaks and drains. They depend on the cave that it is made to.
#ifndef GROTTOD_RESOURCES_SETTLEMENT_H
#define GROTTOD_RESOURCES_SETTLEMENT_H

#include "resources/plan.h"

// What the effects were last worked out from. Starts zeroed.
typedef struct settlement {
    cave_id parent;
    grotto_chunk_key first, last; // the level 0 chunks whose edits were asked for
} settlement;

// `parent` is NULL for the root. The effects are kept if it only adds edits elsewhere to the last parent, so a large
// dig that has lost a race to another replica is quick the second time.
problem *settle(settlement *known, job *self, const tools *with, const plan *made, const edited_cave *parent,
                grotto_request *request);

// Work on the digs of a request that touches this many chunks. Large ones do not go before the players' chunks.
static inline lane digging_lane(size_t touches) {
    return touches <= 64 ? LANE_CHUNK : LANE_PLAN;
}

#endif
