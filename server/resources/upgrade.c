#include "resources/upgrade.h"

#include "common/memory.h"
#include "resources/edit_request.h"
#include "resources/replay.h"

typedef struct upgrade {
    replay replay;
    cave_record world; // where it stood when last seen
    chain history;     // of the old generator
} upgrade;

static void retire_upgrade(job *self) {
    chain_free(&((upgrade *)self)->history);
    replay_retire(self);
}

static const job_type upgrade_type = {sizeof(upgrade), CACHE_ANSWERS, retire_upgrade, answer_destroy};

static problem *replay_request(void *context, const cave_record *record, const char *canonical) {
    grotto_request request;
    problem *fault = edit_request_read_stored(((replay *)context)->plan, record, canonical, &request);
    if (!fault)
        fault = replay_add(context, &request, canonical);
    grotto_request_free(&request);
    return fault;
}

static problem *read_slice(job *self, const tools *with) {
    return chain_read(with->store, &((upgrade *)self)->history, replay_request, self);
}

static problem *move_world(job *self, const tools *with) {
    upgrade *move = (upgrade *)self;
    const import_move wanted = {&move->replay.world, move->history.read, replay_request, self};
    return import_move_world(with->store, &move->replay.caves, &wanted, &move->world);
}

static job_step keep_replaying;

static void write_slice(job *self) {
    job_run(self, LANE_WRITE, replay_write, keep_replaying);
}

static void replay_after(job *self, cave_record done) {
    upgrade *move = (upgrade *)self;
    chain_free(&move->history);
    move->history = chain_between(&done, &move->world.id);
    job_run(self, LANE_HISTORY, read_slice, write_slice);
}

static void answer_with_world_as_it_is(job *self) {
    upgrade *move = (upgrade *)self;
    import_begin(&move->replay.caves, &move->world);
    replay_after_plan(self, plan_get(service_of(self), &move->world), replay_answer);
}

static void after_moving(job *self) {
    upgrade *move = (upgrade *)self;
    move->replay.answer.created = !move->replay.caves.lease[0];
    if (move->world.generator >= GROTTO_GENERATOR) // by this request, or by another that came first
        answer_with_world_as_it_is(self);
    else if (cave_id_equal(&move->world.root, &move->history.read.root))
        replay_after(self, move->history.read);
    else
        job_fail(self, problem_new(503, "the world was replaced while it was being upgraded"));
}

static void keep_replaying(job *self) {
    if (chain_is_finished(&((upgrade *)self)->history))
        job_run(self, LANE_WRITE, move_world, after_moving);
    else
        job_run(self, LANE_HISTORY, read_slice, write_slice);
}

static void start_replaying(job *self) {
    upgrade *move = (upgrade *)self;
    import_begin(&move->replay.caves, &move->replay.root.record);
    replay_after(self, (cave_record){.id = move->world.root, .root = move->world.root});
}

static void plan_new_root(job *self) {
    replay_after_plan(self, root_cave_plan(&((replay *)self)->root, service_of(self)), start_replaying);
}

static problem *upgrade_spec(job *self, const tools *with) {
    (void)with;
    replay *run = (replay *)self;
    grotto_error error;
    grotto_status status = grotto_cave_upgrade(run->plan->cave, &run->root.spec, &error);
    return status == GROTTO_OK ? root_cave_describe(&run->root, run->root.spec) : problem_from_core(status, &error);
}

static void after_old_plan(job *self) {
    job_run(self, LANE_PLAN, upgrade_spec, plan_new_root);
}

static void after_finding_world(job *self) {
    upgrade *move = (upgrade *)self;
    if (move->world.generator >= GROTTO_GENERATOR)
        answer_with_world_as_it_is(self);
    else
        replay_after_plan(self, plan_get(service_of(self), &move->world), after_old_plan);
}

static problem *find_world(job *self, const tools *with) {
    upgrade *move = (upgrade *)self;
    problem *fault = store_get_world(with->store, move->replay.world.name, &move->world);
    if (!fault)
        fault = store_check_condition(&move->replay.world, &move->world.id);
    return fault ? fault : store_get_lifetime(with->store, &move->world.root, &move->replay.root.lifetime);
}

answer *upgrade_start(service *owner, const world_target *world, body sent, bool gzip) {
    text_free(&sent.content);
    upgrade *move = replay_new(owner, &upgrade_type, world, gzip);
    job_run(&move->replay.answer.job, LANE_READ, find_world, after_finding_world);
    return &move->replay.answer;
}
