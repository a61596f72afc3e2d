// An automaton's cells, unpacked to a byte each so that they can be flood filled and turned into a lattice of
// distances.
#pragma once

#include "plan/automaton.h"
#include "plan/lattice.h"

// Laid out as a lattice's samples are. Cells on the faces of the box are never air.
typedef struct gr_grid {
    int64_t first[3];
    uint32_t size[3];
    size_t row, layer, count;
    int8_t *values; // positive in air
} gr_grid;

// Places and sizes the smallest grid that encloses the box, and returns its cell count, as a double so that it cannot
// overflow. Allocates nothing.
double gr_grid_fit(gr_grid *grid, gr_box box, double cell_size);

// Random starting cells. They depend only on the seed and the cell's place in the world, so overlapping grids agree.
// The first function hashes a row along X, and the second draws one cell of that row.
uint64_t gr_start_row_key(uint64_t seed, int64_t y, int64_t z);
bool gr_starts_as_rock(uint64_t row_key, int64_t x, double chance);

// Runs the rules on the cells, and gives the grid values of 1 and -1 in `arena`.
grotto_status gr_grid_grow(gr_grid *grid, gr_cells *cells, const gr_automata_spec *automata, uint32_t plan_layer,
                           gr_arena *arena, const gr_job *job);

// Replaces the values by signed distances to the wall, in GR_LATTICE_STEPS a cell, blurred over `blur` cells. This and
// the next two return false when memory runs out.
bool gr_grid_to_distances(gr_grid *grid, double blur, gr_arena *scratch);

// Finds the cells deeper in air than `depth` that no path of such cells joins to `seed`, and lowers them to `depth`. A
// depth of 0 thus fills pockets. With a `sign` of -1 it does the same to rock.
bool gr_grid_limit_islands(gr_grid *grid, int sign, int depth, size_t seed, gr_arena *scratch);

// Digs the shortest tunnels that make all the air one body, through cells that are not pinned as rock.
bool gr_grid_connect(gr_grid *grid, const gr_cells *cells, gr_arena *scratch);

gr_lattice gr_grid_lattice(const gr_grid *grid, double cell_size, gr_box box);
