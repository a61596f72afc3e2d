// What the rock is made of at a place, before ores and edits: its stratum, or a sheet of mineral that cuts across it.
// Colours, `_SURFACE`, queries and yields all take it from here, so they agree.
#pragma once

#include "geology/kernels/fractures.h"
#include "geology/kernels/strata.h"

GR_INLINE gr_wu gr_tint_at(const gr_rock *rock, gr_wu depth) {
    return (gr_wu)gr_gather(rock->column.tints, gr_row_of(depth) * (int)sizeof(gr_tint_row));
}

// Shifts a depth by noise, so that strata finger into each other. The lesser of their affinities limits the shift.
// `streaks` and `grain` are the noises of the rock's `stains` and `grain` at the place.
GR_INLINE gr_wu gr_mixed_depth(const gr_rock *rock, gr_wu depth, const gr_noise_triple *streaks,
                               const gr_noise_triple *grain) {
    const gr_wf rows = (streaks->channel[2] + 0.5F * grain->channel[2]) * rock->mixing_rows;
    const gr_wf own = gr_to_float((gr_wi)(gr_tint_at(rock, depth) >> 24));
    const gr_wf other = gr_to_float((gr_wi)(gr_tint_at(rock, gr_phase_shifted(depth, rows * own)) >> 24));
    return gr_phase_shifted(depth, rows * gr_wmin(own, other));
}

// The share of a wall's colour that a sheet's mineral takes. The rock is that mineral where this passes a half.
GR_INLINE gr_wf gr_sheet_share(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp) {
    return gr_wclamp(gr_vein_at(rock, place, warp) * 1.5F, 0, 1);
}

GR_INLINE gr_wu gr_stratum_at(const gr_rock *rock, gr_wu mixed_depth) {
    return (gr_wu)gr_bed_word(rock, mixed_depth) >> 24;
}

static inline uint8_t gr_bedrock_material(const gr_rock *rock, uint32_t stratum, float sheet_share) {
    return sheet_share > 0.5F ? rock->sheet_material : rock->column.materials[stratum];
}
