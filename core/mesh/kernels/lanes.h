// What the mesh kernels share.
#pragma once

#include "base/wide.h"
#include "field/volume.h"

// The float at one offset from each lane's pointer.
GR_INLINE gr_wf gr_gather(const float *const lanes[GR_LANES], ptrdiff_t offset) {
#if GR_LANES == 8
    return (gr_wf){lanes[0][offset], lanes[1][offset], lanes[2][offset], lanes[3][offset],
                   lanes[4][offset], lanes[5][offset], lanes[6][offset], lanes[7][offset]};
#else
    return (gr_wf){lanes[0][offset], lanes[1][offset], lanes[2][offset], lanes[3][offset]};
#endif
}

GR_INLINE gr_wi gr_wide_snap(gr_wf share) {
    return gr_truncate(gr_wclamp(share * (float)GR_SUBCELLS + 0.5F, 1, GR_SUBCELLS - 1));
}

GR_INLINE void gr_wide_normalize(gr_wf vector[3]) {
    const gr_wf scale = 1 / gr_wsqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (int axis = 0; axis < 3; axis++)
        vector[axis] *= scale;
}
