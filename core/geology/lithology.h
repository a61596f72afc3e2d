// The materials, and the kinds of rock that are made of them. Colours are linear.
#pragma once

#include "spec/biomes.h"

typedef struct gr_material_row {
    float colours[2][3];       // each bed takes one between these
    double hardness, affinity; // 0 to 1: how it resists wear, and how readily it mixes with the next stratum
    double bed;                // the usual thickness of a bed, in metres
} gr_material_row;

extern const gr_material_row gr_materials[GR_MATERIALS];

typedef struct gr_coatings {
    float mud[3], sand[3];    // on floors
    float oxide[3], crust[3]; // down walls
    float soot[3];            // in patches, mostly overhead
    float recess[3]; // the gain of each channel where the rock is wholly occluded, as if light bounced or shone through
    float seep[3];   // what stains its calcite, if `oxide` is something else, such as a mould
} gr_coatings;

static inline const float *gr_calcite_stain(const gr_coatings *palette) {
    return palette->seep[0] > 0 ? palette->seep : palette->oxide;
}

// The glTF material's roughness and emissive factors.
typedef struct gr_lustre {
    double roughness, glow[3];
} gr_lustre;

typedef struct gr_lithology {
    // The biome whose patterns shape and colour it. Limestone's are beds, joints and scallops, which every kind of rock
    // has.
    gr_biome_kind character;
    gr_material strata[8]; // the seed draws from these: four of the chief rock, then four for the partings
    gr_material mineral;   // of its veins
    gr_coatings palette;
    double veins;     // the default of veins.amount
    double dip, fold; // the greatest dip that the seed chooses, in degrees; and the height of folds, in metres
    // The strength of each pattern, as a share of the relief: the most that detail may move a wall. Negative scallops
    // bulge.
    double warp, scallops, ledges, steps, blocks, fissures;
    double chamber_scallops; // multiplies the scallops in chambers
    gr_vec3 scallop_size;    // metres, as is block_size
    double block_size;
    double sediment; // multiplies the spec's geology.sand
    // The share of a wall's light that its detail hides, at the usual roughness and voxel size. Coarse levels cannot
    // measure it.
    double fine_shade;
    gr_lustre lustre;
    // Only for the other characters: more strengths; the distance between ribs; and the height of floors' mounds.
    double ribs, benches, rib_size, mounds;
    double polish; // from 0 to 1: how much of the mottling is taken out of its colours
} gr_lithology;

extern const gr_lithology gr_lithologies[GR_ROCK_KINDS];

// The cave's own biome has that of its kind of rock.
const gr_lithology *gr_lithology_of(const gr_biome_spec *biome);
