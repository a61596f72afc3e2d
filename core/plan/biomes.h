// Drawing the cave's map of biomes. It is gr_setting's `biomes`.
#pragma once

#include "geology/biomes.h"
#include "plan/network.h"

typedef struct gr_link gr_link;

// The first draft, from a setting that has its POIs placed and its ground. It is for planning the home network, so it
// knows rooms only by their POIs' sizes, and no links.
grotto_status gr_draft_biomes(gr_setting *setting, gr_arena *kept, const gr_job *job);
// The map for good, once the home network has all its rooms and passages.
grotto_status gr_settle_biomes(gr_setting *setting, const gr_network *home, gr_arena *kept);

// The biome that chooses a passage's profile before it is routed: the one that it names, or that both its ends are in,
// or else the one half way between them.
const gr_biome_spec *gr_passage_biome(const gr_setting *setting, const gr_link *link);

static inline const gr_biome_map *gr_plan_biomes(const gr_plan *plan) {
    return gr_plan_setting(plan)->biomes;
}
