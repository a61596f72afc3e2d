// The inner loops of painting, each compiled for several instruction sets.
#pragma once

#include "base/kernel.h"
#include "field/forms.h"
#include "mesh/vertex_attributes.h"

// The rock and air round a chunk's vertices.
typedef struct gr_surroundings {
    const gr_level *level;
    gr_place origin;          // of sample (0, 0, 0)
    const float *samples;     // the chunk's; NULL if it has none
    gr_window_lattice coarse; // see gr_chunk_field_sample_coarse
} gr_surroundings;

// Fills in the colours of the bare rock, and the weights and surfaces if they are wanted.
typedef void gr_paint_rock_fn(const gr_surroundings *around, const gr_vertex_attributes *attributes);
// For each place, finds the nearest piece of a feature curve in the solid. Gives one more than its gr_material, or 0 if
// it has none, and sets the batch's value to the distance from its surface, in cells.
typedef void gr_find_curve_materials_fn(const gr_level *level, const gr_window_solid *solid, gr_batch *batch,
                                        int32_t *materials);

GR_DECLARE_KERNEL(gr_paint_rock_fn, gr_paint_rock);
GR_DECLARE_KERNEL(gr_find_curve_materials_fn, gr_find_curve_materials);
