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

// ---- A drip is a seed of stalactites. Its size is the length that one would reach, given the room

// The rock under a ceiling (-1) or over a floor (1), if there is any within `reach`.
bool gr_find_opposite(gr_dresser *dresser, const gr_seed *drip, const gr_hit *hit, double reach, gr_hit *opposite);
// False if none hangs from this ceiling.
bool gr_hang_stalactite(gr_dresser *dresser, const gr_seed *drip, const gr_hit *ceiling, gr_prop *stalactite);
// False unless the pair between these two has grown together.
bool gr_fuse_column(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor, const gr_hit *ceiling,
                    gr_prop *column);

// In drip sizes: a floor that is farther down than this neither stunts a stalactite nor joins it.
#define GR_DRIP_REACH 2.2

// ---- Loose stone, and plants, lie on floors

typedef struct gr_floor_rule {
    const gr_kind *kind;
    double steepest; // the upward part of the normal of the steepest floor that holds it
    double tumble;   // how far it may tip from the floor's normal, as a tangent
    double squat;    // the least height, as a share of the model's
} gr_floor_rule;

// As wide as the seed, if it fits.
void gr_lay_on_floor(gr_dresser *dresser, const gr_floor_rule *rule, const gr_seed *seed, const gr_hit *floor);
// Sets a stone into the ground by a share of its height, and roots it there.
void gr_sculpt_bedded_stone(gr_sculpt *sculpt, gr_stone *stone, double height);
