#include "resources/export.h"

#include "common/limits.h"
#include "common/memory.h"
#include "resources/piece.h"
#include "resources/service.h"
#include "resources/spool.h"

enum {
    MAX_WINDOW = 128,
    HELD_BYTES = 16 << 20, // in memory, by each running export; about a default cave's
    PIECES_A_TASK = 32,    // that are welded
    OBJ_PIECES_A_TASK = 8, // which are printed and compressed too
    POLL_GRACE_MS = 5000,  // five times the Retry-After
};

typedef struct mesh_export {
    answer answer;
    cave *cave;
    plan *plan;
    listing *listing;
    grotto_output output;
    bool running;

    piece *window[MAX_WINDOW];       // by their place in the listing, modulo its size
    size_t welded, welding, started; // the pieces before each of these places
    FILE *scratch;
    grotto_export *file;
    spooler spooler;

    list_node poll_node; // a polled export holds a reference to itself
    uint64_t poll_deadline;
} mesh_export;

static void retire_export(job *self) {
    mesh_export *mesh = (mesh_export *)self;
    service *owner = service_of(self);
    for (size_t i = mesh->welded; i < mesh->started; i++)
        job_release(&mesh->window[i % MAX_WINDOW]->job);
    grotto_export_free(mesh->file);
    discard_file(owner, mesh->scratch);
    spooler_free(&mesh->spooler);
    if (self->fault) { // it may be kept for a poller, but is charged nothing
        discard_file(owner, mesh->answer.file);
        mesh->answer.file = NULL;
    }
    owner->export_count--;
    owner->running_exports -= mesh->running;
    scheduler_wake_all(&owner->scheduler, &owner->waiting_exports);
}

static const job_type export_type = {sizeof(mesh_export), CACHE_SPOOL, retire_export, answer_destroy};

static bool charge_spool(mesh_export *mesh) {
    return spool_charge(&mesh->answer.job, grotto_export_scratch_bytes(mesh->file) + mesh->answer.sum.size, "mesh",
                        ": ask for a smaller box");
}

static problem *spool_slice(job *self, const tools *with) {
    (void)with;
    mesh_export *mesh = (mesh_export *)self;
    return spooler_copy_slice(&mesh->spooler, mesh->file, &mesh->answer);
}

static void keep_spooling(job *self) {
    mesh_export *mesh = (mesh_export *)self;
    if (mesh->answer.content != GROTTO_GEOMETRY || mesh->spooler.finished) {
        self->result_bytes = larger(mesh->answer.sum.size, MEBIBYTE); // each holds a descriptor, so few may be kept
        job_finish(self);
    } else if (charge_spool(mesh)) {
        job_run(self, LANE_EXPORT, spool_slice, keep_spooling);
    }
}

static problem *finish_file(job *self, const tools *with) {
    (void)with;
    mesh_export *mesh = (mesh_export *)self;
    uint64_t size = 0;
    grotto_error error;
    grotto_status status = grotto_export_finish(mesh->file, &size, &error);
    mesh->answer.content = size > 0 ? GROTTO_GEOMETRY : GROTTO_ALL_ROCK;
    return problem_from_core(status, &error);
}

static problem *weld(job *self, const tools *with) {
    (void)with;
    mesh_export *mesh = (mesh_export *)self;
    grotto_error error;
    problem *fault = NULL;
    for (size_t i = mesh->welded; i < mesh->welding && !fault; i++) {
        fault = problem_from_core(grotto_export_add(mesh->file, mesh->window[i % MAX_WINDOW]->built, &error), &error);
        if (!fault)
            fault = spooler_copy_early(&mesh->spooler, mesh->file, &mesh->answer);
    }
    return fault;
}

static void weld_finished_pieces(job *self);

static void refill_window(job *self) {
    mesh_export *mesh = (mesh_export *)self;
    for (; mesh->welded < mesh->welding; mesh->welded++)
        job_release(&mesh->window[mesh->welded % MAX_WINDOW]->job);
    if (!charge_spool(mesh))
        return;
    const grotto_chunk_list *chunks = &mesh->listing->chunks;
    size_t width = smaller(40 + 8 * (size_t)self->scheduler->settings->threads, MAX_WINDOW);
    for (; mesh->started < smaller(mesh->welded + width, chunks->count); mesh->started++)
        mesh->window[mesh->started % MAX_WINDOW] =
            piece_start(self, mesh->cave, mesh->plan, chunks->keys[mesh->started], mesh->output);
    if (mesh->welded == chunks->count)
        job_run(self, LANE_EXPORT, finish_file, keep_spooling);
    else
        job_after(self, &mesh->window[mesh->welded % MAX_WINDOW]->job, weld_finished_pieces);
}

