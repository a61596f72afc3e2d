// Rock that edits leave as it is: materials that cannot be dug, and what lies round POIs and links that cannot be.
#pragma once

#include "field/internal.h"

#define GR_PROTECTED_METRES 2.0

bool gr_spec_has_undiggable(const gr_spec *spec);
// Whether the chamber or stretch with this id in a region's index cannot be dug.
bool gr_is_protected(const gr_field *field, const gr_region *region, uint32_t id);

// The distance to the rock round such spaces, in the chunk's cells and negative inside, for places in the box. The
// samples are NULL if there is none near.
grotto_status gr_measure_protected_spaces(gr_chunk_field *chunk, gr_box box, gr_arena *arena,
                                          gr_window_lattice *lattice);

// Puts back what the chunk's digs have taken of protected rock, once its solids are carved.
grotto_status gr_restore_protected(gr_chunk_field *chunk);
// Applies the solids that reach `box` to a batch of the natural cave inside it, sparing protected rock. Only after
// gr_find_protection.
void gr_apply_solids(const gr_chunk_field *chunk, gr_box box, gr_batch *batch);
grotto_status gr_find_protection(gr_chunk_field *chunk);
