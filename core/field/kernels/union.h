// Roughening a space, cutting it by its floor and adding it to the cave, for a batch of points.
//
// Detail is costly, and is worked out only for vectors in which some lane can show it. A lane that cannot is clamped to
// the same value with or without it, so the company that a point keeps never changes its value. Each step runs over
// the whole batch before the next, which lets the CPU overlap their long chains of arithmetic.
#pragma once

#include "field/kernels/brick_swell.h"
#include "field/kernels/detail.h"

enum {
    GR_VECTORS = GR_BATCH / GR_LANES
};

#define GR_NOWHERE (-1e6F) // the value outside an envelope
#define GR_STEEPNESS 2     // of a promise's sides, so that they disturb the values on its floor less

// Runs a statement for the index of each set bit.
#define GR_FOR_BITS(index, bits)                                                                                       \
    for (uint32_t left = (bits), (index); left && ((index) = (uint32_t)__builtin_ctz(left), true); left &= left - 1)

// Runs a statement for each vector that differs from the column's first only in height, from the lowest up.
#define GR_FOR_COLUMN(vector, sampler, column)                                                                         \
    for (uint32_t(vector) = (column), rise = (sampler)->columns, top = (sampler)->vectors; (vector) < top;             \
         (vector) += rise)

// A space before detail, in metres.
typedef struct gr_space {
    gr_wf plain;  // distance inside its walls
    gr_wf height; // above its floor
    gr_wf relief;
    gr_wf mounds; // the most that its floor is heaped up
    gr_wf roof;   // from 0 beside its walls to 1 under its roof, which breaks off along the beds
} gr_space;

typedef struct gr_tally {
    gr_wf air;      // the union so far
    gr_wf corridor; // the air that is promised
    gr_wf slab;     // negative in the rock that is promised
    gr_wf path;     // distance from the nearest corridor's floor
    gr_wf bank;     // negative in the rock that volumes must leave round walked spaces
    gr_wi sure_air, unsure_rock, floor;
} gr_tally;

typedef struct gr_sampler {
    gr_tally tallies[GR_VECTORS];
    gr_swell swells[GR_VECTORS];
    gr_fine_detail fine[GR_VECTORS];
    gr_space spaces[GR_VECTORS]; // the one being added
    gr_swell_block swell_block;  // drawn with a brick's first swell, if it fits
    const gr_level *level;
    const gr_batch *batch;
    bool is_brick;
    gr_spot first; // of the brick
    uint32_t vectors;
    uint32_t columns; // vectors that many apart differ only in height, so they share what does not depend on it
    // A bit a vector: which have their detail, which the space may show in, and which of those are near its wall or
    // floor.
    uint32_t has_swell, has_fine, shown, near;
} gr_sampler;

GR_INLINE gr_wide_spot gr_spots_of(const gr_sampler *sampler, uint32_t vector) {
    return gr_batch_spots(sampler->batch, (int)vector * GR_LANES);
}

GR_INLINE gr_wide_spot gr_spots_as(const gr_sampler *sampler, uint32_t vector, bool is_brick) {
    gr_wide_spot spot = gr_spots_of(sampler, vector);
    spot.in_brick = is_brick;
    spot.at = vector * GR_LANES;
    spot.lod = (uint32_t)sampler->level->lod;
    spot.first = sampler->first;
    return spot;
}

// Where wall meets floor the corner is filled in over this far, as by fallen rock.
GR_INLINE gr_wf gr_fillet(const gr_space *space) {
    return space->relief * 0.7F + 1e-3F;
}

// With a little to spare for rounding.
GR_INLINE float gr_safe_band(const gr_level *level) {
    return level->band + 0.01F;
}

// No crumb lies deeper than `sure` in the space's air, or outside it in the rock.
GR_INLINE void gr_propose(gr_sampler *sampler, uint32_t vector, gr_space space, gr_wf sure) {
    const float band = gr_safe_band(sampler->level), voxel = sampler->level->voxel;
    gr_tally *tally = &sampler->tallies[vector];
    tally->sure_air |= (space.plain > sure) & (space.height > space.mounds + voxel);
    tally->unsure_rock |= (space.plain >= -sure) & (space.height > -voxel);
    const gr_wi shows = gr_wmin(space.plain + space.relief, space.height) > -band;
    const gr_wi near = gr_wmin(space.plain - space.relief - gr_fillet(&space), space.height - space.mounds) < band;
    sampler->spaces[vector] = space;
    sampler->shown |= (uint32_t)gr_any(shows) << vector;
    sampler->near |= (uint32_t)gr_any(shows & near) << vector;
}

