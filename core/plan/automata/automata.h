// A spec's automata in the chambers. The lattices are made in `arena`.
#pragma once

#include "plan/automata/grid.h"
#include "plan/plan.h"

// A chamber only a few cells across stays a plain dome.
static inline bool gr_fits_an_automaton(const gr_spec *spec, double radius) {
    return radius >= 2 * spec->automata.cell_size;
}

// The cells that it would run on, for limits. It allocates nothing.
double gr_chamber_cell_count(const gr_spec *spec, const gr_chamber *chamber);

grotto_status gr_grow_chamber(const gr_spec *spec, gr_chamber *chamber, gr_arena *arena, const gr_job *job);

// Sets a chamber's starting cells, which come as pinned rock. The middle must be air. False when memory runs out.
typedef struct gr_seeding {
    bool (*seed)(const void *context, const gr_chamber *chamber, const gr_grid *grid, gr_cells *cells,
                 gr_arena *scratch);
    const void *context;
} gr_seeding;

// The same for a chamber that does not start as a dome.
grotto_status gr_grow_seeded_chamber(const gr_spec *spec, gr_seeding seeding, gr_chamber *chamber, gr_arena *arena,
                                     const gr_job *job);
