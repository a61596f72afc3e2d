// The colours of lava as it cools.
#pragma once

#include "dressing/kinds/kinds.h"

static const gr_vec3 gr_lava_glow = {1, 0.2, 0.015};
static const gr_vec3 gr_molten_lava = {0.9, 0.5, 0.1}, gr_hot_lava = {0.3, 0.035, 0.012},
                     gr_cold_lava = {0.05, 0.045, 0.05};
