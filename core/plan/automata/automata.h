// The two places where a spec's automata run. The lattices are made in `arena`.
#pragma once

#include "plan/automata/grid.h"
#include "plan/plan.h"

// A chamber only a few cells across stays a plain dome.
static inline bool gr_fits_an_automaton(const gr_spec *spec, double radius) {
    return radius >= 2 * spec->automata.cell_size;
}

// The cells that each would run on, for limits. They allocate nothing.
double gr_chamber_cell_count(const gr_spec *spec, const gr_chamber *chamber);
double gr_everywhere_cell_count(const gr_spec *spec, gr_box box);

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

// The part inside `box` of one run over all the spec's bounds. The floors of the chambers in `standing`, if it is
// given, stand on pillars, so that a rule which leaves little rock cannot leave them floating.
grotto_status gr_grow_everywhere(const gr_spec *spec, gr_box box, const gr_region *standing, gr_arena *arena,
                                 const gr_job *job, const gr_lattice **lattice);
