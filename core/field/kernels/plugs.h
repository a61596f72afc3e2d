// The silt that fills a pit.
#pragma once

#include "field/kernels/sampler.h"

// A plug is a cylinder with a bevelled top. It may cut off air that a space was sure of.
GR_INLINE void gr_add_plug(gr_sampler *sampler, gr_window_plug plug) {
    const float bevel = 0.2F * plug.radius;
    for (uint32_t vector = 0; vector < sampler->vectors; vector++) {
        gr_tally *tally = &sampler->tallies[vector];
        const gr_wide_point point = gr_offset_from(gr_places_of(sampler, vector), plug.anchor, sampler->level->step);
        const gr_wf out = gr_wsqrt(point.x * point.x + point.z * point.z) - plug.radius;
        const gr_wf outside =
            gr_wmax(gr_wmax(point.y, -plug.depth - point.y), gr_wmax(out, (out + bevel) * 0.5F + point.y * 0.85F));
        tally->air = gr_wmin(tally->air, outside);
        tally->sure_air &= outside > sampler->level->band;
    }
}
