#pragma once

#include "base/kernel.h"
#include "field/forms.h"
#include "paint/vertex_attributes.h"

enum {
    GR_OUTLINE_LEVELS = 2 // how much coarser a chunk's outline is than its samples
};

// What shades a chunk's vertices.
typedef struct gr_surroundings {
    const gr_level *level;
    gr_place origin;          // of sample (0, 0, 0)
    const float *samples;     // the volume's; NULL if it has none
    gr_scene_lattice outline; // the natural cave without detail, in its own cells, to one of them outside the chunk
} gr_surroundings;

// The cave as it is before crumbs are removed and solids are applied. `picks` may be NULL for none.
typedef void gr_sample_natural_fn(const gr_window *scene, const uint64_t *picks, gr_batch *batch);
// The same for the brick that starts at this spot, whose points it fills in.
typedef void gr_sample_brick_fn(const gr_window *scene, const uint64_t *picks, gr_place first, gr_batch *batch);
// Changes only the batch's values.
typedef void gr_apply_solid_fn(const gr_level *level, const gr_scene_solid *solid, gr_batch *batch);
// Changes the samples from `low` to `high` inclusive, and perhaps others that it leaves as they were.
typedef void gr_carve_volume_fn(const gr_level *level, const gr_scene_solid *solid, gr_place origin, const int low[3],
                                const int high[3], float *samples);
// For each point, the material of the nearest piece of a curve in the solid; its value is how far off that is, in
// cells.
typedef void gr_find_materials_fn(const gr_level *level, const gr_scene_solid *solid, gr_batch *batch,
                                  int32_t *materials);
// Sets the samples of one layer of a volume's bricks.
typedef void gr_fill_with_rock_fn(float *samples);
// Sets the volume's rows of air from its samples.
typedef void gr_sign_rows_fn(const float *samples, uint64_t *rows);
typedef void gr_paint_fn(const gr_surroundings *around, const gr_vertex_attributes *canvas);

GR_DECLARE_KERNEL(gr_sample_natural_fn, gr_sample_natural);
GR_DECLARE_KERNEL(gr_sample_brick_fn, gr_sample_brick);
GR_DECLARE_KERNEL(gr_apply_solid_fn, gr_apply_solid);
GR_DECLARE_KERNEL(gr_carve_volume_fn, gr_carve_volume);
GR_DECLARE_KERNEL(gr_find_materials_fn, gr_find_materials);
GR_DECLARE_KERNEL(gr_fill_with_rock_fn, gr_fill_with_rock);
GR_DECLARE_KERNEL(gr_sign_rows_fn, gr_sign_rows);
GR_DECLARE_KERNEL(gr_paint_fn, gr_paint);
