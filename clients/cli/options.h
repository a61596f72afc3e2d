// The command line.
#pragma once

#include <grotto/grotto.h>

typedef enum cli_command {
    CLI_BUILD,
    CLI_CHECK,
    CLI_SCHEMA,
    CLI_HELP,
    CLI_VERSION,
} cli_command;

typedef enum cli_product {
    CLI_MESH,
    CLI_MAP,
    CLI_GRAPH,
} cli_product;

typedef struct cli_options {
    cli_command command;
    const char *spec_path; // "-" is standard input
    const char *output_path;
    const char *server; // NULL builds in this process
    cli_product product;
    grotto_output output;
    grotto_selection selection;
    int threads; // 0 for every CPU
    bool quiet, resolved;
} cli_options;

extern const char cli_usage[];

// False after saying what is wrong.
bool cli_read_options(int count, char **arguments, cli_options *options);
