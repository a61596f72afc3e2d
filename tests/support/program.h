// For test programs that run without Criterion, which works neither under qemu-user nor with a wrapped malloc.
#pragma once

#include <grotto/grotto.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Ends the program unless the call succeeds. The call reports to `error`, which this declares.
#define MUST(call)                                                                                                     \
    do {                                                                                                               \
        grotto_error error = {0};                                                                                      \
        if ((call) != GROTTO_OK) {                                                                                     \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, error.detail);                                          \
            exit(1);                                                                                                   \
        }                                                                                                              \
    } while (0)

static inline grotto_status plan_json(const char *json, grotto_worker *worker, grotto_cave **cave,
                                      grotto_error *error) {
    grotto_spec *spec = NULL;
    *cave = NULL;
    grotto_status status = grotto_spec_read(json, strlen(json), &spec, error);
    if (status == GROTTO_OK)
        status = grotto_cave_plan(spec, worker, NULL, cave, error);
    grotto_spec_free(spec);
    return status;
}

// By the names of the daemon's --simd. NULL is "auto".
static inline grotto_simd simd_named(const char *name) {
    if (!name || !strcmp(name, "auto"))
        return GROTTO_SIMD_AUTO;
    return strcmp(name, "avx2") ? GROTTO_SIMD_BASELINE : GROTTO_SIMD_AVX2;
}

static inline grotto_selection sphere_at(const double center[3], double radius) {
    return (grotto_selection){GROTTO_IN_SPHERE, .center = {center[0], center[1], center[2]}, .radius = radius};
}

enum {
    MOST_THREADS = 16
};

// Threads that take turns at numbered tasks, each with a worker that it keeps.
typedef struct crew {
    grotto_worker *workers[MOST_THREADS];
    size_t size;
    void (*task)(void *context, size_t index, grotto_worker *worker);
    void *context;
    size_t task_count;
    atomic_size_t next_task, next_worker;
} crew;

static inline void crew_hire(crew *all, size_t size, grotto_simd simd) {
    *all = (crew){.size = size};
    for (size_t i = 0; i < size; i++)
        if (i == MOST_THREADS || !(all->workers[i] = grotto_worker_create(simd)))
            abort();
}

static inline void crew_free(crew *all) {
    for (size_t i = 0; i < all->size; i++)
        grotto_worker_free(all->workers[i]);
}

static inline void *crew_work(void *context) {
    crew *all = context;
    grotto_worker *worker = all->workers[all->next_worker++];
    for (size_t index = all->next_task++; index < all->task_count; index = all->next_task++)
        all->task(all->context, index, worker);
    return NULL;
}

static inline void crew_run(crew *all, size_t count, void (*task)(void *, size_t, grotto_worker *), void *context) {
    all->task = task;
    all->context = context;
    all->task_count = count;
    all->next_task = all->next_worker = 0;
    pthread_t threads[MOST_THREADS];
    const size_t size = all->size;
    for (size_t i = 0; i < size; i++)
        if (pthread_create(&threads[i], NULL, crew_work, all))
            abort();
    for (size_t i = 0; i < size; i++)
        pthread_join(threads[i], NULL);
}
