// Choosing where a deposit starts: on a wall, behind one, or anywhere in the rock.
#pragma once

#include "field/ores/placement.h"
#include "field/ores/prospector.h"

// A box with some of the cave's air in it.
typedef struct gr_air_box {
    gr_box box;
    double total; // the area of its sides and of those before it, so that walls are chosen about evenly
} gr_air_box;

// The search for the deposits of one entry of `ores`, in one of its POIs if it names any.
typedef struct gr_ore_search {
    gr_prospector *prospector;
    const gr_ore_spec *ore;
    const gr_chamber *room; // or NULL
    gr_box limits;
    double radius, reach;           // see gr_deposit_radius
    uint64_t strata[GR_MAX_BIOMES]; // for each biome, a bit for each stratum that the ore may be in
    gr_biome_set biomes;            // those in which any is set
    GR_LIST(gr_air_box) air;
    GR_LIST(gr_box) hard_shapes; // round those whose material cannot be dug, which ore keeps away from
} gr_ore_search;

// Also chooses the prospector's level. The search lives in the job's scratch arena.
grotto_status gr_start_ore_search(gr_prospector *prospector, const gr_ore_spec *ore, const gr_chamber *room,
                                  gr_box limits, gr_ore_search *search);

// One try, which fills in a deposit that has its `hidden`, but for its size. A `fussy` try takes only upright walls,
// and in a room only those that the agent can reach.
bool gr_try_site(gr_ore_search *search, uint64_t key, bool fussy, gr_deposit *deposit);
