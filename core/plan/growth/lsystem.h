// Rewriting a word by an L-system's rules.
#pragma once

#include "spec/growth.h"

// The axiom after all the iterations, in `arena`; NULL when memory runs out. `key` picks among a symbol's rules.
const char *gr_lsystem_expand(const gr_lsystem_spec *system, uint64_t key, gr_arena *arena);
