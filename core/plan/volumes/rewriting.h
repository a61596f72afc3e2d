// A voxel grammar, after Dey, Doig and Gatzidis (2018): rules that match a block of densities and rewrite it.
#pragma once

#include "plan/volumes/volumes.h"

// Runs all the passes on the grid's values, which are densities. Blocks lie wholly inside the range.
grotto_status gr_rewrite(const gr_grammar_spec *grammar, uint64_t key, gr_cell_range range, const gr_grid *grid,
                         const gr_job *job);
