// Shaping chambers with the spec's cellular automata. The lattices are made in `arena`.
#pragma once

#include "plan/automata/grid.h"
#include "plan/plan.h"

// A chamber only a few cells across stays a plain dome.
static inline bool gr_fits_an_automaton(const gr_spec *spec, double radius) {
    return radius >= 2 * spec->automata.cell_size;
}

// How many cells the chamber's automaton would have, for checking limits. It allocates nothing.
double gr_chamber_cell_count(const gr_spec *spec, const gr_chamber *chamber);

// Lattices take much memory and planning does not read them, so they are made last, once its own memory is free. A
// chamber or a vault that is to have one has this until then.
extern const gr_lattice gr_lattice_to_come;
grotto_status gr_grow_chambers(const gr_spec *spec, gr_region *region, gr_arena *arena, const gr_job *job);

// Sets a chamber's starting cells, which are all pinned rock when `seed` is called. It must leave air at the chamber's
// position. False when memory runs out.
typedef struct gr_seeding {
    bool (*seed)(const void *context, const gr_chamber *chamber, const gr_grid *grid, gr_cells *cells,
                 gr_arena *scratch);
    const void *context;
} gr_seeding;

// Gives one chamber its lattice now, starting from the cells that `seeding` draws in place of a dome.
grotto_status gr_grow_seeded_chamber(const gr_spec *spec, gr_seeding seeding, gr_chamber *chamber, gr_arena *arena,
                                     const gr_job *job);
