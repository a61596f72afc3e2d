// A cave's biomes. Each holds its settings in full: the cave's own, with its kind's rock and liquid, and then
// what its entry in `biomes` changes. geology/biomes.h says where each one is.
//
// They are numbered. 0 is the cave's own, which its top-level keys describe and which lies wherever no other does. The
// entries of `biomes` follow in order, and then the built-in ones that only a POI or a link names.
#pragma once

#include "spec/dressing.h"
#include "spec/materials.h"

// The built-in biomes.
typedef enum gr_biome_kind {
    GR_BIOME_LIMESTONE,
    GR_BIOME_SANDSTONE,
    GR_BIOME_LAVA,
    GR_BIOME_ICE,
    GR_BIOME_CRYSTAL,
    GR_BIOME_FUNGAL,
    GR_BIOME_KINDS,
} gr_biome_kind;

enum {
    GR_MAX_LISTED_BIOMES = 24,
    GR_MAX_BIOMES = 1 + GR_MAX_LISTED_BIOMES + GR_BIOME_KINDS, // a set of them fits 32 bits
};

extern const gr_rock_type gr_biome_rocks[GR_BIOME_KINDS];
extern const char *const gr_biome_words[]; // their names, then NULL

// The built-in biome that a cave of this rock reports.
gr_biome_kind gr_biome_kind_of(gr_rock_type rock);

// What an entry of `biomes` says of one of its objects, for writing it out again.
typedef struct gr_changes {
    uint64_t keys; // a bit for each row of the object's table that is given
    bool given;    // false if the object is left out or empty
} gr_changes;

typedef struct gr_biome_spec {
    const char *name;
    uint32_t number;
    gr_biome_kind like;
    double weight;       // its share of the patches; 0 unless it is listed
    const double *depth; // the least and the most of its band, if `depth_count` is not 0
    uint32_t depth_count;

    gr_geology_spec geology;
    gr_walls_spec walls;
    gr_dressing_spec dressing; // may be enabled when the cave's own is not, and the reverse
    gr_water_spec water;       // likewise; but its table is always the cave's
    const gr_ore_spec *ores;   // gr_spec's `ores` has them too
    uint32_t ore_count;
    gr_changes geology_changes, walls_changes, dressing_changes, water_changes;
} gr_biome_spec;

// A POI's or a link's `biome`. All zeros if it is left out.
typedef struct gr_biome_choice {
    const char *name;
    uint32_t number; // never 0 if there is a name
} gr_biome_choice;

// Runs a statement for each of a spec's biomes, which are at least one.
#define GR_EACH_BIOME(biome, spec)                                                                                     \
    for (const gr_biome_spec *(biome) = (spec)->biomes; (biome) < (spec)->biomes + (spec)->biome_count; (biome)++)
