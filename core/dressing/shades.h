// Stones that match the strata. A model is made in each of a few shades, and a prop takes the nearest to its rock's.
#pragma once

#include "dressing/dressing.h"

// Fills in the set's shades: the mean colours of the materials that are thickest in its column.
void gr_choose_shades(gr_prop_set *set);
// The index of the shade that is most like the bedrock at a point.
uint32_t gr_shade_at(const gr_prop_set *set, gr_vec3 point);
