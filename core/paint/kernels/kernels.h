// The inner loops of painting, each compiled for several instruction sets.
#pragma once

#include "base/kernel.h"
#include "paint/covers.h"

// The rock and air round a chunk's vertices.
typedef struct gr_surroundings {
    const gr_level *level;
    const gr_rock *rock;      // NULL if the chunk may have several biomes
    gr_vec3 corner;           // of the chunk, in the world
    gr_place origin;          // of sample (0, 0, 0)
    const float *samples;     // the chunk's; NULL if it has none
    gr_window_lattice coarse; // at level 0; see gr_chunk_field_sample_coarse
    const gr_cover *covers;   // see gr_find_covers
} gr_surroundings;

// Fills in the colours of the bare rock, and the weights and surfaces if they are wanted.
typedef void gr_paint_rock_fn(const gr_surroundings *around, const gr_vertex_attributes *attributes);

GR_DECLARE_KERNEL(gr_paint_rock_fn, gr_paint_rock);
