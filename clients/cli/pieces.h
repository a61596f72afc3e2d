// Building an export's pieces on several threads.
#pragma once

#include <grotto/grotto.h>

typedef struct cli_pieces_def {
    const grotto_cave *cave;
    grotto_chunk_list chunks;
    grotto_output output;
    int threads; // 0 for one on each CPU that the process may use
    bool show_progress;
} cli_pieces_def;

// Adds them to the file in the list's order, so the bytes do not depend on the threads.
grotto_status cli_build_pieces(const cli_pieces_def *def, grotto_export *file, grotto_error *error);