static void weld_finished_pieces(job *self) {
    mesh_export *mesh = (mesh_export *)self;
    const size_t most = mesh->output.format == GROTTO_OBJ ? OBJ_PIECES_A_TASK : PIECES_A_TASK;
    for (; mesh->welding < smaller(mesh->started, mesh->welded + most); mesh->welding++) {
        const job *next = &mesh->window[mesh->welding % MAX_WINDOW]->job;
        if (!next->done || next->fault)
            break;
    }
    job_run(self, LANE_EXPORT, weld, refill_window);
}

static problem *begin_file(job *self, const tools *with) {
    (void)with;
    mesh_export *mesh = (mesh_export *)self;
    problem *fault = spool_open(&mesh->scratch);
    if (fault)
        return fault;
    grotto_export_def def = {.output = mesh->output, .chunks = mesh->listing->chunks, .scratch = mesh->scratch};
    grotto_error error;
    grotto_status status = grotto_export_begin(mesh->plan->cave, &def, &mesh->file, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    grotto_export_use_textures(mesh->file, service_of(self)->textures);
    grotto_export_read_early(mesh->file);
    grotto_export_hold(mesh->file, HELD_BYTES);
    return NULL;
}

static void wait_for_turn(job *self) {
    service *owner = service_of(self);
    const bool is_small = ((mesh_export *)self)->listing->chunks.count <= SMALL_EXPORT_CHUNKS;
    if (owner->running_exports >= MAX_RUNNING_EXPORTS + (is_small ? SPARE_SMALL_EXPORTS : 0)) {
        job_wait_in(self, &owner->waiting_exports, wait_for_turn);
        return;
    }
    owner->running_exports++;
    ((mesh_export *)self)->running = true;
    job_run(self, LANE_EXPORT, begin_file, refill_window);
}

answer *export_get(cave *source, listing *chunks, const encoding *wanted) {
    service *owner = service_of(&source->job);
    job_key key;
    job_key_start(&key, &export_type);
    job_key_add(&key, source->record.id.text, GROTTO_ID_LENGTH);
    selection_add_to_key(&chunks->selection, &key);
    encoding_add_to_key(wanted, &key);
    mesh_export *mesh = job_find(&owner->scheduler, &key);
    if (mesh)
        return &mesh->answer;

    mesh = job_new_shared(&owner->scheduler, &key);
    job *self = &mesh->answer.job;
    mesh->output = wanted->output;
    mesh->answer.coding = wanted->coding;
    mesh->cave = job_use(self, job_retain(&source->job));
    mesh->listing = job_use(self, job_retain(&chunks->job));
    mesh->plan = job_use(self, &plan_get(owner, &source->record)->job);
    size_t limit = larger(1, owner->scheduler.settings->max_queue / 16);
    if (++owner->export_count > limit)
        job_fail(self, problem_new(503, "the meshes being made are at their limit of %zu (--max-queue / 16)", limit));
    else
        job_after(self, &mesh->plan->job, wait_for_turn);
    return &mesh->answer;
}

size_t export_progress(const answer *mesh) {
    return ((const mesh_export *)mesh)->welded;
}

void export_note_poll(answer *result, uint64_t now) {
    mesh_export *mesh = (mesh_export *)result;
    if (result->job.done && result->job.fault) { // this poller is told of it, and the next starts afresh
        job_unlist(&result->job);
        return;
    }
    result->job.keeps_fault = true;
    if (!mesh->poll_node.owner)
        job_retain(&result->job);
    list_append(&service_of(&result->job)->polled_exports, &mesh->poll_node);
    mesh->poll_deadline = now + POLL_GRACE_MS;
}

void exports_expire(service *owner, uint64_t now) {
    while (owner->polled_exports.first) {
        mesh_export *oldest = CONTAINER_OF(owner->polled_exports.first, mesh_export, poll_node);
        if (oldest->poll_deadline > now)
            return;
        list_leave(&oldest->poll_node);
        job_release(&oldest->answer.job);
    }
}
