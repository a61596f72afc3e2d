// Threads for the library's loops.
#pragma once

#include "options.h"

#include <grotto/crew.h>

// As many as --threads asks for, or else one for each CPU.
size_t cli_thread_count(const cli_options *options);
grotto_crew cli_crew(const cli_options *options);
