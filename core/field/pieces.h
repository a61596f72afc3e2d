// Pieces in the field: each one's casing, stand-in and throats, which overrule all else. See plan/pieces/piece.h.
#pragma once

#include "field/field.h"
#include "field/window.h"
#include "plan/pieces/piece.h"

// A door that is smaller than a cell is left shut at that level.
static inline bool gr_door_shows(const gr_door *door, double cell) {
    return door->used && gr_min(door->spec->width, door->spec->height) >= cell;
}

// Adds the region's pieces that reach into the window's box. False when memory runs out.
bool gr_gather_pieces(const gr_region *region, gr_box box, gr_arena *arena, gr_window *window);
// Lays the window's pieces over a batch of the natural cave, and mends its bits.
void gr_lay_pieces(const gr_window *window, gr_batch *batch);
// These undo what solids have done inside casings: to a batch's values, or to a chunk's samples.
void gr_restore_pieces(const gr_window *window, gr_batch *batch);
void gr_restore_pieces_in_chunk(const gr_chunk_field *chunk);
