// Each request is settled anew, so rock that the old generator left hanging falls, as if it had been dug under the new.
#include "resources/upgrade.h"

#include "common/memory.h"
#include "resources/edit_request.h"
#include "resources/replay.h"
#include "resources/settlement.h"

enum {
    TOUCHES_A_TASK = 64
};

typedef struct upgrade {
    replay replay;
    cave_record world; // where it stood when last seen
    chain history;     // of the old generator
    stored_caves slice;
    size_t replayed; // of the slice

    // The new caves. They are kept apart from the daemon's, since the store may never have them.
    history *made;
    edited_cave *newest;
    const tools *with; // of the task in hand
} upgrade;

static void retire_upgrade(job *self) {
    upgrade *move = (upgrade *)self;
    chain_free(&move->history);
    stored_caves_free(&move->slice);
    history_release(move->made, move->newest);
    history_free(move->made);
    replay_retire(self);
}

static const job_type upgrade_type = {sizeof(upgrade), CACHE_ANSWERS, retire_upgrade, answer_destroy};

// A request that was taken is never refused. If its effects are over a limit, it goes without them.
static problem *settle_again(upgrade *move, const edited_cave *parent, grotto_request *request) {
    problem *fault = settle(&(settlement){0}, &move->replay.answer.job, move->with, move->replay.plan, parent, request);
    if (!fault || fault->status != 422)
        return fault;
    free(fault);
    grotto_request_drop_effects(request);
    return NULL;
}

static problem *replay_request(void *context, const cave_record *record, const char *stored) {
    upgrade *move = context;
    const cave_record *newest = &move->replay.caves.newest; // a transaction that is repeated takes it back
    edited_cave *parent = history_find(move->made, &newest->id);
    grotto_request request;
    text canonical = {0};
    footprint print = {0};
    problem *fault = edit_request_read_stored(move->replay.plan, record, stored, &request);
    if (!fault)
        fault = settle_again(move, parent, &request);
    if (!fault)
        fault = edit_request_write(move->replay.plan, &request, &canonical);
    if (!fault)
        fault = replay_add(&move->replay, &request, canonical.data, &print);
    if (!fault) {
        edited_cave *before = move->newest;
        move->newest = history_extend(move->made, parent, newest, &request, &print);
        history_release(move->made, before);
    }
    history_release(move->made, parent);
    footprint_free(&print);
    text_free(&canonical);
    grotto_request_free(&request);
    return fault;
}

static problem *read_slice(job *self, const tools *with) {
    upgrade *move = (upgrade *)self;
    stored_caves_free(&move->slice);
    move->replayed = 0;
    return chain_read(with->store, &move->history, stored_caves_add, &move->slice);
}

static problem *replay_some(job *self, const tools *with) {
    upgrade *move = (upgrade *)self;
    const cave_record *newest = &move->replay.caves.newest;
    uint32_t enough = newest->change_count + TOUCHES_A_TASK;
    move->with = with;
    problem *fault = NULL;
    while (!fault && move->replayed < move->slice.count && newest->change_count < enough) {
        const stored_cave *next = &move->slice.items[move->replayed++];
        fault = replay_request(move, &next->record, next->edits);
    }
    return fault;
}

static problem *move_world(job *self, const tools *with) {
    upgrade *move = (upgrade *)self;
    move->with = with;
    const import_move wanted = {&move->replay.world, move->history.read, replay_request, self};
    return import_move_world(with->store, &move->replay.caves, &wanted, &move->world);
}

static job_step keep_replaying;

// Writing renews the lease, so a slow slice is written in parts.
static void work_on_slice(job *self) {
    upgrade *move = (upgrade *)self;
    if (move->replayed == move->slice.count)
        job_run(self, LANE_WRITE, replay_write, keep_replaying);
    else if (move->replay.caves.unwritten_edits >= STORE_SLICE_EDITS / 4)
        job_run(self, LANE_WRITE, replay_write, work_on_slice);
    else
        job_run(self, LANE_EXPORT, replay_some, work_on_slice);
}

static void replay_after(job *self, cave_record done) {
    upgrade *move = (upgrade *)self;
    chain_free(&move->history);
    move->history = chain_between(&done, &move->world.id);
    job_run(self, LANE_HISTORY, read_slice, work_on_slice);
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
        job_run(self, LANE_HISTORY, read_slice, work_on_slice);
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
        fault = import_check_condition(with->store, &move->replay.world, &move->world.id);
    return fault ? fault : store_get_lifetime(with->store, &move->world.root, &move->replay.root.lifetime);
}

answer *upgrade_start(service *owner, const world_target *world, body sent, content_coding coding) {
    text_free(&sent.content);
    upgrade *move = replay_new(owner, &upgrade_type, world, coding);
    move->made = history_new();
    job_run(&move->replay.answer.job, LANE_READ, find_world, after_finding_world);
    return &move->replay.answer;
}
