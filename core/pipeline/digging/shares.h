// Sharing among materials the volume that the cells of a tile have lost, so that no order of edits yields rock twice.
//
// Native rock is the cave's own. Its loss is measured as if there had been no fills, so it only ever shrinks, and a
// cell shares it out in the same proportions whatever the dig. The rest of the loss is the fills'.
#pragma once

#include "pipeline/digging/patch.h"
#include "pipeline/digging/yield.h"

// One tile on either side of a run of digs.
typedef struct gr_dug_tile {
    int32_t corner[3]; // in cells
    gr_tile_field before, after, unedited;
    gr_tile_field native_before, native_after; // without the fills; open only with `has_fills`
    // Of the edits near the digs. They are mixed if fills differ in material, or there is paint as well.
    bool has_fills, is_mixed;
    uint32_t filling; // unless they are mixed: one more than the number of the fills' material, or 0 if they name none
} gr_dug_tile;

typedef struct gr_cell_loss {
    int at[3];             // in the tile
    double native, filled; // cubic cells
} gr_cell_loss;

// Adds to the yield's volumes, in cubic cells.
grotto_status gr_share_losses(gr_dug_tile *tile, const gr_cell_loss *cells, size_t count, gr_yield *yield);
