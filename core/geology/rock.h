// What the rock of one cave is like: the patterns that roughen its walls and colour them.
#pragma once

#include "base/place.h"
#include "geology/column.h"
#include "geology/lithology.h"
#include "spec/spec.h"

enum {
    GR_PHASE_BITS = 20
};

// A coordinate of a pattern, as a linear function of a place. It wraps: the top 12 bits number the pattern's cells, and
// the rest are the place within one. So a pattern repeats after 4,096 cells, which is kilometres.
typedef struct gr_phase {
    uint32_t x, y, z, offset;
    // At level 0, from a brick's first sample: what it gains by each of them, and the least and the most of those.
    int32_t least, most;
    int32_t in_brick[GR_BATCH];
} gr_phase;

// Parallel planes, one at a random place in each cell of the phase.
typedef struct gr_planes {
    gr_phase phase;
    float half_width, per_half_width; // in cells
    float share;                      // of a space's relief that it cuts in by
} gr_planes;

typedef struct gr_rock {
    gr_phase warp[3];     // the broad bulges of the walls, which also bend the other patterns
    gr_phase scallops[3]; // the dishes that running water dissolves
    gr_phase lumps[2][3];
    gr_phase stains[3]; // streaks down the walls
    gr_phase grain[3];  // the finest mottling that vertices can show
    gr_phase depth;     // in rows of the column
    gr_phase folds;
    float fold_rows, wobble_rows, mixing_rows;
    gr_phase joints[GR_FRACTURE_SETS]; // the upright cracks that cut each bed into blocks
    float per_joint_width;
    gr_planes fissures[GR_FRACTURE_SETS], veins;
    float vein_bias; // added to the noise that says where a vein is filled
    uint32_t key;
    // Shares of a space's relief.
    float warp_share, scallop_share, ledge_share, step_share, block_share, lump_share;
    float chamber_scallops; // how much of the scallops a chamber takes
    float fine_share;       // the most that all but the first come to together
    float curl;             // steps that a pattern is carried by one unit of curl noise
    float smoothing;
    bool has_extras;    // lumps, curl or smoothing
    int32_t curl_steps; // that the curl is measured over
    float mounds;       // metres that sediment heaps up on floors, away from the paths
    float sand, stain, occlusion;
    gr_coatings palette;
    float mineral[3];
    gr_rock_column column;
} gr_rock;

void gr_rock_make(const gr_spec *spec, gr_rock *rock);
