// A file that appears whole or not at all: it is written under another name beside its place, then renamed.
// Each function that fails has said why.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct cli_outfile {
    const char *name;     // as the user gave it
    char path[PATH_MAX];  // where a symbolic link leads
    char draft[PATH_MAX]; // exists only from the first byte on, so that even a kill rarely leaves it
    FILE *stream;         // NULL until then
    mode_t mode;
    uint64_t size; // once committed
} cli_outfile;

// Finds out, before any work, whether the file can be written. It may not be the input, which may be NULL.
bool cli_outfile_prepare(cli_outfile *file, const char *name, const char *input_path);
// A nameless file on the same disk, or NULL.
FILE *cli_outfile_scratch(const cli_outfile *file);
// The draft, for a writer that needs to seek; or NULL.
FILE *cli_outfile_stream(cli_outfile *file);
// A grotto_sink's `write`.
bool cli_outfile_write(void *outfile, const void *bytes, size_t size);
// The draft must exist.
bool cli_outfile_commit(cli_outfile *file);
// Does nothing after a commit.
void cli_outfile_discard(cli_outfile *file);
