// The state of a stack of batches while the cave is sampled at its places. Each step runs over all its vectors before
// the next, which lets the CPU overlap their long chains of arithmetic.
#pragma once

#include "field/kernels/brick_warp.h"
#include "field/kernels/detail.h"
#include "field/kernels/kernels.h"
#include "geology/kernels/biomes.h"

enum {
    GR_BATCH_VECTORS = GR_BATCH / GR_LANES,
    GR_VECTORS = GR_STACK * GR_BATCH / 16, // so narrower vectors take fewer bricks at a time
    GR_MOST_BATCHES = GR_VECTORS / GR_BATCH_VECTORS,
    GR_BRICK_COLUMNS = GR_BRICK * GR_BRICK / GR_LANES,
};

#define GR_NOWHERE (-1e6F) // the value outside an envelope

// Runs a statement for the index of each set bit.
#define GR_FOR_BITS(index, bits)                                                                                       \
    for (uint32_t left = (bits), (index); left && ((index) = (uint32_t)__builtin_ctz(left), true); left &= left - 1)

// Runs a statement for each vector that differs from the column's first only in height, from the lowest up.
#define GR_FOR_COLUMN(vector, sampler, column)                                                                         \
    for (uint32_t(vector) = (column), rise = (sampler)->columns, top = (sampler)->vectors; (vector) < top;             \
         (vector) += rise)

// One space (a stretch of passage, a chamber, a volume or the sky) at a vector of places, before detail. In metres.
typedef struct gr_space {
    gr_wf plain;  // distance inside its walls
    gr_wf height; // above its floor
    gr_wf relief; // the most that detail may move its wall
    gr_wf mounds; // the most that its floor is heaped up
    gr_wf roof;   // from 0 beside its walls to 1 under its roof, which breaks off along the beds
} gr_space;

// What the spaces so far add up to at a vector of places. Distances are in metres.
typedef struct gr_tally {
    gr_wf air;                          // the union so far
    gr_wf corridor;                     // positive in the air that must stay clear
    gr_wf slab;                         // negative in the rock that must stay under a corridor
    gr_wf path;                         // distance from the nearest corridor's floor
    gr_wf bank;                         // negative in the rock that volumes must leave round walked spaces
    gr_wf bank_top;                     // negative under the floors that cut off a rough bank
    gr_wi sure_air, unsure_rock, floor; // masks, from which gr_batch's `sure` and `floor` are made
} gr_tally;

typedef struct gr_sampler {
    gr_wu x[GR_VECTORS], y[GR_VECTORS], z[GR_VECTORS]; // the places
    gr_tally tallies[GR_VECTORS];
    gr_noise_triple warps[GR_VECTORS];
    gr_fine_detail fine[GR_VECTORS];
    gr_space spaces[GR_VECTORS];    // the one being added
    gr_wf bare_heights[GR_VECTORS]; // its `height` before mounds
#if GR_LANES >= 8
    gr_warp_block warp_blocks[GR_MOST_BATCHES]; // made when a brick first needs the warp, if the brick fits
#endif
    const gr_level *level;
    const gr_batch *batches;
    const gr_window *window;
    // That of all the places that have needed detail, or NULL at a border. Unless the whole window has one, each batch
    // is weighed when it first needs detail.
    const gr_rock *rock;
    gr_biome_set biomes; // of those batches
    gr_biome_weights weights[GR_MOST_BATCHES];
    bool is_brick; // the batches are bricks, each on top of the one before
    gr_place first;
    uint32_t vectors;
    uint32_t columns; // vectors that many apart differ only in height, so they share what does not depend on it
    // One bit for each vector: its warp is known; its fine detail is known; the space being added may change it; and it
    // is also near that space's wall or floor, so needs detail.
    uint32_t has_warp, has_fine, shown, near;
} gr_sampler;

GR_INLINE gr_wide_place gr_places_of(const gr_sampler *sampler, uint32_t vector) {
    return gr_loose_places(sampler->x[vector], sampler->y[vector], sampler->z[vector]);
}

// A bit for each batch that has any of these vectors.
GR_INLINE uint32_t gr_batches_of(uint32_t vectors) {
    uint32_t batches = 0;
    for (uint32_t batch = 0; batch < GR_MOST_BATCHES; batch++)
        batches |= (uint32_t)((vectors >> batch * GR_BATCH_VECTORS & ((1U << GR_BATCH_VECTORS) - 1)) != 0) << batch;
    return batches;
}

// The first place of a layer of the bricks.
GR_INLINE gr_place gr_layer_start(const gr_sampler *sampler, uint32_t layer) {
    return (gr_place){sampler->first.x, sampler->first.y + (layer * GR_SUBCELLS << sampler->level->lod),
                      sampler->first.z};
}

// `is_brick` must be a constant, so that the patterns are compiled for one kind of place.
GR_INLINE gr_wide_place gr_places_as(const gr_sampler *sampler, uint32_t vector, bool is_brick) {
    gr_wide_place place = gr_places_of(sampler, vector);
    place.in_brick = is_brick;
    place.at = vector % GR_BRICK_COLUMNS * GR_LANES;
    place.lod = (uint32_t)sampler->level->lod;
    place.first = gr_layer_start(sampler, vector / GR_BRICK_COLUMNS);
    return place;
}

// The size of the rounding where wall meets floor, in metres. It looks like fallen rock.
GR_INLINE gr_wf gr_fillet(const gr_space *space) {
    return space->relief * 0.7F + 1e-3F;
}

// The distance at which samples are clamped, with a little to spare for rounding.
GR_INLINE float gr_safe_band(const gr_level *level) {
    return level->band + 0.01F;
}

// The lanes in which a space that reaches at most `most` can change a sample, given the `air` so far.
GR_INLINE gr_wi gr_may_show(const gr_level *level, gr_wf air, gr_wf most) {
    const float band = gr_safe_band(level);
    return (most > gr_wmax(air - 0.01F, gr_wf_all(-band))) & (air < band);
}
