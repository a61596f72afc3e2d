// Finds the crossed cells, which have both air and rock among their corners. It reads only the volume's sign bits, a
// row at a time.
#pragma once

#include "base/job.h"
#include "field/volume.h"
#include "mesh/cube.h"

enum {
    GR_MOST_LANES = 16,       // the widest vector in the mesh kernels; lists have this much slack past their ends
    GR_CELL_SIGNS = 0x808080, // the sign bits of a gr_cell's coordinates, when it is read as a word
};

// The cube between eight samples. `at` is its lowest sample, counted from the chunk's corner.
typedef struct gr_cell {
    int8_t at[3];
    uint8_t air; // a bit for each corner that is in air
} gr_cell;

// The cells from `first` to `last` inclusive.
typedef struct gr_cell_span {
    int first[3], last[3];
} gr_cell_span;

// Whether a cell of the block is clear of its three lower faces.
static inline bool gr_is_inner(gr_cell cell, gr_cell_span block) {
    return (cell.at[0] - block.first[0]) * (cell.at[1] - block.first[1]) * (cell.at[2] - block.first[2]) != 0;
}

// In the order of the samples. A vector's worth of all-rock cells follows the last, so that kernels may read past it.
typedef struct gr_crossed_cells {
    gr_cell *items;
    uint32_t count;
} gr_crossed_cells;

grotto_status gr_find_cells(const gr_volume *volume, gr_cell_span block, const gr_job *job, gr_crossed_cells *cells);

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
