// What an automaton or a volume hands to the field: a coarse grid of signed distances to its walls.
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
    gr_box box;            // where it is valid; the samples may reach farther
    const int8_t *samples; // positive in air; X runs fastest, then Z, then Y. Three bytes past the end may be read
} gr_lattice;

// Fine cells take less wall detail, so that their shapes still show.
static inline double gr_lattice_detail(double cell_size) {
    return gr_min(1, cell_size * (1 / 1.5));
}

// The share of a chamber's dome that is air whatever its automaton does. It is less in a chamber that is many cells
// across, whose walls the automaton can shape, than in a small one, which it only frays.
static inline double gr_lattice_open_share(double span, double cell_size) {
    return gr_clamp(1.15 - 0.07 * span / cell_size, 0.66, 0.92);
}

// A depth in metres. In a chamber's lattice, any point deeper than this in air or in rock is joined to the main body of
// it by a way that wall detail cannot close, so the field need not test it for being an island.
static inline double gr_lattice_connected_depth(const gr_clearances *clearances, double cell_size) {
    return gr_max(cell_size, clearances->relief * gr_lattice_detail(cell_size) + 0.9 * clearances->voxel);
}
