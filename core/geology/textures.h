// Which tiling texture shows each material, and each cover that a biome lays on it. encode/texture draws them.
#pragma once

#include "geology/biomes.h"
#include "spec/spec.h"

// Files carry these numbers. The first are those of the built-in materials, as gr_material has them.
typedef enum gr_texture {
    GR_TEXTURE_MUD = GR_MATERIALS,
    GR_TEXTURE_GRAVEL,
    GR_TEXTURE_SAND,
    GR_TEXTURE_ROPES,
    GR_TEXTURE_MOSS,
    GR_TEXTURE_MOULD,
    GR_TEXTURE_STONE, // these two are for the spec's own materials
    GR_TEXTURE_ORE,
    GR_BLENDED_TEXTURES, // no vertex names those that follow

    GR_TEXTURE_FLAKES = GR_BLENDED_TEXTURES, // these two stand in on level faces
    GR_TEXTURE_POPCORN,
    GR_TEXTURE_BEDS, // the broad ones
    GR_TEXTURE_SWEEPS,
    GR_TEXTURE_JOINTS,
    GR_TEXTURE_CUPS,
    GR_TEXTURE_DRAPES,
    GR_TEXTURE_GROUND,
    GR_TEXTURE_MATS,
    GR_TEXTURE_WATER,
    GR_TEXTURE_LAVA,
    GR_TEXTURES,

    GR_NO_TEXTURE = 255,
} gr_texture;

// A texture for each of a biome's gr_coatings. A stain with GR_NO_TEXTURE is too thin to hide the rock's own.
typedef struct gr_coat_textures {
    uint8_t mud, sand, oxide, crust, soot;
    float dampness; // from 0 to 1: the wetness of its seeps and hollows
} gr_coat_textures;

const gr_coat_textures *gr_coat_textures_of(const gr_biome_spec *biome);
// `material` is below gr_material_count.
gr_texture gr_material_texture(const gr_spec *spec, uint32_t material);
// The chief rock of a biome.
gr_texture gr_bedrock_texture(const gr_spec *spec, const gr_biome_spec *biome);
// A bit for each texture that the vertices of these biomes may name before the cave is edited.
uint32_t gr_natural_textures(const gr_spec *spec, gr_biome_set biomes);
