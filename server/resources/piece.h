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

// The cave and the plan must be finished.
piece *piece_start(cave *source, plan *made, grotto_chunk_key key, grotto_output output);

#endif
