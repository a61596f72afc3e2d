#include "parallel.h"

#include "crew.h"
#include "edit_index.h"
#include "interrupt.h"
#include "report.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    CHUNKS_AHEAD = 16, // for each thread: how far building may run ahead of delivery, which bounds memory
};

typedef struct pool {
    const cli_parallel_def *def;
    const cli_edit_index *edits;
    pthread_mutex_t lock; // guards all below
    pthread_cond_t result_ready, room_ready;
    void **window; // chunk N's result waits at N % window_size
    size_t window_size;
    size_t claimed, delivered;
    grotto_error error; // the first failure, which stops everyone
} pool;

static void stop(pool *all, const grotto_error *error) {
    if (all->error.status == GROTTO_OK)
        all->error = *error;
    pthread_cond_broadcast(&all->room_ready);
    pthread_cond_signal(&all->result_ready);
}

static grotto_status build_chunk(const pool *all, grotto_chunk_key key, grotto_worker *worker, void **result,
                                 grotto_error *error) {
    const cli_parallel_def *def = all->def;
    grotto_chunk_def chunk = {
        .key = key, .output = def->options->output, .cancel = &(grotto_cancel){cli_interrupted, NULL}};
    if (!cli_edit_index_find(all->edits, key, &chunk.edits)) {
        *error = cli_no_memory;
        return error->status;
    }
    const grotto_status status = def->build(def->cave->plan, &chunk, worker, result, error);
    free(chunk.edits.items);
    return status;
}

static void *run_worker(void *context) {
    pool *all = context;
    const cli_parallel_def *def = all->def;
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    pthread_mutex_lock(&all->lock);
    if (!worker)
        stop(all, &cli_no_memory);
    while (all->error.status == GROTTO_OK && all->claimed < def->chunks.count) {
        if (all->claimed - all->delivered == all->window_size) {
            pthread_cond_wait(&all->room_ready, &all->lock);
            continue;
        }
        const size_t index = all->claimed++;
        pthread_mutex_unlock(&all->lock);
        void *result = NULL;
        grotto_error error;
        const grotto_status status = build_chunk(all, def->chunks.keys[index], worker, &result, &error);
        pthread_mutex_lock(&all->lock);
        all->window[index % all->window_size] = result;
        if (status != GROTTO_OK)
            stop(all, &error);
        else if (index == all->delivered)
            pthread_cond_signal(&all->result_ready);
    }
    pthread_mutex_unlock(&all->lock);
    grotto_worker_free(worker);
    return NULL;
}

// False if `deliver` failed.
static bool deliver_in_order(pool *all) {
    const cli_parallel_def *def = all->def;
    const size_t total = def->chunks.count;
    bool delivered = true;
    pthread_mutex_lock(&all->lock);
    while (all->error.status == GROTTO_OK && all->delivered < total) {
        void **slot = &all->window[all->delivered % all->window_size], *result = *slot;
        if (!result) {
            pthread_cond_wait(&all->result_ready, &all->lock);
            continue;
        }
        *slot = NULL;
        const size_t done = ++all->delivered;
        pthread_cond_signal(&all->room_ready);
        pthread_mutex_unlock(&all->lock);
        delivered = def->deliver(def->context, def->chunks.keys[done - 1], result);
        def->release(result);
        if (delivered && !def->options->quiet)
            cli_show_progress(done, total);
        pthread_mutex_lock(&all->lock);
        if (!delivered)
            stop(all, &(grotto_error){.status = GROTTO_CANCELLED});
    }
    pthread_cond_broadcast(&all->room_ready);
    pthread_mutex_unlock(&all->lock);
    return delivered;
}

static bool run_pool(const cli_parallel_def *def, const cli_edit_index *edits) {
    const size_t wanted = cli_thread_count(def->options);
    pool all = {
        .def = def,
        .edits = edits,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .result_ready = PTHREAD_COND_INITIALIZER,
        .room_ready = PTHREAD_COND_INITIALIZER,
        .window = calloc(wanted * CHUNKS_AHEAD, sizeof(void *)),
        .window_size = wanted * CHUNKS_AHEAD,
    };
    pthread_t *threads = calloc(wanted, sizeof *threads);
    size_t started = 0;
    while (all.window && threads && started < wanted && !pthread_create(&threads[started], NULL, run_worker, &all))
        started++;
    const bool delivered = started ? deliver_in_order(&all) : cli_fail("No thread could be started.");
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; started && i < all.window_size; i++)
        if (all.window[i])
            def->release(all.window[i]);
    free(all.window);
    free(threads);
    return delivered && (all.error.status == GROTTO_OK || cli_fail_with(def->options->input_path, &all.error));
}

bool cli_build_in_parallel(const cli_parallel_def *def) {
    cli_edit_index edits;
    const bool built =
        cli_edit_index_make(&edits, def->cave, def->chunks, def->options->output.layers) && run_pool(def, &edits);
    cli_edit_index_free(&edits);
    return built;
}
