// Carving solids so that nothing shows where two of them meet.
//
// Solids are grown a little, which puts every sample on the right side of the wall. But the least or greatest of their
// distances is near zero all over a face that two share, although no wall is there, and where that face runs into a
// real wall it would raise a ridge. So near such faces the distances are measured again, to walls that really exist.
#pragma once

#include "field/shortlist.h"

// If not, gr_carve_joined would give the same bits as applying the solids one by one.
bool gr_may_have_joins(const gr_chunk_field *chunk);
grotto_status gr_carve_joined(const gr_chunk_field *chunk);

// ---- Between its own files

// Applies the solids one by one to the limits, or to the chunk's volume if those are NULL. With `only_signs`, each
// changes only the samples that lie in it or on it.
grotto_status gr_carve_each_solid(const gr_chunk_field *chunk, bool only_signs, gr_limits *limits);

// Whole rows, to what no solid makes of them.
void gr_clear_limits(gr_sample_span span, gr_limits *limits);
gr_box gr_reach_of_solids(gr_solids solids);

// Cells. A dug sample that is no farther than this from the rock lies on a dug face.
static inline float gr_on_face_within(const gr_level *level) {
    return 2 * level->growth * level->per_cell;
}

// One of the two limits, and the solids that made it.
typedef struct gr_limit {
    const gr_chunk_field *chunk;
    gr_limits *limits;
    int which;           // GR_FROM_ROCK or GR_FROM_AIR
    gr_sample_span span; // of the volume's samples that any solid reaches
    gr_shortlist *near;
} gr_limit;

static const float gr_limit_exact_within = 0.25F; // cells of a wall; it is sampled only to find walls and their slopes

// The limit at a batch's places, for which `near` has been filled. It is exact only so near a wall, or else only in
// sign.
void gr_sample_limit(const gr_limit *limit, bool only_signs, gr_batch *batch);
// Gives the samples whose distance may be too small the distance to the nearest wall that an axis meets.
grotto_status gr_redistance(const gr_limit *limit);

// The place of a sample, moved by so many 256ths of a cell along each axis.
static inline gr_place gr_place_in_chunk(const gr_chunk_field *chunk, const int at[3], const int steps[3]) {
    const int32_t lod = chunk->key.lod;
    return (gr_place){chunk->origin.x + ((uint32_t)(at[0] * GR_SUBCELLS + steps[0]) << lod),
                      chunk->origin.y + ((uint32_t)(at[1] * GR_SUBCELLS + steps[1]) << lod),
                      chunk->origin.z + ((uint32_t)(at[2] * GR_SUBCELLS + steps[2]) << lod)};
}

// The cell whose lowest corner is this sample.
static inline gr_box gr_cell_box(const gr_chunk_field *chunk, const int at[3]) {
    const double cell = chunk->level->cell;
    const gr_vec3 from_first = {at[0] + GR_HALO, at[1] + GR_HALO, at[2] + GR_HALO};
    const gr_vec3 corner = gr_add(chunk->box.min, gr_scale(from_first, cell));
    return (gr_box){corner, gr_add(corner, (gr_vec3){cell, cell, cell})};
}
