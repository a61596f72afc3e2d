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

grotto_status gr_grow_chamber(const gr_spec *spec, gr_chamber *chamber, gr_arena *arena, const gr_job *job);

// Sets a chamber's starting cells, which are all pinned rock when `seed` is called. It must leave air at the chamber's
// position. False when memory runs out.
typedef struct gr_seeding {
    bool (*seed)(const void *context, const gr_chamber *chamber, const gr_grid *grid, gr_cells *cells,
                 gr_arena *scratch);
    const void *context;
} gr_seeding;

// As gr_grow_chamber, but starting from the cells that `seeding` draws in place of a dome.
grotto_status gr_grow_seeded_chamber(const gr_spec *spec, gr_seeding seeding, gr_chamber *chamber, gr_arena *arena,
                                     const gr_job *job);
