// How each biome with a character of its own uses the coats. geology/biome_lithology.c has their colours.
#pragma once

#include "paint/kernels/coats.h"

// Red troughs between pale ribs, with dark varnish run down them.
GR_INLINE void gr_coat_sandstone(const gr_rock *rock, const gr_vertices *at, gr_coats *coats) {
    const gr_wf ribs = gr_ribs_at(rock, at->place, &at->warp);
    coats->tone = gr_wf_all(1);
    coats->oxide = gr_wclamp(0.35F + 0.5F * ribs + 0.3F * at->warp.channel[0] - 0.25F * at->upwards, 0, 0.85F);
    coats->crust = gr_wclamp(-0.7F * ribs - 0.15F + 0.4F * at->air, 0, 0.6F);
    coats->soot = gr_wclamp((at->streaks.channel[2] - at->warp.channel[2] - 0.6F) * 1.2F, 0, 0.5F);
}

// A black glaze with silvery ledges, red where it has run, over a floor whose ropes have black creases.
GR_INLINE void gr_coat_lava(const gr_rock *rock, const gr_vertices *at, gr_coats *coats) {
    const gr_wf steep = gr_wclamp(1.6F - 2 * gr_wabs(at->upwards), 0, 1);
    coats->tone = gr_wf_all(0.75F);
    coats->soot = gr_wclamp(0.15F - 0.5F * at->upwards + 0.3F * at->streaks.channel[2], 0, 0.8F);
    coats->oxide = gr_wclamp(gr_flows_at(&at->warp, &at->streaks) * 1.2F - 0.25F, 0, 0.8F) * (0.3F + 0.7F * steep);
    coats->crust = gr_wclamp(at->rim * 3.5F - 0.15F + 0.2F * at->unseen, 0, 0.7F);
    coats->sandy = gr_wclamp(0.42F + 0.58F * gr_ropes_at(rock, at->place, &at->warp) + at->rim, 0, 1);
}

// Deep blue in the cups and overhead, across bands of clearer ice, with frost on rims and ledges. The floor is a dark
// sheet with white cracks and drifts.
GR_INLINE void gr_coat_ice(const gr_rock *rock, const gr_vertices *at, gr_coats *coats) {
    const gr_wf *warp = at->warp.channel;
    const gr_wf bands = gr_ribs_at(rock, at->place, &at->warp), cups = gr_cellular_noise(rock->scallops, at->place);
    coats->tone = gr_wf_all(0.7F);
    coats->soot = gr_wclamp(0.6F + 0.3F * cups + 0.45F * bands - 0.3F * at->upwards - 0.8F * at->rim, 0, 0.95F);
    coats->oxide = gr_wclamp(-0.7F * bands - 0.1F, 0, 0.6F);
    coats->crust = gr_wclamp(-0.2F - 0.2F * cups + 0.9F * at->rim + 0.9F * gr_wmax(at->upwards, (gr_wf){0}), 0, 0.7F);
    coats->sandy = gr_wclamp(
        gr_wmax(0.6F - 3.5F * gr_wabs(warp[2] + 0.15F * at->streaks.channel[0]), 1.8F * warp[1] - 0.5F), 0.08F, 1);
    coats->sediment *= gr_wclamp(at->upwards * 5 - 3.6F, 0, 1);
}

// Each face has one shade. Some crystals are rose, some are milky and some smoky, and the clefts between them are dark.
// What faces up is milky too, so that ledges show.
GR_INLINE void gr_coat_crystal(const gr_rock *rock, const gr_vertices *at, gr_coats *coats) {
    const gr_facet facet = gr_facet_at(rock, at->place);
    coats->tone = 0.55F + 0.22F * facet.shade;
    coats->soot = gr_wmax(gr_wclamp(0.7F - 5 * facet.height, 0, 0.7F), 0.4F - 0.3F * at->upwards);
    coats->soot = gr_wmax(coats->soot, gr_wclamp((-0.35F - facet.kind) * 12, 0, 0.9F));
    coats->oxide = gr_wclamp((facet.kind - 0.65F) * 8, 0, 1) * (0.16F + 0.08F * facet.shade);
    coats->crust = gr_wclamp(0.02F + 0.3F * at->upwards + 0.5F * at->rim, 0.02F, 0.3F) +
                   gr_wclamp(2.4F - 12 * gr_wabs(facet.kind - 0.1F), 0, 1) * (0.36F + 0.1F * facet.shade);
    coats->sandy = 0.5F + 0.25F * facet.shade;
    coats->sediment *= gr_wclamp(at->upwards * 6 - 4.6F, 0, 1);
}

// Mats of two moulds on dark rock, thickest on what faces up, each with a pale growing edge, and grey felt on the
// hummocks of a floor of dark loam. Mats also cover that.
GR_INLINE void gr_coat_fungal(const gr_rock *rock, const gr_vertices *at, gr_coats *coats) {
    const gr_wf *warp = at->warp.channel;
    const gr_wf cushions = gr_cellular_noise(rock->scallops, at->place);
    const gr_wf ragged = 0.45F * cushions + 0.12F * at->grain.channel[2];
    const gr_wf green = 0.6F * warp[1] + ragged + 0.55F * at->upwards - 0.05F,
                purple = ragged - warp[1] + 0.5F * warp[2] - 0.65F;
    coats->tone = gr_wf_all(0.5F);
    coats->soot = gr_wclamp(green * 5, 0, 1) * (0.75F + 0.25F * at->grain.channel[1]);
    coats->oxide = gr_wclamp(purple * 6, 0, 0.9F);
    coats->crust =
        gr_wclamp(0.55F - 5 * gr_wabs(purple), 0, 1) + gr_wclamp(at->air * 0.7F - 0.1F + 0.09F * at->unseen, 0, 0.12F);
    coats->sandy = gr_wclamp(1.8F * cushions + 0.9F * warp[0] + 0.5F * at->grain.channel[1] - 0.05F, 0, 1);
    coats->sediment *= 1 - gr_wmax(gr_wclamp(4 * green - 2.6F, 0, 0.8F), coats->oxide);
}

static __attribute__((noinline)) gr_coats gr_biome_coats(const gr_rock *rock, const gr_vertices *at) {
    gr_coats coats = gr_base_coats(rock, at, gr_depth_at(rock, at->place, &at->warp));
    if (rock->character == GR_BIOME_SANDSTONE)
        gr_coat_sandstone(rock, at, &coats);
    else if (rock->character == GR_BIOME_LAVA)
        gr_coat_lava(rock, at, &coats);
    else if (rock->character == GR_BIOME_ICE)
        gr_coat_ice(rock, at, &coats);
    else if (rock->character == GR_BIOME_CRYSTAL)
        gr_coat_crystal(rock, at, &coats);
    else
        gr_coat_fungal(rock, at, &coats);
    const gr_wf stain = rock->stain * (1 - coats.vein); // a vein shows through, as it is something to dig
    coats.soot = gr_wclamp(coats.soot * stain, 0, 1);
    coats.oxide = gr_wclamp(coats.oxide * stain, 0, 1);
    coats.crust = gr_wclamp(coats.crust * stain, 0, 1);
    return coats;
}
