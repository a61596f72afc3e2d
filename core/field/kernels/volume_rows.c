#include "base/wide.h"
#include "field/kernels/kernels.h"

void GR_KERNEL(gr_fill_with_rock)(float *samples) {
#pragma GCC unroll 8
    for (int at = 0; at < GR_BRICK * GR_SIDE * GR_SIDE; at += GR_LANES)
        gr_wf_store(samples + at, gr_wf_all(-GR_BAND));
}

void GR_KERNEL(gr_sign_rows)(const float *samples, uint64_t *rows) {
    for (int row = 0; row < GR_SIDE * GR_SIDE; row++, samples += GR_SIDE) {
        uint64_t air = 0;
#pragma GCC unroll 9
        for (int x = 0; x < GR_SIDE; x += GR_LANES)
            air |= (uint64_t)gr_mask_bits(gr_wf_load(samples + x) > 0) << x;
        rows[row] = air & ((UINT64_C(1) << GR_SIDE) - 1);
    }
}
