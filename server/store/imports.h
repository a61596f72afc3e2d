// Writes a whole history, for a restored save or an upgrade.
//
// One transaction would hold up every other write for as long as it took. So the caves go in a slice at a time, kept
// from the collector by a lease, and only the last transaction points a world at them. What an import leaves behind
// when it fails or its daemon dies is collected, and so is its root, unless that was also stored otherwise.
#ifndef GROTTOD_STORE_IMPORTS_H
#define GROTTOD_STORE_IMPORTS_H

#include "base/json_writer.h"
#include "store/chain.h"

enum {
    IMPORT_LEASE_DIGITS = 32
};

// Must not be moved once it has begun.
typedef struct import {
    char lease[IMPORT_LEASE_DIGITS +
               1];      // empty until something has been written, and once a world has taken the caves over
    cave_record newest; // of those added
    gr_buffer rows;     // the caves that are added but not yet written, as a JSON object without its end
    gr_json json;
    size_t unwritten_edits;
    store_root root; // from the first write
} import;

void import_begin(import *caves, const cave_record *root);
// Adds a child of the newest. 422 past the limits on a history.
problem *import_add(import *caves, const store_request *request);
// Drops the caves that are added, without writing them.
void import_discard(import *caves);
// The first write stores the root, which gets its lifetime only when a world takes the import over.
problem *import_write(store *db, import *caves, store_root root);
// As store_add_world, once all the caves are written.
problem *import_start_world(store *db, import *caves, const world_target *world, bool *created);
// Leaves what was written under the lease for store_collect.
problem *import_abandon(store *db, const char *lease);

typedef struct import_move {
    const world_target *world;
    cave_record from; // the cave of the world that the import's newest stands for
    // Gives the import a request that the world has taken since. It is called with the world locked, so that a busy
    // world cannot outrun its upgrade.
    chain_visitor *catch_up;
    void *context;
} import_move;

// As store_check_condition. It also holds if the world has been upgraded from a cave that it admits, so that an upgrade
// may be repeated when its answer is lost.
problem *import_check_condition(store *db, const world_target *world, const cave_id *newest);
// Moves the world to the import, unless it is now far ahead of `from` or has another root. Either way,
// `now` is where the world stands afterwards.
problem *import_move_world(store *db, import *caves, const import_move *move, cave_record *now);

#endif
