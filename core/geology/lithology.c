#include "geology/lithology.h"

// clang-format off
const gr_material_row gr_materials[GR_MATERIALS] = {
    [GR_LIMESTONE] = {{{0.31F, 0.285F, 0.24F}, {0.66F, 0.57F, 0.41F}}, 0.62, 0.1, 1.4},
    [GR_DOLOMITE]  = {{{0.36F, 0.23F, 0.12F}, {0.54F, 0.38F, 0.20F}}, 0.45, 0.2, 1.15},
    [GR_SHALE]     = {{{0.13F, 0.135F, 0.14F}, {0.24F, 0.225F, 0.20F}}, 0.02, 0.05, 0.85},
    [GR_SANDSTONE] = {{{0.44F, 0.16F, 0.06F}, {0.70F, 0.42F, 0.20F}}, 0.55, 0.45, 1.3},
    [GR_BASALT]    = {{{0.09F, 0.09F, 0.10F}, {0.20F, 0.195F, 0.20F}}, 0.75, 0.20, 1.6},
    [GR_SCORIA]    = {{{0.13F, 0.06F, 0.045F}, {0.25F, 0.09F, 0.05F}}, 0.15, 0.70, 1.0},
    [GR_ICE]       = {{{0.07F, 0.33F, 0.62F}, {0.26F, 0.60F, 0.82F}}, 0.55, 0.60, 2.0},
    [GR_FIRN]      = {{{0.48F, 0.72F, 0.86F}, {0.74F, 0.86F, 0.93F}}, 0.35, 0.50, 1.0},
    [GR_CALCITE]   = {{{0.62F, 0.53F, 0.38F}, {0.80F, 0.74F, 0.60F}}, 0.60, 0.30, 1.2},
    [GR_QUARTZ]    = {{{0.48F, 0.43F, 0.60F}, {0.80F, 0.78F, 0.84F}}, 0.90, 0.30, 1.0},
    [GR_AMETHYST]  = {{{0.10F, 0.03F, 0.22F}, {0.33F, 0.13F, 0.55F}}, 0.60, 0.60, 2.0},
    [GR_GOLD]      = {{{0.70F, 0.42F, 0.06F}, {0.90F, 0.62F, 0.12F}}, 0.50, 0.20, 0.8},
};

