// Adding wall detail to the space that gr_propose has set.
//
// Detail is costly, and is worked out only for vectors in which some lane is near the wall. A lane that is not is
// clamped to the same value with or without it, so a point's value never depends on which others share its vector.
//
// At a border, each biome's detail is worked out and they are summed by weight. A weight of 1 then gives the very bits
// that the biome gives by itself, so it does not matter which way a place is sampled.
#pragma once

#include "field/kernels/sampler.h"

GR_INLINE void gr_find_warps(gr_sampler *sampler, uint32_t vectors) {
    const gr_phase *phases = sampler->level->rock->warp; // the same in every biome
#if GR_LANES >= 8
    if (sampler->is_brick && gr_warp_fits_block(phases, sampler->level->lod)) {
        GR_FOR_BITS(brick, gr_batches_of(vectors) & ~gr_batches_of(sampler->has_warp))
            gr_draw_warp_block(phases, gr_layer_start(sampler, brick * GR_BRICK), sampler->level->lod,
                               &sampler->warp_blocks[brick]);
        GR_FOR_BITS(vector, vectors)
            sampler->warps[vector] = gr_warp_in_block(&sampler->warp_blocks[vector / GR_BATCH_VECTORS], phases,
                                                      gr_places_as(sampler, vector, true));
        return;
    }
#endif
    GR_FOR_BITS(vector, vectors)
        sampler->warps[vector] = gr_value_noise(phases, gr_places_of(sampler, vector));
}

static inline void gr_find_biomes(gr_sampler *sampler, uint32_t batches) {
    GR_FOR_BITS(number, batches) {
        const gr_batch *batch = &sampler->batches[number];
        const gr_places places = {batch->x, batch->y, batch->z, batch->count, sampler->window->corner};
        GR_KERNEL(gr_weigh_biomes)(sampler->window->biomes, &places, &sampler->weights[number]);
        sampler->biomes |= sampler->weights[number].biomes;
    }
    sampler->rock = gr_only_rock(sampler->level, sampler->biomes);
}

GR_INLINE const gr_biome_weights *gr_weights_round(const gr_sampler *sampler, uint32_t vector) {
    return &sampler->weights[vector / GR_BATCH_VECTORS];
}

// The biome must be among the `biomes` of gr_weights_round.
GR_INLINE gr_wf gr_weight_of(const gr_sampler *sampler, uint32_t biome, uint32_t vector) {
    return gr_wf_load(gr_weights_round(sampler, vector)->of[biome] + (size_t)(vector % GR_BATCH_VECTORS) * GR_LANES);
}

// What a rock does to a space before its fine detail, as shares of the space's relief and of its mounds.
typedef struct gr_broad_detail {
    gr_wf warp, fine, mounds; // `fine` is the most that fine detail will add
} gr_broad_detail;

GR_INLINE gr_broad_detail gr_broad_detail_of(const gr_sampler *sampler, const gr_rock *rock, uint32_t vector) {
    const gr_noise_triple *warp = &sampler->warps[vector];
    const gr_space *space = &sampler->spaces[vector];
    // Mounds that lie deeper than this under a place cannot change it.
    const bool shows = rock->character != GR_BIOME_LIMESTONE &&
                       gr_any((space->mounds > 0) &
                              (space->height - space->mounds < gr_safe_band(sampler->level) + 2 * gr_fillet(space)));
    const gr_wf mounds = shows ? gr_biome_mounds(rock, gr_places_of(sampler, vector), warp) : gr_sediment_mounds(warp);
    return (gr_broad_detail){warp->channel[0] * (rock->warp_share * rock->strength),
                             gr_wf_all(rock->fine_share * rock->strength), mounds * rock->mound_share};
}

static __attribute__((noinline)) gr_broad_detail gr_blend_broad_detail(const gr_sampler *sampler, uint32_t vector) {
    gr_broad_detail sum = {{0}, {0}, {0}};
    GR_EACH_BIOME_IN(biome, gr_weights_round(sampler, vector)->biomes) {
        const gr_broad_detail own = gr_broad_detail_of(sampler, sampler->level->rocks[biome], vector);
        const gr_wf weight = gr_weight_of(sampler, biome, vector);
        sum = (gr_broad_detail){sum.warp + own.warp * weight, sum.fine + own.fine * weight,
                                sum.mounds + own.mounds * weight};
    }
    return sum;
}

// Returns the vectors that are still near enough to the wall for fine detail.
static inline uint32_t gr_add_warp(gr_sampler *sampler, uint32_t vectors) {
    const float band = gr_safe_band(sampler->level);
    if (!sampler->window->rock)
        gr_find_biomes(sampler, gr_batches_of(vectors) & ~gr_batches_of(sampler->has_warp));
    const gr_rock *rock = sampler->rock;
    gr_find_warps(sampler, vectors & ~sampler->has_warp);
    sampler->has_warp |= vectors;
    uint32_t near = 0;
    GR_FOR_BITS(vector, vectors) {
        gr_space *space = &sampler->spaces[vector];
        const gr_broad_detail broad =
            rock ? gr_broad_detail_of(sampler, rock, vector) : gr_blend_broad_detail(sampler, vector);
        const gr_wf fine = space->relief * broad.fine;
        sampler->bare_heights[vector] = space->height;
        space->plain += broad.warp * space->relief;
        space->height -= space->mounds * broad.mounds;
        const gr_wf ceiling = gr_wmin(space->height + 0.01F, gr_wf_all(band)) + gr_fillet(space);
        const gr_wi shows =
            gr_may_show(sampler->level, sampler->tallies[vector].air, gr_wmin(space->plain + fine, space->height));
        near |= (uint32_t)gr_any(shows & (space->plain - fine < ceiling)) << vector;
    }
    return near;
}

