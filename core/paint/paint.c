#include "paint/paint.h"

#include "base/error.h"
#include "field/internal.h"
#include "paint/kernels/kernels.h"
#include "paint/shores.h"
#include "paint/turf.h"

grotto_status gr_paint_vertices(gr_chunk_field *chunk, const gr_vertex_attributes *attributes) {
    // A seam's coarser vertices lie a little outside the chunk.
    const gr_biome_set biomes = gr_biomes_near(chunk->level->biomes, gr_box_grow(chunk->box, 2 * chunk->level->cell));
    gr_surroundings around = {.level = chunk->level,
                              .rock = gr_only_rock(chunk->level, biomes),
                              .corner = chunk->box.min,
                              .origin = chunk->origin,
                              .samples = chunk->volume.samples};
    if (chunk->key.lod == 0)
        GR_TRY(gr_chunk_field_sample_coarse(chunk, &around.coarse));
    GR_TRY(gr_find_covers(chunk, attributes, &around.covers));
    GR_PICK_WIDEST(chunk->job->isa, gr_paint_rock)(&around, attributes);
    gr_lay_turf(chunk, around.covers, attributes);
    return gr_paint_shores(chunk, attributes);
}
