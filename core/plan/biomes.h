// Drawing the cave's map of biomes. It is gr_setting's `biomes`.
#pragma once

#include "geology/biomes.h"
#include "plan/network.h"

// The first draft, from a setting that has its POIs placed and its ground. It is for planning the home network, so it
// knows rooms only by their POIs' sizes, and no links.
grotto_status gr_draft_biomes(gr_setting *setting, gr_arena *kept, const gr_job *job);
// The map for good, once the home network has all its rooms and passages.
grotto_status gr_settle_biomes(gr_setting *setting, const gr_network *home, gr_arena *kept);

// The number of the biome that a link of the spec names, or else that both its POIs do; 0 if there is none.
uint32_t gr_link_biome(const gr_spec *spec, const gr_link_spec *link);

static inline const gr_biome_map *gr_plan_biomes(const gr_plan *plan) {
    return gr_plan_setting(plan)->biomes;
}
