// Interpolation for kernels.
#pragma once

#include "base/wide.h"

GR_INLINE gr_wf gr_smoothstep(gr_wf share) {
    return share * share * (3 - 2 * share);
}

// Each word holds two signed numbers of `bits` bits, from its low end. Interpolates from the first to the second.
GR_INLINE gr_wf gr_between_pair(gr_wi words, int bits, gr_wf share) {
    const gr_wi first = (gr_wi)((gr_wu)words << (32 - bits)) >> (32 - bits);
    const gr_wi second = (gr_wi)((gr_wu)words << (32 - 2 * bits)) >> (32 - bits);
    return gr_wlerp(gr_to_float(first), gr_to_float(second), share);
}
