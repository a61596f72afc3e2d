// What the kinds share.
#pragma once

#include "dressing/kinds/table.h"
#include "dressing/models/sculpt.h"

static inline bool gr_wants_speleothems(const gr_dressing *dressing) {
    return dressing->spec->dressing.speleothems > 0;
}

static inline bool gr_wants_scatter(const gr_dressing *dressing) {
    return dressing->spec->dressing.scatter > 0;
}

// ---- A drip is a stalactite's seed, which stalagmites and columns grow from too. Its size is the length that the
// stalactite would reach, given the room

// Finds the floor under a ceiling or the ceiling over a floor, if it is within `reach` metres.
bool gr_find_opposite(gr_dresser *dresser, const gr_seed *drip, const gr_hit *hit, double reach, gr_hit *opposite);
// Works out the drip's stalactite, without adding it. False if none hangs from this ceiling.
bool gr_hang_stalactite(gr_dresser *dresser, const gr_seed *drip, const gr_hit *ceiling, gr_prop *stalactite);
// Works out the column that the drip's stalactite and stalagmite have fused into. False if they have not.
bool gr_fuse_column(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor, const gr_hit *ceiling,
                    gr_prop *column);

// In drip sizes: a floor that is farther down than this neither stunts a stalactite nor joins it.
#define GR_DRIP_REACH 2.2

// ---- Loose stone, and plants, lie on floors

typedef struct gr_floor_rule {
    const gr_kind *kind;
    double steepest; // the least Y of the normal of a floor that holds it
    double tumble;   // how far it may tip from the floor's normal, as a tangent
    double squat;    // the least height, as a share of the model's
} gr_floor_rule;

// Adds a prop whose radius is the seed's size, if it fits.
void gr_lay_on_floor(gr_dresser *dresser, const gr_floor_rule *rule, const gr_seed *seed, const gr_hit *floor);
// Sculpts a stone of this height, partly sunk below the model's origin, and sets the model's roots and tip.
void gr_sculpt_bedded_stone(gr_sculpt *sculpt, gr_stone *stone, double height);
