// The materials, and the kinds of rock that are made of them. Colours are linear.
#pragma once

#include "spec/geology.h"

typedef struct gr_material_row {
    float colours[2][3]; // each bed takes one between these
    double hardness, affinity;
    double bed; // its usual thickness
} gr_material_row;

extern const gr_material_row gr_materials[GR_MATERIALS];

typedef struct gr_coatings {
    float mud[3], sand[3];    // on floors
    float oxide[3], crust[3]; // down walls
    float soot[3];            // in patches, mostly overhead
} gr_coatings;

// The glTF material's factors.
typedef struct gr_lustre {
    double roughness, glow[3];
} gr_lustre;

typedef struct gr_lithology {
    gr_material strata[8]; // the seed draws from these
    gr_material mineral;
    gr_coatings palette;
    double veins;
    double dip, fold; // the most that the seed chooses
    // Shares of a space's relief. Scallops below 0 bulge.
    double warp, scallops, ledges, steps, blocks, fissures;
    double chamber_scallops; // how much of them a chamber takes
    gr_vec3 scallop_size;
    double block_size;
    double sediment; // multiplies `sand`
    gr_lustre lustre;
} gr_lithology;

extern const gr_lithology gr_lithologies[GR_ROCK_KINDS];
