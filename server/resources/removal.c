#include "resources/removal.h"

#include "resources/cave.h"
#include "resources/live_world.h"
#include "store/imports.h"

typedef struct removal {
    job job;
    world_target world;
    cave_id cave;
    char lease[IMPORT_LEASE_DIGITS + 1];
    store_collected collected;
    job_step *after_collecting;
} removal;

static const job_type removal_type = {sizeof(removal), CACHE_ANSWERS, NULL, NULL};

static removal *removal_new(service *owner, job_step *after_collecting) {
    removal *gone = job_new(&owner->scheduler, &removal_type);
    gone->after_collecting = after_collecting;
    return gone;
}

static void forget_collected(removal *gone) {
    for (size_t i = 0; i < gone->collected.count; i++) {
        cave_forget(service_of(&gone->job), &gone->collected.ids[i]);
        plan_forget(service_of(&gone->job), &gone->collected.ids[i]);
    }
    gone->collected.count = 0;
}

static problem *collect(job *self, const tools *with) {
    return store_collect(with->store, &((removal *)self)->collected);
}

// At shutdown the rest is left for the next daemon.
static void keep_collecting(job *self) {
    removal *gone = (removal *)self;
    forget_collected(gone);
    if (gone->collected.finished || self->scheduler->stopping)
        gone->after_collecting(self);
    else
        job_run(self, LANE_WRITE, collect, keep_collecting);
}

// ---- A cave. Collecting comes first, in case its only descendants are those that a crash left.

static problem *run_cave_deletion(job *self, const tools *with) {
    removal *gone = (removal *)self;
    gone->collected = (store_collected){.ids = {gone->cave}, .count = 1};
    return store_delete_cave(with->store, &gone->cave);
}

static void after_deleting_cave(job *self) {
    forget_collected((removal *)self);
    job_finish(self);
}

static void start_deleting_cave(job *self) {
    job_run(self, LANE_WRITE, run_cave_deletion, after_deleting_cave);
}

job *remove_cave(service *owner, const cave_id *id) {
    removal *gone = removal_new(owner, start_deleting_cave);
    gone->cave = *id;
    keep_collecting(&gone->job);
    return &gone->job;
}

// ---- A world

static problem *run_world_deletion(job *self, const tools *with) {
    return store_delete_world(with->store, &((removal *)self)->world);
}

static void after_deleting_world(job *self) {
    live_world_moved(service_of(self), ((removal *)self)->world.name);
    keep_collecting(self);
}

job *remove_world(service *owner, const world_target *world) {
    removal *gone = removal_new(owner, job_finish);
    gone->world = *world;
    job_run(&gone->job, LANE_WRITE, run_world_deletion, after_deleting_world);
    return &gone->job;
}

// ---- What nobody asks for

static problem *expire(job *self, const tools *with) {
    return store_expire(with->store, &((removal *)self)->collected);
}

static void keep_expiring(job *self) {
    removal *gone = (removal *)self;
    forget_collected(gone);
    live_world_moved(service_of(self), gone->collected.world.name);
    if (gone->collected.finished || self->scheduler->stopping)
        job_run(self, LANE_WRITE, collect, keep_collecting);
    else
        job_run(self, LANE_WRITE, expire, keep_expiring);
}

job *remove_expired(service *owner) {
    removal *gone = removal_new(owner, job_finish);
    keep_expiring(&gone->job);
    return &gone->job;
}

static problem *abandon_import(job *self, const tools *with) {
    return import_abandon(with->store, ((removal *)self)->lease);
}

void remove_import(service *owner, const char *lease) {
    removal *gone = removal_new(owner, job_finish);
    snprintf(gone->lease, sizeof gone->lease, "%s", lease);
    job_run(&gone->job, LANE_WRITE, abandon_import, keep_collecting);
    job_release(&gone->job);
}
