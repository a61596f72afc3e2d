// A world that this daemon is editing, or that has listeners here. It is forgotten when the last of them lets go.
#ifndef GROTTOD_RESOURCES_LIVE_WORLD_H
#define GROTTOD_RESOURCES_LIVE_WORLD_H

#include "resources/service.h"
#include "store/runs.h"

typedef struct live_world {
    table_entry entry;
    service *owner;
    char name[MAX_NAME_BYTES + 1];
    size_t references, listeners;

    uint64_t moves;         // counts what may have been moves, so that none is missed while the store is being read
    list waiters;           // for the next move
    world_position awaited; // where the first of them found it

    bool being_edited;  // an edit that depends on the newest cave is on its way to the store
    list editors;       // waiters, for their turn at that
    uint64_t turns;     // that have ended
    cave_record newest; // as the last of them left it
} live_world;

live_world *live_world_hold(service *owner, const char *name);
// Takes NULL.
void live_world_release(live_world *world);

// The world may have moved, or been deleted.
void live_world_moved(service *owner, const char *name);
// Goes on when the world may have left a position that it had when `moves` had that value.
void live_world_await(live_world *world, const world_position *seen, uint64_t moves, job *self, job_step *next);
// The worlds that are waited for, as store_find_moved takes them, with a NUL. Empty if there are none.
grotto_bytes live_worlds_awaited(const service *owner);

#endif