GR_INLINE void gr_find_usual_detail(gr_sampler *sampler, const gr_rock *rock, uint32_t vectors, bool is_brick) {
    gr_bed beds[GR_VECTORS];
    gr_wf cellular[GR_VECTORS];
    GR_FOR_BITS(vector, vectors) { // together, so that the noise fills the wait for the bed
        beds[vector] = gr_bed_at(rock, gr_places_as(sampler, vector, is_brick), &sampler->warps[vector]);
        cellular[vector] = gr_cellular_noise(rock->scallops, gr_places_as(sampler, vector, is_brick));
    }
    GR_FOR_BITS(vector, vectors)
        sampler->fine[vector] = gr_layered_detail(rock, gr_places_as(sampler, vector, is_brick),
                                                  &sampler->warps[vector], &beds[vector], cellular[vector]);
}

GR_INLINE void gr_find_biome_detail(gr_sampler *sampler, const gr_rock *rock, uint32_t vectors, bool is_brick) {
    GR_FOR_BITS(vector, vectors) {
        const gr_wide_place place = gr_places_as(sampler, vector, is_brick);
        sampler->fine[vector] = gr_biome_detail(rock, place, place, &sampler->warps[vector]);
    }
}

static __attribute__((noinline)) void gr_find_fine_detail(gr_sampler *sampler, const gr_rock *rock, uint32_t vectors) {
    if (rock->has_extras) {
        GR_FOR_BITS(vector, vectors)
            sampler->fine[vector] = gr_extra_detail(rock, gr_places_of(sampler, vector), &sampler->warps[vector]);
    } else if (rock->character != GR_BIOME_LIMESTONE) {
        if (sampler->is_brick)
            gr_find_biome_detail(sampler, rock, vectors, true);
        else
            gr_find_biome_detail(sampler, rock, vectors, false);
    } else if (sampler->is_brick) {
        gr_find_usual_detail(sampler, rock, vectors, true);
    } else {
        gr_find_usual_detail(sampler, rock, vectors, false);
    }
}

// The share of the relief by which the sampler's fine detail moves the wall.
GR_INLINE gr_wf gr_fine_share(const gr_sampler *sampler, const gr_rock *rock, uint32_t vector, gr_rock_style style) {
    const gr_fine_detail *fine = &sampler->fine[vector];
    const gr_wf roof = sampler->spaces[vector].roof;
    gr_wf share = fine->scallops * (style.of_chamber ? rock->chamber_scallops : style.scallops) +
                  fine->blocks * style.blocks + fine->common + style.outward +
                  (fine->ledges + fine->steps * roof) * style.ledges;
    if (rock->bench_share > 0)
        share += gr_benches(rock, sampler->bare_heights[vector], roof, &sampler->warps[vector]);
    return gr_wclamp(share, -rock->fine_share, rock->fine_share) * rock->strength;
}

static __attribute__((noinline)) void gr_blend_fine_detail(gr_sampler *sampler, uint32_t vectors, gr_rock_style style) {
    gr_wf shares[GR_VECTORS];
    GR_FOR_BITS(vector, vectors)
        shares[vector] = (gr_wf){0};
    GR_EACH_BIOME_IN(biome, sampler->biomes) {
        const gr_rock *rock = sampler->level->rocks[biome];
        uint32_t weighty = 0;
        GR_FOR_BITS(vector, vectors)
            weighty |= (uint32_t)(gr_weights_round(sampler, vector)->biomes >> biome & 1 &&
                                  gr_any(gr_weight_of(sampler, biome, vector) > 0))
                       << vector;
        gr_find_fine_detail(sampler, rock, weighty);
        GR_FOR_BITS(vector, weighty)
            shares[vector] += gr_fine_share(sampler, rock, vector, style) * gr_weight_of(sampler, biome, vector);
    }
    GR_FOR_BITS(vector, vectors)
        sampler->spaces[vector].plain += shares[vector] * sampler->spaces[vector].relief;
}

static inline void gr_add_fine_detail(gr_sampler *sampler, uint32_t vectors, gr_rock_style style) {
    const gr_rock *rock = sampler->rock;
    if (!rock) {
        gr_blend_fine_detail(sampler, vectors, style);
        return;
    }
    if (vectors & ~sampler->has_fine)
        gr_find_fine_detail(sampler, rock, vectors & ~sampler->has_fine);
    sampler->has_fine |= vectors;
    GR_FOR_BITS(vector, vectors)
        sampler->spaces[vector].plain += gr_fine_share(sampler, rock, vector, style) * sampler->spaces[vector].relief;
}
