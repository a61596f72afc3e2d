// The rock of each built-in biome but limestone. field/kernels/biome_walls.h and paint/kernels/biome_coats.h say what
// each makes of its patterns and of its palette.
#include "geology/lithology.h"

// clang-format off
static const gr_lithology lithologies[GR_BIOME_KINDS] = {
    [GR_BIOME_SANDSTONE] = {
        .character = GR_BIOME_SANDSTONE,
        .strata = {GR_SANDSTONE, GR_SANDSTONE, GR_SANDSTONE, GR_SANDSTONE,
                   GR_SANDSTONE, GR_SANDSTONE, GR_SANDSTONE, GR_SANDSTONE},
        .mineral = GR_QUARTZ, .dip = 18, .fold = 3,
        .warp = 0.25, .scallops = 1.2, .ribs = 0.22, .rib_size = 2.1, .scallop_size = {4.8, 9, 4.8},
        .block_size = 4, .sediment = 1.3, .mounds = 0.55, .polish = 0.7, .fine_shade = 0.14,
        .palette = {.mud = {0.55F, 0.27F, 0.11F}, .sand = {0.72F, 0.46F, 0.23F}, .oxide = {0.42F, 0.10F, 0.03F},
                    .crust = {0.78F, 0.42F, 0.16F}, .soot = {0.20F, 0.06F, 0.03F}, .recess = {0.5F, -0.2F, 0.2F}}},
    [GR_BIOME_LAVA] = {
        .character = GR_BIOME_LAVA,
        .strata = {GR_BASALT, GR_BASALT, GR_BASALT, GR_BASALT,
                   GR_BASALT, GR_BASALT, GR_BASALT, GR_SCORIA},
        .mineral = GR_SCORIA, .dip = 3, .fold = 0.4,
        .warp = 0.12, .scallops = -0.4, .benches = 1, .blocks = 0.4, .scallop_size = {1.8, 1.5, 1.8},
        .block_size = 2, .sediment = 1, .mounds = 0.62, .polish = 0.3, .fine_shade = 0.0,
        .palette = {.mud = {0.022F, 0.018F, 0.02F}, .sand = {0.11F, 0.105F, 0.12F}, .oxide = {0.34F, 0.05F, 0.015F},
                    .crust = {0.17F, 0.18F, 0.22F}, .soot = {0.035F, 0.03F, 0.035F}, .recess = {0.6F, 0, -0.2F}}},
    [GR_BIOME_ICE] = {
        .character = GR_BIOME_ICE,
        .strata = {GR_ICE, GR_ICE, GR_ICE, GR_ICE,
                   GR_ICE, GR_ICE, GR_ICE, GR_FIRN},
        .mineral = GR_FIRN, .dip = 24, .fold = 5,
        .warp = 0.28, .scallops = 0.85, .rib_size = 3.4, .scallop_size = {3.1, 2.7, 3.1},
        .block_size = 4, .sediment = 1, .mounds = 0.1, .polish = 0.75, .fine_shade = 0.06,
        .palette = {.mud = {0.02F, 0.09F, 0.17F}, .sand = {0.50F, 0.62F, 0.70F}, .oxide = {0.05F, 0.33F, 0.44F},
                    .crust = {0.66F, 0.79F, 0.87F}, .soot = {0.006F, 0.045F, 0.16F}, .recess = {-0.5F, 0.5F, 1.3F}}},
    [GR_BIOME_CRYSTAL] = {
        .character = GR_BIOME_CRYSTAL,
        .strata = {GR_AMETHYST, GR_AMETHYST, GR_AMETHYST, GR_AMETHYST,
                   GR_AMETHYST, GR_AMETHYST, GR_AMETHYST, GR_AMETHYST},
        .mineral = GR_QUARTZ, .dip = 45, .fold = 6,
        .warp = 0, .blocks = 2.6, .scallop_size = {5.2, 6.4, 5.2},
        .block_size = 5, .sediment = 0.8, .mounds = 0.7, .polish = 0.8, .fine_shade = 0.03,
        .palette = {.mud = {0.08F, 0.075F, 0.10F}, .sand = {0.26F, 0.24F, 0.30F}, .oxide = {0.48F, 0.12F, 0.46F},
                    .crust = {0.66F, 0.62F, 0.76F}, .soot = {0.04F, 0.035F, 0.075F}, .recess = {-0.3F, -0.1F, 0.5F}}},
    [GR_BIOME_FUNGAL] = {
        .character = GR_BIOME_FUNGAL,
        .strata = {GR_SHALE, GR_SHALE, GR_SHALE, GR_SHALE,
                   GR_SHALE, GR_SHALE, GR_DOLOMITE, GR_DOLOMITE},
        .mineral = GR_CALCITE, .dip = 8, .fold = 1.2,
        .warp = 0.35, .scallops = -0.75, .ribs = 0.3, .rib_size = 1.9, .scallop_size = {2.7, 2.1, 2.7},
        .block_size = 4, .sediment = 1, .mounds = 0.65, .fine_shade = 0.0,
        .palette = {.mud = {0.04F, 0.027F, 0.022F}, .sand = {0.24F, 0.215F, 0.19F}, .oxide = {0.13F, 0.045F, 0.13F},
                    .crust = {0.48F, 0.47F, 0.36F}, .soot = {0.025F, 0.125F, 0.12F}, .recess = {-0.2F, 0.2F, 0.2F},
                    .seep = {0.15F, 0.10F, 0.05F}}},
};
// clang-format on

const gr_lithology *gr_lithology_of(const gr_biome_spec *biome) {
    const bool is_plain = biome->number == 0 || biome->like == GR_BIOME_LIMESTONE;
    return is_plain ? &gr_lithologies[biome->geology.rock] : &lithologies[biome->like];
}
