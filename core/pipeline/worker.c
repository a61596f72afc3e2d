#include "pipeline/worker.h"

#include "base/error.h"
#include "dressing/dressing.h"
#include "field/brick_cache.h"

#include <grotto/query.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_KEPT_SCRATCH = 16 << 20, // more than any ordinary chunk needs; a large plan's is given back
    GZIP_LEVEL = 1,               // higher levels gain little on vertex data, for several times the work
};

grotto_worker *grotto_worker_create(grotto_simd simd) {
    grotto_worker *worker = calloc(1, sizeof *worker);
    gr_brick_cache *bricks = gr_brick_cache_create();
    gr_plot_cache *plots = gr_plot_cache_create();
    if (!worker || !bricks || !plots) {
        free(worker);
        free(bricks);
        free(plots);
        return NULL;
    }
    worker->isa = gr_choose_isa(simd);
    worker->bricks = bricks;
    worker->plots = plots;
    return worker;
}

void grotto_worker_free(grotto_worker *worker) {
    if (!worker)
        return;
    libdeflate_free_compressor(worker->compressor);
    grotto_cache_free(worker->nav_solids);
    grotto_cache_free(worker->memos);
    gr_arena_free(&worker->scratch);
    free(worker->bricks);
    free(worker->plots);
    free(worker);
}

void grotto_worker_use_crew(grotto_worker *worker, grotto_crew crew) {
    worker->crew = crew;
}

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

gr_job gr_worker_begin(grotto_worker *worker, const grotto_cancel *cancel, grotto_error *error) {
    worker->lap_start = now();
    return (gr_job){&worker->scratch, worker->isa, cancel, error, NULL};
}

void gr_worker_lap(grotto_worker *worker, grotto_stage stage) {
    const uint64_t time = now();
    worker->profile.nanoseconds[stage] += time - worker->lap_start;
    worker->lap_start = time;
}

void gr_worker_end(grotto_worker *worker) {
    if (worker->scratch.peak > worker->profile.peak_scratch_bytes)
        worker->profile.peak_scratch_bytes = worker->scratch.peak;
    worker->scratch.peak = 0;
    if (worker->scratch.reserved > MOST_KEPT_SCRATCH)
        gr_arena_free(&worker->scratch);
    else
        gr_arena_rewind(&worker->scratch, (gr_arena_mark){0});
}

grotto_profile grotto_worker_take_profile(grotto_worker *worker) {
    const grotto_profile profile = worker->profile;
    worker->profile = (grotto_profile){0};
    return profile;
}

const char *grotto_stage_name(grotto_stage stage) {
    static const char *const names[GROTTO_STAGE_COUNT] = {
        [GROTTO_STAGE_PLAN] = "plan",         [GROTTO_STAGE_FIELD] = "field",   [GROTTO_STAGE_MESH] = "mesh",
        [GROTTO_STAGE_DRESSING] = "dressing", [GROTTO_STAGE_ENCODE] = "encode", [GROTTO_STAGE_GZIP] = "gzip",
        [GROTTO_STAGE_NAV] = "nav",
    };
    return (size_t)stage < GROTTO_STAGE_COUNT ? names[stage] : "unknown";
}

void gr_fit_bytes(grotto_bytes *bytes) {
    uint8_t *fitted = realloc(bytes->data, bytes->size);
    if (fitted)
        bytes->data = fitted;
}

grotto_status grotto_gzip(grotto_worker *worker, grotto_bytes plain, grotto_bytes *zipped, grotto_error *error) {
    *zipped = (grotto_bytes){0};
    gr_worker_begin(worker, NULL, error);
    if (!worker->compressor)
        worker->compressor = libdeflate_alloc_compressor(GZIP_LEVEL);
    if (!worker->compressor)
        return gr_no_memory(error);
    const size_t bound = libdeflate_gzip_compress_bound(worker->compressor, plain.size);
    uint8_t *room = malloc(bound);
    if (!room)
        return gr_no_memory(error);
    const void *input = plain.size ? (const void *)plain.data : "";
    const size_t size = libdeflate_gzip_compress(worker->compressor, input, plain.size, room, bound);
    *zipped = (grotto_bytes){room, size};
    gr_fit_bytes(zipped);
    gr_worker_lap(worker, GROTTO_STAGE_GZIP);
    return GROTTO_OK;
}
