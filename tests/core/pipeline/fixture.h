// What the pipeline's tests share: a worker and one cave a test, both freed when it ends.
#pragma once

#include "base/chunk_grid.h"
#include "support/export.h"
#include "support/program.h"

#include <criterion/criterion.h>

// Bare rock round these shapes.
#define SHAPES(keys, shapes) "{" keys "\"pois\": [], \"automata\": false, \"shapes\": [" shapes "]}"
#define BALL(x, y, z, radius)                                                                                          \
    "{\"op\": \"dig\", \"shape\": \"sphere\", \"center\": [" #x "," #y "," #z "], \"radius\": " #radius "}"

static const grotto_output shell_glb = {GROTTO_GLB, GROTTO_LAYER_SHELL, false, 0};
static const grotto_selection whole_cave = {.extent = GROTTO_WHOLE_CAVE};

static grotto_worker *worker;
static grotto_cave *cave;
static grotto_error error;

static inline void free_cave(void) {
    grotto_cave_free(cave);
    grotto_worker_free(worker);
    cave = NULL;
    worker = NULL;
}

static inline void plan_cave(const char *json) {
    free_cave();
    worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    cr_assert_eq(plan_json(json, worker, &cave, &error), GROTTO_OK, "%s", error.detail);
}

static inline grotto_chunk build_chunk(grotto_chunk_key key, grotto_output output, grotto_edits edits) {
    grotto_chunk chunk;
    cr_assert_eq(grotto_chunk_build(cave, &(grotto_chunk_def){key, output, edits, NULL}, worker, &chunk, &error),
                 GROTTO_OK, "%s", error.detail);
    return chunk;
}

static inline grotto_content content_of(grotto_chunk_key key, grotto_edits edits) {
    grotto_chunk chunk = build_chunk(key, shell_glb, edits);
    grotto_bytes_free(&chunk.bytes);
    return chunk.content;
}

static inline grotto_chunk_list list_chunks(grotto_selection selection, grotto_edits edits) {
    grotto_chunk_list list;
    cr_assert_eq(grotto_cave_list_chunks(cave, &selection, edits, 1 << 20, &list, &error), GROTTO_OK, "%s",
                 error.detail);
    return list;
}

static inline bool is_listed(grotto_chunk_list list, grotto_chunk_key key) {
    for (size_t i = 0; i < list.count; i++)
        if (!gr_compare_keys(list.keys[i], key))
            return true;
    return false;
}

// Frees both.
static inline bool same_bytes(grotto_bytes a, grotto_bytes b) {
    const bool same = a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
    grotto_bytes_free(&a);
    grotto_bytes_free(&b);
    return same;
}

#define assert_refused(call, expected, words)                                                                          \
    do {                                                                                                               \
        cr_assert_eq(call, expected);                                                                                  \
        cr_assert(error.status == (expected) && strstr(error.detail, words), "it says: %s", error.detail);             \
    } while (0)
