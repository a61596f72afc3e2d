#include "paint/paint.h"

#include "base/error.h"
#include "field/internal.h"
#include "geology/kernels/biomes.h"
#include "paint/kernels/kernels.h"
#include "paint/landforms.h"
#include "paint/overcoat.h"
#include "paint/shores.h"
#include "paint/turf.h"

static void look_up_textures(const gr_spec *spec, gr_biome_set biomes, gr_surroundings *around) {
    GR_EACH_BIOME(biome, spec)
        around->coat_textures[biome->number] = gr_coat_textures_of(biome);
    around->biome = (uint32_t)__builtin_ctz(biomes);
    for (uint32_t material = 0, count = gr_material_count(spec); material < count; material++)
        around->material_textures[material] = (int32_t)gr_material_texture(spec, material);
}

grotto_status gr_paint_vertices(gr_chunk_field *chunk, const gr_vertex_attributes *attributes) {
    const gr_biome_set biomes = gr_biomes_near(chunk->level->biomes, gr_box_of_vertices(chunk));
    gr_surroundings around = {.level = chunk->level,
                              .rock = gr_only_rock(chunk->level, biomes),
                              .corner = chunk->box.min,
                              .origin = chunk->origin,
                              .samples = chunk->volume.samples};
    if (!around.rock)
        around.biomes = gr_narrow_biome_map(chunk->level->biomes, gr_box_of_vertices(chunk), chunk->job->scratch);
    if (chunk->key.lod == 0)
        GR_TRY(gr_chunk_field_sample_coarse(chunk, &around.coarse));
    if (attributes->blends)
        look_up_textures(chunk->field->spec, biomes, &around);
    GR_TRY(gr_find_covers(chunk, attributes, &around.covers));
    GR_PICK_WIDEST(chunk->job->isa, gr_paint_rock)(&around, attributes);
    gr_lay_turf(chunk, around.covers, attributes);
    GR_TRY(gr_paint_landforms(chunk, attributes));
    return gr_paint_shores(chunk, attributes);
}
