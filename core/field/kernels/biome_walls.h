// The walls and floors of the biomes that are not bedded and jointed rock. Like all wall detail, these are shares of
// the relief, and positive where they cut into the rock.
#pragma once

#include "geology/kernels/fractures.h"
#include "geology/kernels/patterns.h"
#include "geology/kernels/strata.h"

// `carried` is the place after curl noise has moved it.
GR_INLINE gr_wf gr_biome_wall(const gr_rock *rock, gr_wide_place place, gr_wide_place carried,
                              const gr_noise_triple *warp) {
    switch (rock->character) {
    case GR_BIOME_SANDSTONE: // tall flutes with sharp fins between them, across which the ribs run
        return gr_cellular_noise(rock->scallops, carried) * rock->scallop_share +
               gr_ribs_at(rock, place, warp) * rock->rib_share * (1 + 0.6F * warp->channel[0]);
    case GR_BIOME_LAVA: { // a lining that has run in places
        const gr_noise_triple streaks = gr_value_noise(rock->stains, carried);
        return -gr_flows_at(warp, &streaks) * rock->block_share;
    }
    case GR_BIOME_CRYSTAL:
        return (0.36F - gr_facet_at(rock, carried).height) * rock->block_share;
    case GR_BIOME_FUNGAL: // cushions, and shelves where the warp lets them grow
        return gr_cellular_noise(rock->scallops, carried) * rock->scallop_share +
               gr_ribs_at(rock, place, warp) * rock->rib_share * gr_wclamp(warp->channel[0] * 3, 0, 1);
    default: // ice's cups
        return gr_cellular_noise(rock->scallops, carried) * rock->scallop_share;
    }
}

// The ledges that lava left at each level at which it stood: a bench at the foot of the wall, and thinner shelves above
// it. They keep their height over the floor, so they follow a passage's slope. `roof` is a gr_space's.
GR_INLINE gr_wf gr_benches(const gr_rock *rock, gr_wf height, gr_wf roof, const gr_noise_triple *warp) {
    const gr_wf levels = gr_wclamp(height * rock->per_bench + 0.06F * warp->channel[1], 0, 64);
    const gr_wf within = levels - gr_to_float(gr_truncate(levels));
    const gr_wf level_top = gr_wclamp((0.6F - within) * 4.5F, 0, 1);
    const gr_wf underside = gr_select(levels < 1, gr_wf_all(1), gr_wclamp(within * 2.4F, 0, 0.62F));
    const gr_wf fade = gr_wclamp(2 - 2.2F * roof, 0, 1) * gr_wclamp(8 - levels, 0, 1);
    return (0.3F - gr_wmin(level_top, underside)) * fade * rock->bench_share;
}

// The height of a floor's mounds of sediment here, from 0 to 1 of their greatest. They have flat tops and steep sides.
GR_INLINE gr_wf gr_sediment_mounds(const gr_noise_triple *warp) {
    const gr_wf level = warp->channel[1] + 0.4F * warp->channel[2];
    return gr_wclamp(level * 3, 0, 1) * 0.45F + gr_wclamp(level * 0.5F + 0.4F, 0, 1) * 0.55F;
}

// The same for a biome's own floor.
static __attribute__((noinline, unused)) gr_wf gr_biome_mounds(const gr_rock *rock, gr_wide_place place,
                                                               const gr_noise_triple *warp) {
    const gr_wf swell = gr_wclamp(0.5F + 0.6F * warp->channel[1], 0, 1);
    switch (rock->character) {
    case GR_BIOME_LAVA: // lobes, wrinkled into ropes
        return gr_wclamp(warp->channel[1] * 4, 0, 1) * 0.45F + (gr_ropes_at(rock, place, warp) + 1) * 0.275F;
    case GR_BIOME_FUNGAL: // hummocks, which are as tall as any floor and so are a function of the map alone
        return gr_wclamp(gr_cellular_noise(rock->hummocks, place) + 0.5F, 0, 1) * (0.4F + 0.6F * swell);
    case GR_BIOME_CRYSTAL: // tilted plates
        return gr_wmin(gr_wabs(gr_phase_fraction(gr_level_phase_at(&rock->joints[0], place)) * 2 - 1),
                       gr_wabs(gr_phase_fraction(gr_level_phase_at(&rock->joints[1], place)) * 2 - 1)) *
               swell;
    default: // drifts of sand or snow
        return swell * swell;
    }
}
