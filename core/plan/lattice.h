// What an automaton leaves for the field: a coarse grid of signed distances to its walls.
#pragma once

#include "plan/clearances.h"

enum {
    GR_LATTICE_STEPS = 32, // steps of distance in one cell
    GR_LATTICE_RANGE = 4,  // cells; distances stop growing a little short of this
};

typedef struct gr_lattice {
    int64_t first[3]; // cell (i, j, k) is centred on (i, j, k) times the cell size, in every lattice
    uint32_t size[3];
    double cell_size;
    gr_box box;            // the part of space that it speaks for
    const int8_t *samples; // positive in air; X runs fastest, then Z, then Y. Three bytes past the end may be read
} gr_lattice;

// Fine cells take less wall detail, so that their shapes still show.
static inline double gr_lattice_detail(double cell_size) {
    return gr_min(1, cell_size * (1 / 1.5));
}

// In a chamber's lattice, whatever lies deeper than this in air or rock is joined to the main body of it by a way that
// wall detail cannot close.
static inline double gr_lattice_sure_depth(const gr_clearances *clearances, double cell_size) {
    return gr_max(cell_size, clearances->relief * gr_lattice_detail(cell_size) + 0.9 * clearances->voxel);
}
