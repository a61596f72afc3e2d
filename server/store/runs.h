// The order of all that has happened to a world.
//
// A run is a stretch of edits, each the child of the one before. A rewind or an upgrade ends one and starts the next.
// So the ends of the runs, with the caves' own parents, are a whole log of the world, and an edit writes no row for it.
// A world reaches the end of each of its runs, so a rewind or an upgrade destroys nothing.
#ifndef GROTTOD_STORE_RUNS_H
#define GROTTOD_STORE_RUNS_H

#include "store/chain.h"

problem *store_get_position(store *db, const char *world, world_position *now);
// For a run before the last: the cave at which it ended, and the one at which the next began.
problem *store_get_run(store *db, const char *world, uint32_t run, cave_record *end, cave_record *next_start);

// A world's last edits outlast it by some seconds, for listeners on other replicas that had not yet heard of them.
// This adds those after a position, if it is recent enough.
problem *store_get_last_words(store *db, const char *world, const world_position *after, stored_caves *found);

typedef struct run_search {
    cave_id cave;
    int64_t run;     // the only one to look in, or -1
    int64_t created; // of the world, if there is a run
    bool made;       // only where an edit made the cave, and not where a run starts at it
} run_search;

// Looks for the latest time that the world was at a cave, from the run in `found` back. `found->cave` is all zeros if
// there was none. It walks no long history: if `far_end` is set, the find holds only if that cave descends from it.
problem *store_find_position(store *db, const char *world, const run_search *wanted, world_position *found,
                             cave_id *far_end);

#endif
