// Finds the cells that the wall passes through from the rows' sign bits, without visiting any other.
#pragma once

#include "base/job.h"
#include "field/volume.h"
#include "mesh/cube.h"

enum {
    GR_MOST_LANES = 8, // in this stage's kernels, which read and write whole vectors past the ends of their lists
    GR_CELL_SIGNS = 0x808080, // of a cell's coordinates, when it is read as a word
};

// Named by its lowest sample.
typedef struct gr_cell {
    int8_t at[3];
    uint8_t air; // a bit for each corner
} gr_cell;

// The cells from `first` to `last` inclusive.
typedef struct gr_block {
    int first[3], last[3];
} gr_block;

// The chunk's own cells, and with a `first` of -1 the layer below them on each axis.
static inline gr_block gr_cells_from(int first) {
    return (gr_block){{first, first, first}, {GR_CELLS - 1, GR_CELLS - 1, GR_CELLS - 1}};
}

// In the order of the samples. A vector of cells with no air follows, at a corner of the halo that no block holds.
typedef struct gr_crossed_cells {
    gr_cell *items;
    uint32_t count;
} gr_crossed_cells;

grotto_status gr_find_cells(const gr_volume *volume, gr_block block, const gr_job *job, gr_crossed_cells *cells);

static inline size_t gr_index_of(const int8_t at[3]) {
    return gr_sample_index(at[0], at[1], at[2]);
}

// From a sample to the next along the axis.
static inline ptrdiff_t gr_stride(int axis) {
    static const int strides[3] = {1, GR_SIDE, GR_SIDE * GR_SIDE};
    return strides[axis];
}

// From a cell's lowest sample to one of its corners.
static inline size_t gr_corner_offset(int corner) {
    return (size_t)(corner & 1) + (size_t)(corner >> 1 & 1) * GR_SIDE + (size_t)(corner >> 2) * GR_SIDE * GR_SIDE;
}

static inline void gr_read_corners(const gr_volume *volume, gr_cell cell, float values[GR_CORNERS]) {
    for (int corner = 0; corner < GR_CORNERS; corner++)
        values[corner] = volume->samples[gr_index_of(cell.at) + gr_corner_offset(corner)];
}
