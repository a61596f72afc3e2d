// The exact volume between two closed shells, cell by cell. Each triangle is cut into the cells that it crosses, and a
// piece adds its signed area to every cell above it, as a font rasteriser finds coverage.
#pragma once

#include "mesh/mesh.h"

// In cells.
typedef struct gr_cell_sums {
    double area;   // of the pieces in the cell, seen from above; positive for a floor
    double volume; // between those and the cell's top, with the same signs
} gr_cell_sums;

// Adds a mesh, times `sign`, to the cells from 0 up to `side` on each axis. In `sums` X runs fastest and Y slowest.
// A cell's air is then its `volume`, plus the `area` of all the cells below it.
void gr_sum_cell_volumes(const gr_mesh *mesh, double sign, int side, gr_cell_sums *sums);
