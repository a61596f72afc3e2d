// Which chunks a chunk's seams close against.
#pragma once

#include "base/chunk_grid.h"

// The chunk one level coarser across the face that this chunk shares with its parent on this axis.
static inline grotto_chunk_key gr_coarser_neighbour(grotto_chunk_key key, int axis) {
    const int32_t step = gr_key_axis(key, axis) & 1 ? 1 : -1;
    const grotto_chunk_key parent = gr_parent_key(key);
    return (grotto_chunk_key){parent.lod, parent.x + (axis == 0) * step, parent.y + (axis == 1) * step,
                              parent.z + (axis == 2) * step};
}
