// Adding wall detail to the space that gr_propose has set.
//
// Detail is costly, and is worked out only for vectors in which some lane is near the wall. A lane that is not is
// clamped to the same value with or without it, so a point's value never depends on which others share its vector.
#pragma once

#include "field/kernels/sampler.h"

GR_INLINE void gr_find_warps(gr_sampler *sampler, uint32_t vectors) {
    const gr_phase *phases = sampler->level->rock->warp;
#if GR_LANES >= 8
    if (sampler->is_brick && gr_warp_fits_block(phases, sampler->level->lod)) {
        if (!sampler->has_warp)
            gr_draw_warp_block(phases, sampler->first, sampler->level->lod, &sampler->warp_block);
        GR_FOR_BITS(vector, vectors)
            sampler->warps[vector] =
                gr_warp_in_block(&sampler->warp_block, phases, gr_places_as(sampler, vector, true));
        return;
    }
#endif
    GR_FOR_BITS(vector, vectors)
        sampler->warps[vector] = gr_value_noise(phases, gr_places_of(sampler, vector));
}

// Returns the vectors that are still near enough to the wall for fine detail.
static inline uint32_t gr_add_warp(gr_sampler *sampler, uint32_t vectors) {
    const gr_rock *rock = sampler->level->rock;
    const float band = gr_safe_band(sampler->level);
    gr_find_warps(sampler, vectors & ~sampler->has_warp);
    sampler->has_warp |= vectors;
    uint32_t near = 0;
    GR_FOR_BITS(vector, vectors) {
        gr_space *space = &sampler->spaces[vector];
        const gr_noise_triple *warp = &sampler->warps[vector];
        const gr_wf fine = space->relief * rock->fine_share;
        space->plain += warp->channel[0] * rock->warp_share * space->relief;
        space->height -= space->mounds * gr_mound_share(warp);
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
        beds[vector] = gr_bed_at(rock, gr_places_as(sampler, vector, is_brick), &sampler->warps[vector]);
    GR_FOR_BITS(vector, vectors)
        cellular[vector] = gr_cellular_noise(rock->scallops, gr_places_as(sampler, vector, is_brick));
    GR_FOR_BITS(vector, vectors)
        sampler->fine[vector] = gr_layered_detail(rock, gr_places_as(sampler, vector, is_brick),
                                                  &sampler->warps[vector], &beds[vector], cellular[vector]);
}

static inline void gr_add_fine_detail(gr_sampler *sampler, uint32_t vectors, gr_rock_style style) {
    const gr_rock *rock = sampler->level->rock;
    const uint32_t missing = vectors & ~sampler->has_fine;
    if (rock->has_extras) {
        GR_FOR_BITS(vector, missing)
            sampler->fine[vector] = gr_extra_detail(rock, gr_places_of(sampler, vector), &sampler->warps[vector]);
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
