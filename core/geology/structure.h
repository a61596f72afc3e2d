// The planes of weakness in the rock: level horizons, along which caves first dissolve, and two sets of upright joints.
// They steer routes, and show on walls as cracks and as lines of dripstone.
#pragma once

#include "spec/spec.h"

typedef struct gr_structure {
    uint64_t key; // seeds the permeability, and the samples that routes are searched over
    double horizon_spacing,
        horizon_height;                 // inception horizons lie at this height and every multiple from it, in metres
    double fractures[GR_FRACTURE_SETS]; // the bearings of the sets of upright joints, in degrees from +X to +Z
} gr_structure;

// What the spec leaves out is drawn from its seed.
gr_structure gr_structure_of(const gr_spec *spec);
// The upward normal of a biome's beds, before folds.
gr_vec3 gr_bedding_normal(uint64_t seed, const gr_biome_spec *biome);
// A level unit vector along each set of joints.
void gr_fracture_directions(const gr_structure *rock, gr_vec3 fractures[GR_FRACTURE_SETS]);
