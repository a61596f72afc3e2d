// Boxes of chunks: those that a part of the world overlaps, and those that an edit reaches.
#pragma once

#include "base/chunk_grid.h"
#include "pipeline/cave.h"

// Chunks of one level, from `first` to `last` inclusive.
typedef struct gr_chunk_range {
    grotto_chunk_key first, last;
} gr_chunk_range;

grotto_status gr_check_lod(int32_t lod, grotto_error *error);
grotto_status gr_check_key(grotto_chunk_key key, grotto_error *error);

// The chunks that overlap a box, or false if none do. A chunk that only touches one of the box's high faces is left
// out, unless the box has no thickness on that axis.
bool gr_range_in(double voxel_size, int32_t lod, gr_box box, gr_chunk_range *range);
// Intersects two ranges. False if nothing is left.
bool gr_range_clip(gr_chunk_range *range, gr_chunk_range within);
// The box that these chunks' samples span, halo included. The field outside it cannot affect them.
gr_box gr_range_support(double voxel_size, gr_chunk_range range);
