#include "spec/biomes.h"

#include <stddef.h>

const char *const gr_biome_words[] = {"limestone", "sandstone", "lava", "ice", "crystal", "fungal", NULL};

const gr_rock_type gr_biome_rocks[GR_BIOME_KINDS] = {
    [GR_BIOME_LIMESTONE] = GR_ROCK_LIMESTONE, [GR_BIOME_SANDSTONE] = GR_ROCK_SANDSTONE,
    [GR_BIOME_LAVA] = GR_ROCK_BASALT,         [GR_BIOME_ICE] = GR_ROCK_ICE,
    [GR_BIOME_CRYSTAL] = GR_ROCK_CRYSTAL,     [GR_BIOME_FUNGAL] = GR_ROCK_LIMESTONE,
};

gr_biome_kind gr_biome_kind_of(gr_rock_type rock) {
    gr_biome_kind kind = 0;
    while (gr_biome_rocks[kind] != rock)
        kind++;
    return kind;
}
