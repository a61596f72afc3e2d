// Works out a request's effects: what falls, breaks and drains. They depend on the cave that it is made to.
#ifndef GROTTOD_RESOURCES_SETTLEMENT_H
#define GROTTOD_RESOURCES_SETTLEMENT_H

#include "resources/plan.h"

// Level 0 chunks, from `first` to `last` inclusive.
typedef struct chunk_box {
    grotto_chunk_key first, last;
} chunk_box;

// What the effects were last worked out from. Starts zeroed.
typedef struct settlement {
    cave_id parent;
    chunk_box read; // the chunks whose edits were asked for
} settlement;

// `parent` is NULL for the root. The effects are kept if it only adds edits elsewhere to the last parent, so a large
// dig that has lost a race to another replica is quick the second time.
problem *settle(settlement *known, job *self, const tools *with, const plan *made, const edited_cave *parent,
                grotto_request *request);

// For work on these edits. Those that are large, or so far apart that they may plan several regions, do not go before
// the players' chunks.
lane digging_lane(const plan *made, grotto_edits edits);

#endif
