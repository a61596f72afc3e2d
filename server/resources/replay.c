#include "resources/replay.h"

#include "resources/live_world.h"
#include "resources/manifest.h"
#include "resources/removal.h"

void *replay_new(service *owner, const job_type *type, const world_target *world, content_coding coding) {
    replay *self = job_new(&owner->scheduler, type);
    self->world = *world;
    self->answer.coding = coding;
    return self;
}

void replay_retire(job *self) {
    replay *run = (replay *)self;
    if (run->caves.lease[0])
        remove_import(service_of(self), run->caves.lease);
    import_discard(&run->caves);
    root_cave_free(&run->root);
    job_release((job *)run->plan);
}

void replay_after_plan(job *self, plan *made, job_step *next) {
    replay *run = (replay *)self;
    job_release((job *)run->plan);
    run->plan = made;
    job_after(self, &made->job, next);
}

problem *replay_add(replay *self, const grotto_request *request, const char *canonical, footprint *print) {
    *print = (footprint){0};
    problem *fault = footprint_check_size(self->plan->cave, request->edits);
    if (fault)
        return fault;
    *print = footprint_of(self->plan->cave, request->edits, NULL);
    return import_add(&self->caves,
                      &(store_request){canonical, (uint32_t)request->edit_count, (uint32_t)print->rock_count});
}

problem *replay_write(job *self, const tools *with) {
    replay *run = (replay *)self;
    return import_write(with->store, &run->caves, root_cave_stored(&run->root));
}

static problem *write_manifest(job *self, const tools *with) {
    replay *run = (replay *)self;
    return manifest_answer(&run->answer, with, &run->caves.newest, run->plan, NULL);
}

void replay_answer(job *self) {
    live_world_moved(service_of(self), ((replay *)self)->world.name);
    job_run(self, LANE_CHUNK, write_manifest, job_finish);
}
