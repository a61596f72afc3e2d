#include "pieces.h"

#include "interrupt.h"
#include "report.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum {
    PIECES_AHEAD = 16, // for each thread: how far building may run ahead of adding, which bounds memory
};

typedef struct crew {
    const cli_pieces_def *def;
    pthread_mutex_t lock; // guards all below
    pthread_cond_t piece_ready, room_ready;
    grotto_piece **window; // piece N waits at N % window_size
    size_t window_size;
    size_t claimed, added;
    grotto_error error; // the first failure, which stops everyone
} crew;

static void stop(crew *all, const grotto_error *error) {
    if (all->error.status == GROTTO_OK)
        all->error = *error;
    pthread_cond_broadcast(&all->room_ready);
    pthread_cond_signal(&all->piece_ready);
}

static void *build_pieces(void *context) {
    crew *all = context;
    const cli_pieces_def *def = all->def;
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    pthread_mutex_lock(&all->lock);
    if (!worker)
        stop(all, &(grotto_error){.status = GROTTO_NO_MEMORY, .detail = "There is not enough memory."});
    while (all->error.status == GROTTO_OK && all->claimed < def->chunks.count) {
        if (all->claimed - all->added == all->window_size) {
            pthread_cond_wait(&all->room_ready, &all->lock);
            continue;
        }
        const size_t index = all->claimed++;
        pthread_mutex_unlock(&all->lock);
        const grotto_chunk_def chunk = {
            .key = def->chunks.keys[index], .output = def->output, .cancel = &(grotto_cancel){cli_interrupted, NULL}};
        grotto_piece *piece = NULL;
        grotto_error error;
        const grotto_status status = grotto_piece_build(def->cave, &chunk, worker, &piece, &error);
        pthread_mutex_lock(&all->lock);
        all->window[index % all->window_size] = piece;
        if (status != GROTTO_OK)
            stop(all, &error);
        else if (index == all->added)
            pthread_cond_signal(&all->piece_ready);
    }
    pthread_mutex_unlock(&all->lock);
    grotto_worker_free(worker);
    return NULL;
}

static void add_pieces(crew *all, grotto_export *file) {
    const size_t total = all->def->chunks.count;
    pthread_mutex_lock(&all->lock);
    while (all->error.status == GROTTO_OK && all->added < total) {
        grotto_piece **slot = &all->window[all->added % all->window_size], *piece = *slot;
        if (!piece) {
            pthread_cond_wait(&all->piece_ready, &all->lock);
            continue;
        }
        *slot = NULL;
        const size_t done = ++all->added;
        pthread_cond_signal(&all->room_ready);
        pthread_mutex_unlock(&all->lock);
        grotto_error error;
        const grotto_status status = grotto_export_add(file, piece, &error);
        grotto_piece_free(piece);
        if (all->def->show_progress)
            cli_show_progress(done, total);
        pthread_mutex_lock(&all->lock);
        if (status != GROTTO_OK)
            stop(all, &error);
    }
    pthread_cond_broadcast(&all->room_ready);
    pthread_mutex_unlock(&all->lock);
}

static size_t count_cpus(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

grotto_status cli_build_pieces(const cli_pieces_def *def, grotto_export *file, grotto_error *error) {
    const size_t wanted = def->threads ? (size_t)def->threads : count_cpus();
    crew all = {
        .def = def,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .piece_ready = PTHREAD_COND_INITIALIZER,
        .room_ready = PTHREAD_COND_INITIALIZER,
        .window = calloc(wanted * PIECES_AHEAD, sizeof(grotto_piece *)),
        .window_size = wanted * PIECES_AHEAD,
    };
    pthread_t *threads = calloc(wanted, sizeof *threads);
    size_t started = 0;
    while (all.window && threads && started < wanted && !pthread_create(&threads[started], NULL, build_pieces, &all))
        started++;
    if (started)
        add_pieces(&all, file);
    else
        all.error = (grotto_error){.status = GROTTO_NO_MEMORY, .detail = "No thread could be started."};
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; started && i < all.window_size; i++)
        grotto_piece_free(all.window[i]);
    free(all.window);
    free(threads);
    *error = all.error;
    return error->status;
}
