// One chunk of an export, ready to be welded in.
#ifndef GROTTOD_RESOURCES_PIECE_H
#define GROTTOD_RESOURCES_PIECE_H

#include "resources/cave.h"

typedef struct piece {
    job job;
    grotto_piece *built;

    cave *cave;
    plan *plan;
    grotto_chunk_key key;
    grotto_output output;
} piece;

// The cave and the plan must be finished. It waits its turn as the work of `whole` does.
piece *piece_start(const job *whole, cave *source, plan *made, grotto_chunk_key key, grotto_output output);

#endif
