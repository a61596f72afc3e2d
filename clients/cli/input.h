// The file that a command reads: a spec or a save, told apart by their first bytes.
#pragma once

#include <grotto/grotto.h>

typedef struct cli_input {
    const char *path; // "-" is standard input
    FILE *file;
    grotto_bytes head; // all of a spec, or the start of a save
    bool is_save;
    size_t replayed; // bytes of `head`
} cli_input;

// NULL after saying why.
FILE *cli_open_path(const char *path);
// False after saying why. Close it either way.
bool cli_input_open(cli_input *input, const char *path);
// The whole input from its first byte, even if it is a pipe. NULL if memory runs out.
FILE *cli_input_replay(cli_input *input);
void cli_input_close(cli_input *input);
