// The commands' work. Each function that fails has said why.
#pragma once

#include "options.h"
#include "outfile.h"

bool cli_print_schema(void);
bool cli_check(const cli_options *options, grotto_bytes spec);
// These write nothing when the cave has no geometry.
bool cli_build_here(const cli_options *options, grotto_bytes spec, cli_outfile *file);
bool cli_build_on_server(const cli_options *options, grotto_bytes spec, cli_outfile *file);
