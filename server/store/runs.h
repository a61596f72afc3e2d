// The order of all that has happened to a world.
//
// A run is a stretch of edits, each the child of the one before. A rewind or an upgrade ends one and starts the next.
// So the ends of the runs, with the caves' own parents, are a whole log of the world, and an edit writes no row for it.
// A world reaches the end of each of its runs, so a rewind or an upgrade destroys nothing.
#ifndef GROTTOD_STORE_RUNS_H
#define GROTTOD_STORE_RUNS_H

#include "store/store.h"

problem *store_get_position(store *db, const char *world, world_position *now);
// For a run before the last: the cave at which it ended, and the one at which the next began.
problem *store_get_run(store *db, const char *world, uint32_t run, cave_record *end, cave_record *next_start);

typedef struct run_search {
    cave_id cave;
    int64_t run; // the only one to look in, or -1
    bool made;   // only where an edit made the cave, and not where a run starts at it
} run_search;

// The latest time before `now` that the world was at a cave. It may walk a long history. `found->cave` is all zeros if
// there was none.
problem *store_find_position(store *db, const char *world, const world_position *now, const run_search *wanted,
                             world_position *found);

#endif