const gr_lithology gr_lithologies[GR_ROCK_KINDS] = {
    // Thick pale beds with shale between them, jointed, and scalloped where water ran.
    [GR_ROCK_LIMESTONE] = {
        .strata = {GR_LIMESTONE, GR_LIMESTONE, GR_LIMESTONE, GR_LIMESTONE,
                   GR_DOLOMITE, GR_DOLOMITE, GR_SHALE, GR_SHALE},
        .mineral = GR_CALCITE, .veins = 0.3, .dip = 10, .fold = 1.2,
        .warp = 0.28, .scallops = 0.55, .ledges = 0.46, .steps = 0.6, .blocks = 0.24, .fissures = 0.8,
        .chamber_scallops = 0.25, .scallop_size = {2.2, 1.6, 2.2}, .block_size = 4.2, .sediment = 1, .fine_shade = 0.175,
        .palette = {.mud = {0.13F, 0.08F, 0.042F}, .sand = {0.33F, 0.22F, 0.115F}, .oxide = {0.36F, 0.17F, 0.06F},
                    .crust = {0.76F, 0.68F, 0.52F}, .soot = {0.10F, 0.105F, 0.115F}, .recess = {-0.15F, 0.05F, 0.35F}},
        .lustre = {.roughness = 0.9}},
    // Red and buff ribs that floods have worn smooth.
    [GR_ROCK_SANDSTONE] = {
        .strata = {GR_SANDSTONE, GR_SANDSTONE, GR_SANDSTONE, GR_SANDSTONE,
                   GR_SANDSTONE, GR_SANDSTONE, GR_DOLOMITE, GR_CALCITE},
        .mineral = GR_QUARTZ, .veins = 0, .dip = 16, .fold = 3,
        .warp = 0.5, .scallops = 0.6, .ledges = 0.4, .steps = 0.1, .blocks = 0.06, .fissures = 0.3,
        .chamber_scallops = 0.6, .scallop_size = {5, 2.6, 5}, .block_size = 4, .sediment = 1.3, .fine_shade = 0.11,
        .palette = {.mud = {0.42F, 0.21F, 0.09F}, .sand = {0.66F, 0.42F, 0.21F}, .oxide = {0.27F, 0.08F, 0.035F},
                    .crust = {0.74F, 0.56F, 0.36F}, .soot = {0.16F, 0.07F, 0.045F}},
        .lustre = {.roughness = 1}},
    // Level benches where the lava stood, under a lining that has sagged and cracked.
    [GR_ROCK_BASALT] = {
        .strata = {GR_BASALT, GR_BASALT, GR_BASALT, GR_BASALT,
                   GR_BASALT, GR_BASALT, GR_SCORIA, GR_SCORIA},
        .mineral = GR_SCORIA, .veins = 0.2, .dip = 3, .fold = 0.4,
        .warp = 0.25, .scallops = -0.3, .ledges = 0.62, .steps = 0.1, .blocks = 0.4, .fissures = 0.3,
        .chamber_scallops = 0.5, .scallop_size = {1.9, 1.3, 1.9}, .block_size = 2, .sediment = 0.7, .fine_shade = 0.09,
        .palette = {.mud = {0.06F, 0.055F, 0.055F}, .sand = {0.17F, 0.125F, 0.105F}, .oxide = {0.30F, 0.075F, 0.03F},
                    .crust = {0.36F, 0.35F, 0.28F}, .soot = {0.04F, 0.04F, 0.045F}},
        .lustre = {.roughness = 0.6}},
    // Large cups that warm air has melted, across the folded bands of old snow.
    [GR_ROCK_ICE] = {
        .strata = {GR_ICE, GR_ICE, GR_ICE, GR_ICE,
                   GR_ICE, GR_ICE, GR_FIRN, GR_FIRN},
        .mineral = GR_FIRN, .veins = 0.5, .dip = 22, .fold = 5,
        .warp = 0.3, .scallops = 1.0, .ledges = 0.08, .steps = 0, .blocks = 0, .fissures = 0.45,
        .chamber_scallops = 0.6, .scallop_size = {2.7, 2.3, 2.7}, .block_size = 4, .sediment = 1, .fine_shade = 0.11,
        .palette = {.mud = {0.30F, 0.52F, 0.68F}, .sand = {0.78F, 0.86F, 0.93F}, .oxide = {0.04F, 0.42F, 0.58F},
                    .crust = {0.80F, 0.90F, 0.96F}, .soot = {0.02F, 0.13F, 0.40F}},
        .lustre = {.roughness = 0.2, .glow = {0.004, 0.018, 0.04}}},
    // A lining of great tilted facets over steep bands of agate.
    [GR_ROCK_CRYSTAL] = {
        .strata = {GR_AMETHYST, GR_AMETHYST, GR_AMETHYST, GR_AMETHYST,
                   GR_AMETHYST, GR_AMETHYST, GR_QUARTZ, GR_QUARTZ},
        .mineral = GR_QUARTZ, .veins = 0.6, .dip = 45, .fold = 6,
        .warp = 0.2, .scallops = -0.45, .ledges = 0.15, .steps = 0.3, .blocks = 0.75, .fissures = 0,
        .chamber_scallops = 0.3, .scallop_size = {1.9, 1.9, 1.9}, .block_size = 2, .sediment = 0.8, .fine_shade = 0.18,
        .palette = {.mud = {0.07F, 0.05F, 0.10F}, .sand = {0.27F, 0.22F, 0.33F}, .oxide = {0.42F, 0.12F, 0.40F},
                    .crust = {0.62F, 0.52F, 0.80F}, .soot = {0.045F, 0.02F, 0.12F}},
        .lustre = {.roughness = 0.3, .glow = {0.012, 0.003, 0.025}}},
};
// clang-format on
