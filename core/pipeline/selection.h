// The part of a cave that a request asks for.
#pragma once

#include "pipeline/cave.h"

// Checks the selection, and gives the box round it, clipped to the cave's bounds. That box may be empty.
grotto_status gr_selection_box(const grotto_cave *cave, const grotto_selection *selection, gr_box *box,
                               grotto_error *error);
