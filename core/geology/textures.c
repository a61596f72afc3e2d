#include "geology/textures.h"

#include "geology/biome_map.h"
#include "geology/lithology.h"
#include "spec/ores.h"

#include <strings.h>

// clang-format off
#define NONE GR_NO_TEXTURE
static const gr_coat_textures coats[GR_BIOME_KINDS] = {
    //                      mud               sand               oxide             crust             soot              damp
    [GR_BIOME_LIMESTONE] = {GR_TEXTURE_MUD,   GR_TEXTURE_GRAVEL, NONE,             GR_CALCITE,       NONE,             1},
    [GR_BIOME_SANDSTONE] = {GR_TEXTURE_SAND,  GR_TEXTURE_SAND,   NONE,             NONE,             NONE,             0.15F},
    [GR_BIOME_LAVA]      = {GR_TEXTURE_ROPES, GR_TEXTURE_ROPES,  GR_SCORIA,        NONE,             NONE,             0.3F},
    [GR_BIOME_ICE]       = {GR_ICE,           GR_FIRN,           NONE,             GR_FIRN,          NONE,             0.5F},
    [GR_BIOME_CRYSTAL]   = {GR_TEXTURE_GRAVEL, GR_TEXTURE_GRAVEL, NONE,            GR_QUARTZ,        NONE,             0.3F},
    [GR_BIOME_FUNGAL]    = {GR_TEXTURE_MUD,   GR_TEXTURE_MOULD,  GR_TEXTURE_MOULD, GR_CALCITE,       GR_TEXTURE_MOULD, 1},
};
// clang-format on

const gr_coat_textures *gr_coat_textures_of(const gr_biome_spec *biome) {
    const gr_biome_kind character = gr_lithology_of(biome)->character;
    return &coats[character == GR_BIOME_LIMESTONE ? gr_biome_kind_of(biome->geology.rock) : character];
}

// A material of the spec's own that has one of these names looks loose, and not like cracked stone.
static const struct loose_material {
    const char *name;
    gr_texture texture;
} loose_materials[] = {{"sand", GR_TEXTURE_SAND}, {"gravel", GR_TEXTURE_GRAVEL}, {"mud", GR_TEXTURE_MUD}};

gr_texture gr_material_texture(const gr_spec *spec, uint32_t material) {
    if (material < GR_MATERIALS)
        return material;
    for (size_t at = 0; at < sizeof loose_materials / sizeof *loose_materials; at++)
        if (strcasecmp(gr_material_name(spec, material), loose_materials[at].name) == 0)
            return loose_materials[at].texture;
    for (uint32_t at = 0; at < spec->ore_count; at++)
        if (spec->ores[at].material == material)
            return GR_TEXTURE_ORE;
    return GR_TEXTURE_STONE;
}

gr_texture gr_bedrock_texture(const gr_spec *spec, const gr_biome_spec *biome) {
    const gr_geology_spec *geology = &biome->geology;
    return gr_material_texture(spec, geology->stratum_count ? geology->strata[0].material
                                                            : gr_lithology_of(biome)->strata[0]);
}

static uint32_t bit_of(uint32_t texture) {
    return texture == GR_NO_TEXTURE ? 0 : 1U << texture;
}

static uint32_t textures_of_biome(const gr_spec *spec, const gr_biome_spec *biome) {
    const gr_geology_spec *geology = &biome->geology;
    const gr_lithology *lithology = gr_lithology_of(biome);
    const gr_coat_textures *coat = gr_coat_textures_of(biome);
    uint32_t set =
        bit_of(coat->mud) | bit_of(coat->sand) | bit_of(coat->oxide) | bit_of(coat->crust) | bit_of(coat->soot);
    for (uint32_t at = 0; at < geology->stratum_count; at++)
        set |= bit_of(gr_material_texture(spec, geology->strata[at].material));
    for (size_t at = 0; !geology->stratum_count && at < sizeof lithology->strata / sizeof *lithology->strata; at++)
        set |= bit_of(lithology->strata[at]);
    return set |
           bit_of(gr_material_texture(spec, geology->veins.mineral ? geology->veins.mineral - 1 : lithology->mineral));
}

uint32_t gr_natural_textures(const gr_spec *spec, gr_biome_set biomes) {
    uint32_t set = 0;
    GR_EACH_BIOME_IN(biome, biomes) {
        set |= textures_of_biome(spec, &spec->biomes[biome]);
    }
    for (uint32_t at = 0; at < spec->ore_count; at++)
        set |= bit_of(gr_material_texture(spec, spec->ores[at].material));
    for (uint32_t at = 0; at < spec->material_count; at++)
        set |= bit_of(gr_material_texture(spec, spec->materials[at].number));
    return set;
}
