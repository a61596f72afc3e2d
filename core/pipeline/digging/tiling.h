// Tiles: cubes of level 0 cells, laid round some edits. A small dig fits in one small tile, wherever chunks meet.
#pragma once

#include "pipeline/digging/draft.h"

enum {
    GR_MOST_TILE_SIDE = GR_CELLS - GR_BRICK // cells; a dual mesh needs one more, and a patch holds GR_CELLS
};

// A tile is named by a key of level 0, counted from the one at `first`.
typedef struct gr_tiling {
    int32_t first[3], side; // in cells, and multiples of GR_BRICK
} gr_tiling;

static const gr_tiling gr_chunk_tiling = {.side = GR_CELLS};

// Metres either side of a solid's surface.
typedef struct gr_margins {
    double outside, inside;
    double below; // adds to `outside`, straight down
} gr_margins;

// The smallest tiles of which one holds the box, or else the largest.
gr_tiling gr_tiling_round(const gr_draft *draft, gr_box box);
// The part of the cave within `margin` metres of these edits' boxes. It may be empty.
gr_box gr_run_box(const gr_draft *draft, gr_run run, double margin);
gr_box gr_tile_box(const gr_draft *draft, gr_tiling tiling, grotto_chunk_key tile);

static inline int32_t gr_tile_corner(gr_tiling tiling, grotto_chunk_key tile, int axis) {
    return tiling.first[axis] + gr_key_axis(tile, axis) * tiling.side;
}

// At least the tiles within the margins of these edits, paints aside, in upright columns and from the bottom up. They
// live in the job's scratch arena.
grotto_status gr_list_tiles(const gr_draft *draft, gr_tiling tiling, gr_run run, gr_margins margins,
                            grotto_chunk_list *tiles);
