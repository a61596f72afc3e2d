// The wall detail that the rock's beds, blocks, fissures and veins add up to.
#pragma once

#include "field/kernels/biome_walls.h"
#include "field/kernels/lookups.h"

// How far a block's face is set back into the wall, with a slant of its own. It fades at the edges, so is continuous.
GR_INLINE gr_wf gr_block_recess(const gr_joint_block *block) {
    const gr_wf slant = gr_draw(block->hash, 1) * block->along[0] + gr_draw(block->hash, 2) * block->along[1];
    return (gr_draw(block->hash, 0) + 1.3F * slant) * GR_DRAW_UNIT * block->inside;
}

// How far each pattern cuts into the wall, as a share of the relief. A space's gr_rock_style weights all but `common`.
typedef struct gr_fine_detail {
    gr_wf scallops, ledges, blocks, common;
    gr_wf steps; // cancels a roof's slope within each bed, which breaks the roof into steps
} gr_fine_detail;

// `cellular` is the noise of the scallops.
GR_INLINE gr_fine_detail gr_layered_detail(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp,
                                           const gr_bed *bed, gr_wf cellular) {
    const gr_joint_block block = gr_block_at(rock, place, warp, bed->depth, bed->words.second);
    // The warp trades scallops against ledges, so that some walls look dissolved and others bedded.
    const gr_wf dissolved = warp->channel[2] * 0.45F, share = gr_phase_fraction(bed->depth);
    return (gr_fine_detail){
        .scallops = cellular * rock->scallop_share * (1 + dissolved),
        .ledges = gr_between_pair(bed->words.first, 8, share) * rock->ledge_share * (1 - dissolved),
        .blocks = gr_block_recess(&block) * rock->block_share,
        .common = gr_fissures_at(rock, place, warp) + gr_vein_at(rock, place, warp) * rock->veins.share,
        .steps = gr_between_pair(bed->words.first >> 16, 8, share) * rock->step_share,
    };
}

// The same for a rock with another character. It has beds and fissures only as far as its geology asks for them.
GR_INLINE gr_fine_detail gr_biome_detail(const gr_rock *rock, gr_wide_place place, gr_wide_place carried,
                                         const gr_noise_triple *warp) {
    gr_fine_detail detail = {.common = gr_biome_wall(rock, place, carried, warp)};
    if (rock->character == GR_BIOME_LAVA) // blisters hang only from the roof, which leaves the benches' edges clean
        detail.steps = gr_cellular_noise(rock->scallops, carried) * rock->scallop_share;
    if (rock->ledge_share > 0) {
        const gr_bed bed = gr_bed_at(rock, place, warp);
        detail.ledges = gr_between_pair(bed.words.first, 8, gr_phase_fraction(bed.depth)) * rock->ledge_share;
    }
    if (rock->fissures[0].share + rock->fissures[1].share > 0)
        detail.common += gr_fissures_at(rock, place, warp);
    return detail;
}

// The detail with lumps, and with the scallops and lumps displaced by curl noise.
static inline gr_fine_detail gr_swirled_detail(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp) {
    gr_wide_place carried = place;
    if (rock->curl > 0) {
        const gr_wide_point flow = gr_curl_noise(rock->warp, place, warp, rock->curl_steps);
        carried = gr_loose_places(place.x + (gr_wu)gr_truncate(flow.x * rock->curl),
                                  place.y + (gr_wu)gr_truncate(flow.y * rock->curl),
                                  place.z + (gr_wu)gr_truncate(flow.z * rock->curl));
    }
    const gr_bed bed = gr_bed_at(rock, place, warp);
    gr_fine_detail detail = rock->character == GR_BIOME_LIMESTONE
                                ? gr_layered_detail(rock, place, warp, &bed, gr_cellular_noise(rock->scallops, carried))
                                : gr_biome_detail(rock, place, carried, warp);
    if (rock->lump_share > 0)
        detail.common +=
            (gr_gradient_noise(rock->lumps[0], carried) + 0.45F * gr_gradient_noise(rock->lumps[1], carried)) *
            rock->lump_share;
    return detail;
}

// Smoothing is one step of Laplace's diffusion, towards the mean of the six neighbouring samples. It is the field that
// diffuses and not the mesh, so chunks cannot crack apart and floors do not move.
static inline gr_fine_detail gr_extra_detail(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp) {
    const gr_fine_detail own = gr_swirled_detail(rock, place, warp);
    const float weight = rock->smoothing / 7;
    gr_fine_detail sum = own;
    for (int side = 0; side < 6 && weight > 0; side++) {
        const gr_wide_place beside = gr_place_moved(place, side / 2, side % 2 ? GR_SUBCELLS : -GR_SUBCELLS);
        const gr_noise_triple its_warp = gr_value_noise(rock->warp, beside);
        const gr_fine_detail other = gr_swirled_detail(rock, beside, &its_warp);
        sum.scallops += (other.scallops - own.scallops) * weight;
        sum.ledges += (other.ledges - own.ledges) * weight;
        sum.blocks += (other.blocks - own.blocks) * weight;
        sum.common += (other.common - own.common) * weight;
        sum.steps += (other.steps - own.steps) * weight;
    }
    return sum;
}
