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

// Metres to the strata that cannot be dug, negative inside them. Only if the column has any.
GR_INLINE gr_wf gr_undiggable_strata_distance(const gr_rock *rock, gr_wu mixed_depth) {
    const gr_wi rows = gr_gather(rock->column.to_undiggable, gr_row_of(mixed_depth) * (int)sizeof(int16_t));
    return gr_between_pair(rows, 16, gr_phase_fraction(mixed_depth)) * rock->row_metres;
}

// The share of a wall's colour that a sheet's mineral takes. The rock is that mineral where this passes a half. Sheets
// stop at a stratum that cannot be dug, or they would be ways through it.
GR_INLINE gr_wf gr_sheet_share(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp,
                               gr_wu mixed_depth) {
    const gr_wf share = gr_wclamp(gr_vein_at(rock, place, warp) * 1.5F, 0, 1);
    return rock->column.has_undiggable
               ? gr_select(gr_undiggable_strata_distance(rock, mixed_depth) > 0, share, (gr_wf){0})
               : share;
}

// About how many metres it is to where that share is a half; negative inside the sheet.
GR_INLINE gr_wf gr_sheet_distance(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp) {
    const gr_wf edge = 1 - (1.0F / 3) / gr_wmax(gr_vein_strength(rock, warp), gr_wf_all(0.001F));
    return (gr_off_planes(&rock->veins, place, gr_vein_bend(warp)) - edge) * rock->vein_half_width;
}

GR_INLINE gr_wu gr_stratum_at(const gr_rock *rock, gr_wu mixed_depth) {
    return (gr_wu)gr_bed_word(rock, mixed_depth) >> 24;
}

static inline uint8_t gr_bedrock_material(const gr_rock *rock, uint32_t stratum, float sheet_share) {
    return sheet_share > 0.5F ? rock->sheet_material : rock->column.materials[stratum];
}
