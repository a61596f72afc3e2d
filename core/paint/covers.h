// The vertices that show something other than plain bedrock: ore and the altered rock round it, fills and paints.
#pragma once

#include "field/makeup.h"
#include "paint/paint.h"

// All zeros for plain bedrock.
typedef struct gr_cover {
    uint8_t source;   // a gr_source
    uint8_t material; // from an ore or a solid, its own; otherwise that of the ore nearby
    uint8_t halo;     // from 0 to 255: how far that ore has altered the rock
    uint8_t share;    // from 0 to 255: how much of its colour is that material's. Over a half only if it is made of it
} gr_cover;

// One for each vertex, and zeros up to a whole batch past the last. NULL if all are plain.
grotto_status gr_find_covers(gr_chunk_field *chunk, const gr_vertex_attributes *attributes, const gr_cover **covers);