// Returns the vectors that are still near enough to the wall for fine detail.
static inline uint32_t gr_add_swell(gr_sampler *sampler, uint32_t vectors) {
    const gr_rock *rock = sampler->level->rock;
    const float band = gr_safe_band(sampler->level);
    const uint32_t missing = vectors & ~sampler->has_swell;
    if (sampler->is_brick && gr_swell_fits_block(rock->swell, sampler->level->lod)) {
        if (!sampler->has_swell)
            gr_draw_swell_block(rock->swell, sampler->first, sampler->level->lod, &sampler->swell_block);
        GR_FOR_BITS(vector, missing)
            sampler->swells[vector] =
                gr_swell_in_block(&sampler->swell_block, rock->swell, gr_spots_as(sampler, vector, true));
    } else {
        GR_FOR_BITS(vector, missing)
            sampler->swells[vector] = gr_value_noise(rock->swell, gr_spots_of(sampler, vector));
    }
    sampler->has_swell |= vectors;
    uint32_t near = 0;
    GR_FOR_BITS(vector, vectors) {
        gr_space *space = &sampler->spaces[vector];
        const gr_swell *swell = &sampler->swells[vector];
        const gr_wf fine = space->relief * rock->fine_share;
        space->plain += swell->channel[0] * rock->swell_share * space->relief;
        space->height -= space->mounds * gr_banks(swell);
        const gr_wf ceiling = gr_wmin(space->height + 0.01F, gr_wf_all(band)) + gr_fillet(space);
        const gr_wi shows = gr_wmin(space->plain + fine, space->height) > -band;
        near |= (uint32_t)gr_any(shows & (space->plain - fine < ceiling)) << vector;
    }
    return near;
}

GR_INLINE void gr_find_usual_detail(gr_sampler *sampler, uint32_t vectors, bool is_brick) {
    const gr_rock *rock = sampler->level->rock;
    gr_bed beds[GR_VECTORS];
    gr_wf cellular[GR_VECTORS];
    GR_FOR_BITS(vector, vectors)
        beds[vector] = gr_bed_at(rock, gr_spots_as(sampler, vector, is_brick), &sampler->swells[vector]);
    GR_FOR_BITS(vector, vectors)
        cellular[vector] = gr_cellular_noise(rock->scallops, gr_spots_as(sampler, vector, is_brick));
    GR_FOR_BITS(vector, vectors)
        sampler->fine[vector] = gr_layered_detail(rock, gr_spots_as(sampler, vector, is_brick),
                                                  &sampler->swells[vector], &beds[vector], cellular[vector]);
}

static inline void gr_add_fine_detail(gr_sampler *sampler, uint32_t vectors, gr_rock_style style) {
    const gr_rock *rock = sampler->level->rock;
    const uint32_t missing = vectors & ~sampler->has_fine;
    if (rock->has_extras) {
        GR_FOR_BITS(vector, missing)
            sampler->fine[vector] = gr_extra_detail(rock, gr_spots_of(sampler, vector), &sampler->swells[vector]);
    } else if (sampler->is_brick) {
        gr_find_usual_detail(sampler, missing, true);
    } else {
        gr_find_usual_detail(sampler, missing, false);
    }
    sampler->has_fine |= vectors;
    GR_FOR_BITS(vector, vectors) {
        const gr_fine_detail *fine = &sampler->fine[vector];
        const gr_wf share = fine->scallops * style.scallops + fine->blocks * style.blocks + fine->common +
                            style.outward + (fine->ledges + fine->steps * sampler->spaces[vector].roof) * style.ledges;
        sampler->spaces[vector].plain +=
            gr_wclamp(share, -rock->fine_share, rock->fine_share) * sampler->spaces[vector].relief;
    }
}

// Adds the space that was proposed.
static __attribute__((noinline)) void gr_unite(gr_sampler *sampler, gr_rock_style style) {
    if (sampler->near && sampler->level->gauge->relief > 0)
        gr_add_fine_detail(sampler, gr_add_swell(sampler, sampler->near), style);
    GR_FOR_BITS(vector, sampler->shown) {
        const gr_space *space = &sampler->spaces[vector];
        const gr_wf fillet = gr_fillet(space),
                    close = gr_wmax(fillet - gr_wabs(space->plain - space->height), (gr_wf){0});
        const gr_wf value = gr_wmin(space->plain, space->height) - close * close / (4 * fillet);
        sampler->tallies[vector].air = gr_wmax(sampler->tallies[vector].air, value);
    }
    sampler->shown = sampler->near = 0;
}

// Mounds come back over two metres beside a path.
GR_INLINE gr_wf gr_mounds_beside(const gr_level *level, gr_wf path, gr_wf relief) {
    return gr_wclamp(path * 0.5F, 0, 1) * gr_wmin(relief, gr_wf_all(level->bank_width > 0 ? 0 : level->rock->mounds));
}

// Near its floor a corridor's value is exactly the height above it, so every extractor finds that plane.
GR_INLINE void gr_reserve_corridor(const gr_level *level, gr_tally *tally, gr_wf outside, gr_wf height, float top) {
    const gr_wf under = -level->slab - height;
    tally->corridor = gr_wmax(tally->corridor, gr_wmin(height, gr_wmin(-outside, top - height) * GR_STEEPNESS));
    tally->slab = gr_wmin(tally->slab, gr_wmax(height, gr_wmax(outside, under) * GR_STEEPNESS));
    tally->floor |= (outside < 0) & (gr_wabs(height) < 1.6F * level->voxel);
}

// Volumes open the rock anywhere, pits included. A walked space keeps its floor against them, and a rim too high to
// step over, so the agent cannot fall out of it. `beyond` is the distance outside the farthest that its wall can be.
GR_INLINE void gr_reserve_bank(const gr_level *level, gr_tally *tally, gr_wf beyond, gr_wf height) {
    if (level->bank_width > 0)
        tally->bank = gr_wmin(tally->bank, gr_wmax(beyond - level->bank_width,
                                                   gr_wmax(height - level->bank_height, -level->slab - height)));
}
