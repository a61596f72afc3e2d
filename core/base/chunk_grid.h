// Where chunks lie in the world. A chunk is GR_CELLS cells a side, and each level of detail doubles the cell. Sizes are
// in metres, and `voxel_size` is the cell at level 0.
#pragma once

#include "base/vec.h"

#include <grotto/grotto.h>

enum {
    GR_CELLS = GROTTO_CHUNK_CELLS,
    GR_SUBCELLS = 256,                       // vertices snap to a lattice of this many steps a cell
    GR_CHUNK_STEPS = GR_CELLS * GR_SUBCELLS, // lattice steps along a chunk's side
};

static inline double gr_cell_size(double voxel_size, int32_t lod) {
    return voxel_size * (double)(1 << lod);
}

static inline double gr_chunk_size(double voxel_size, int32_t lod) {
    return gr_cell_size(voxel_size, lod) * GR_CELLS;
}

// The distance between the places that a vertex may snap to.
static inline double gr_step_size(double voxel_size, int32_t lod) {
    return gr_cell_size(voxel_size, lod) / GR_SUBCELLS;
}

static inline int32_t gr_key_axis(grotto_chunk_key key, int axis) {
    return axis == 0 ? key.x : axis == 1 ? key.y : key.z;
}

// The chunk one level coarser that contains this one. Its samples, which run a little past its faces, reach into every
// coarser neighbour that this one can have.
static inline grotto_chunk_key gr_parent_key(grotto_chunk_key key) {
    return (grotto_chunk_key){key.lod + 1, key.x >> 1, key.y >> 1, key.z >> 1};
}

// The cube that holds the point, in a grid of cubes of this size. Its indices must fit.
static inline grotto_chunk_key gr_key_at(double size, gr_vec3 point) {
    return (grotto_chunk_key){0, (int32_t)floor(point.x / size), (int32_t)floor(point.y / size),
                              (int32_t)floor(point.z / size)};
}

// The box round all the chunks from `first` to `last`, which are of one level.
static inline gr_box gr_chunks_box(double voxel_size, grotto_chunk_key first, grotto_chunk_key last) {
    const double size = gr_chunk_size(voxel_size, first.lod);
    return (gr_box){gr_scale((gr_vec3){first.x, first.y, first.z}, size),
                    gr_scale((gr_vec3){last.x + 1.0, last.y + 1.0, last.z + 1.0}, size)};
}

// A total order: by level, then X, Y and Z.
static inline int gr_compare_keys(grotto_chunk_key a, grotto_chunk_key b) {
    if (a.lod != b.lod)
        return a.lod < b.lod ? -1 : 1;
    for (int axis = 0; axis < 3; axis++)
        if (gr_key_axis(a, axis) != gr_key_axis(b, axis))
            return gr_key_axis(a, axis) < gr_key_axis(b, axis) ? -1 : 1;
    return 0;
}
