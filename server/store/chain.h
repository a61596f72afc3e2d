// Reads a history oldest first, a slice at a time, in memory that does not grow with it.
//
// Rows point only at their parents. So it first walks back from the newest cave to note where the slices end, and then
// fetches each slice's edits.
#ifndef GROTTOD_STORE_CHAIN_H
#define GROTTOD_STORE_CHAIN_H

#include "store/store.h"

enum {
    STORE_SLICE_EDITS = 2048 // a slice ends with the request that takes it to this many
};

typedef struct chain_slice {
    cave_id newest;
    uint32_t caves, edits;
} chain_slice;

typedef struct chain {
    cave_record read;    // the last cave that was visited, or the one that the chain starts after
    cave_id unmapped;    // the walk back goes on from here
    chain_slice *slices; // those still to fetch, newest first
    size_t slice_count, slice_capacity;
} chain;

// The caves after `after`, up to and including `newest`, which descends from it or is the same.
chain chain_between(const cave_record *after, const cave_id *newest);
bool chain_is_finished(const chain *history);

// The edits are known to give the record's id.
typedef problem *chain_visitor(void *context, const cave_record *record, const char *edits);
// Does one short step, which may visit nothing. 503 if the history is deleted meanwhile.
problem *chain_read(store *db, chain *history, chain_visitor *visit, void *context);
void chain_free(chain *history);

typedef struct stored_cave {
    cave_record record;
    char *edits;
} stored_cave;

// Copies of rows, for work that should not hold a connection. Starts zeroed.
typedef struct stored_caves {
    stored_cave *items;
    size_t count, capacity;
} stored_caves;

// Its context is a stored_caves. It never fails.
chain_visitor stored_caves_add;
void stored_caves_free(stored_caves *caves);

#endif
