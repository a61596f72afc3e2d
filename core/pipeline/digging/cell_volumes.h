// The exact volume between two closed shells, cell by cell. Each triangle is cut into the cells that it crosses, and a
// piece adds its signed area to every cell above it, as a font rasteriser finds coverage.
#pragma once

#include "mesh/mesh.h"

// In cells.
typedef struct gr_cell_sums {
    double area;   // of the pieces in the cell, seen from above; positive for a floor
    double volume; // between those and the cell's top, with the same signs
} gr_cell_sums;

// Adds `after` and takes away `before`, in the cells from 0 up to `side` on each axis. In `sums` X runs fastest and Y
// slowest. The air that a cell has gained is then its `volume`, plus the `area` of all the cells below it. False when
// memory runs out.
bool gr_sum_cell_volumes(const gr_mesh *before, const gr_mesh *after, int side, gr_arena *scratch, gr_cell_sums *sums);
