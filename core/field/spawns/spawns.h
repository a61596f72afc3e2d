// The spawns that the plan alone cannot place, because they depend on the rock as it turns out.
#pragma once

#include "field/internal.h"

// Sets the field's `ledges`: for each POI that needs a spawn and has no pad in its middle, a small chamber that has
// one. Sets its `spawns` too. The field's levels must not have the ledges yet.
grotto_status gr_cut_ledges(gr_field *field, const gr_job *job);

// Moves or removes the spawns that the spec's shapes bury or undercut. The field must be ready to be sampled.
grotto_status gr_move_spawns(gr_field *field, const gr_job *job);
