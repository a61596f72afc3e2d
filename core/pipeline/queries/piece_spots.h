// Spots in a piece, which has no shell: on the sides and top of its box, or on its stand-in's floor.
#pragma once

#include "pipeline/queries/context.h"

grotto_status gr_spots_in_piece(grotto_query *query, const gr_piece *piece, const grotto_spots_def *def, uint64_t key,
                                grotto_spot *spots, size_t *found);
