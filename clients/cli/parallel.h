// Building chunks on several threads.
#pragma once

#include "cave.h"
#include "options.h"

typedef struct cli_parallel_def {
    const cli_options *options;
    const cli_cave *cave;
    grotto_chunk_list chunks;
    // Runs on any thread. Its result is not NULL unless it fails.
    grotto_status (*build)(const grotto_cave *cave, const grotto_chunk_def *chunk, grotto_worker *worker, void **result,
                           grotto_error *error);
    // Runs on the caller's thread in the list's order, so the output does not depend on the threads. If it returns
    // false, it has said why.
    bool (*deliver)(void *context, grotto_chunk_key key, const void *result);
    void (*release)(void *result);
    void *context;
} cli_parallel_def;

// False after saying why.
bool cli_build_in_parallel(const cli_parallel_def *def);
