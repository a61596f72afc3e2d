// The inner loops that say what rock is made of, each compiled for several instruction sets. They take a batch whose
// count is a multiple of 8. Distances are negative inside.
#pragma once

#include "base/kernel.h"
#include "field/forms.h"
#include "geology/deposit.h"

// The rock at a batch's places, before ores and edits.
typedef struct gr_bedrock {
    uint8_t materials[GR_BATCH];
    uint8_t hosts[GR_BATCH];        // the materials of the strata, from which a sheet of mineral differs
    uint8_t biomes[GR_BATCH];       // the number of the one with the most weight, whose rock this all is
    float to_border[GR_BATCH];      // about how many metres it is to another; vast where no other has weight
    int32_t depths[GR_BATCH];       // in the column, as phases
    float to_hard_strata[GR_BATCH]; // metres to the strata that cannot be dug; infinite if there are none
    float to_hard_sheets[GR_BATCH]; // the same for the sheets
} gr_bedrock;

// Metres from a batch's places to a deposit, which is where both are negative.
typedef struct gr_deposit_distances {
    float body[GR_BATCH];   // to its limbs
    float limits[GR_BATCH]; // to the box, the strata and the biome that it is cut to
} gr_deposit_distances;

// `near` is a point in the world, as gr_places has.
typedef void gr_find_bedrock_fn(const gr_level *level, gr_vec3 near, const gr_batch *batch, gr_bedrock *bedrock);
// With a NULL `bedrock`, the limits leave the strata and the biome out.
typedef void gr_measure_deposit_fn(const gr_level *level, const gr_deposit *deposit, const gr_batch *batch,
                                   const gr_bedrock *bedrock, gr_deposit_distances *distances);
// For each place, finds the nearest piece of a feature curve in the solid. Gives one more than its material's number,
// or 0 if it has none, and the distance in cells to the rock that it gives that material: a lining, and the body of a
// fill.
typedef void gr_find_curve_materials_fn(const gr_level *level, const gr_window_solid *solid, const gr_batch *batch,
                                        int32_t *materials, float *distances);
// Interpolates a lattice at the batch's places.
typedef void gr_look_up_lattice_fn(const gr_window_lattice *lattice, const gr_batch *batch, float *values);

GR_DECLARE_KERNEL(gr_find_bedrock_fn, gr_find_bedrock);
GR_DECLARE_KERNEL(gr_measure_deposit_fn, gr_measure_deposit);
GR_DECLARE_KERNEL(gr_find_curve_materials_fn, gr_find_curve_materials);
GR_DECLARE_KERNEL(gr_look_up_lattice_fn, gr_look_up_lattice);
