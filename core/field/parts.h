// What the files of the field stage share.
#pragma once

#include "field/crumbs.h"
#include "field/field.h"
#include "field/kernels/kernels.h"
#include "plan/index.h"

// The crumbs of a whole cave, found in advance where the plan can be sure of nothing.
typedef struct gr_census {
    int32_t first[3], size[3]; // bricks
    uint64_t *flips;           // NULL if there is no census
} gr_census;

struct gr_field {
    const gr_plan *plan;
    const gr_spec *spec;
    gr_clearances clearances;
    gr_rock rock;
    gr_level levels[GROTTO_MAX_LOD + 1];
    gr_clearances plain_gauge;             // without wall detail
    gr_level outlines[GROTTO_MAX_LOD + 1]; // what each level's occlusion is measured in
    gr_index shapes;                       // the spec's, clipped to the bounds
    gr_scene_solid *trees;                 // for each of them that is not plain
    gr_census census;
    gr_arena arena;
};

typedef GR_LIST(gr_scene_solid) gr_solids;

struct gr_chunk_field {
    const gr_field *field;
    const gr_level *level;
    const gr_job *job;
    grotto_chunk_key key;
    gr_box box;      // of its volume
    gr_place origin; // of its sample (0, 0, 0)
    gr_held_regions held;
    gr_window scene;
    GR_LIST(gr_window) outskirts; // the windows round its own that crumbs were followed into
    gr_solids solids;
    gr_volume volume;
    gr_scene_lattice outline; // its samples are NULL until the chunk is first painted
};

static inline gr_place gr_spot_of_brick(const int32_t first[3], int32_t x, int32_t y, int32_t z, int32_t lod) {
    return gr_spot_of_sample((first[0] + x) * GR_BRICK - GR_HALO, (first[1] + y) * GR_BRICK - GR_HALO,
                             (first[2] + z) * GR_BRICK - GR_HALO, lod);
}

// Rounds down.
static inline int32_t gr_divide(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

// Samples one brick of a scene's window, and notes what the search for crumbs needs. False if it feels no item, which
// leaves the batch unset.
bool gr_sample_window_brick(const gr_window *scene, gr_isa isa, int32_t x, int32_t y, int32_t z, gr_batch *batch,
                            gr_brick *brick);

grotto_status gr_take_census(gr_field *field, const gr_job *job);
// The samples of this level's brick that the census flips.
uint64_t gr_census_flips(const gr_census *census, const int32_t brick[3], int32_t lod);

// The spec's shapes and then the edits, in order, as far as they reach the chunk.
grotto_status gr_gather_solids(gr_chunk_field *chunk, grotto_edits edits);
grotto_status gr_carve_solids(const gr_chunk_field *chunk);

// After the rock is painted.
void gr_coat_vertices(const gr_chunk_field *chunk, const gr_vertex_attributes *canvas);
