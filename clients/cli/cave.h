// A cave that is planned in this process, from a spec or from a save.
#pragma once

#include "input.h"
#include "options.h"

typedef struct cli_cave {
    grotto_worker *worker; // the main thread's
    grotto_cave *plan;
    grotto_edits edits; // a save's whole history, in order, with the effects
    size_t edit_count;  // of those that players sent
    char id[GROTTO_ID_LENGTH + 1], root[GROTTO_ID_LENGTH + 1];
    char parent[GROTTO_ID_LENGTH + 1]; // empty without edits
    grotto_spec *spec;                 // NULL for a save
} cli_cave;

// False after saying why. Free it either way.
bool cli_cave_load(cli_cave *cave, cli_input *input, const cli_options *options);
grotto_status cli_cave_write_manifest(const cli_cave *cave, grotto_bytes *json, grotto_error *error);
void cli_cave_free(cli_cave *cave);
