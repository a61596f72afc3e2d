// The rock's structure at a vector of spots: beds, blocks, fissures and veins, and the wall detail that they add up to.
#pragma once

#include "field/kernels/lookups.h"

// In rows of the column, below the datum.
GR_INLINE gr_wu gr_depth_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    const gr_wf lift =
        gr_wave(gr_level_phase_at(&rock->folds, spot)) * rock->fold_rows + swell->channel[1] * rock->wobble_rows;
    return gr_phase_shifted(gr_phase_at(&rock->depth, spot), lift);
}

GR_INLINE gr_wi gr_row_of(gr_wu depth) {
    return (gr_wi)(depth >> GR_PHASE_BITS & (GR_COLUMN_ROWS - 1));
}

// The second half of a gr_bed_row: `inside`, `number` and `stratum`.
GR_INLINE gr_wi gr_bed_word(const gr_rock *rock, gr_wu depth) {
    return gr_gather(rock->column.beds->inside, gr_row_of(depth) * (int)sizeof(gr_bed_row));
}

typedef struct gr_bed {
    gr_wu depth;
    gr_word_pairs words; // its gr_bed_row
} gr_bed;

GR_INLINE gr_bed gr_bed_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    const gr_wu depth = gr_depth_at(rock, spot, swell);
    gr_offsets rows;
    gr_set_offsets(&rows, gr_row_of(depth) * (int)sizeof(gr_bed_row));
    return (gr_bed){depth, gr_gather_pairs(rock->column.beds, &rows)};
}

typedef struct gr_noise_block {
    gr_wu hash;
    gr_wf along[2]; // from its middle, up to a half either way
    gr_wf inside;   // 0 at its edges, rising to 1
} gr_noise_block;

// Each bed is cut into rows, and each row into blocks, out of step with its neighbours. `word` is as from gr_bed_word.
GR_INLINE gr_noise_block gr_block_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell, gr_wu depth,
                                     gr_wi word) {
    const gr_wu bed = gr_scramble(((gr_wu)word & 0xFFFF0000U) ^ rock->key);
    const gr_wu first =
        gr_phase_shifted(gr_level_phase_at(&rock->joints[0], spot), swell->channel[2] * 0.3F) + (bed >> 8);
    const gr_wu row = gr_scramble(gr_cell_bits(first, 0, 0x85EBCA77U) ^ bed);
    const gr_wu second =
        gr_phase_shifted(gr_level_phase_at(&rock->joints[1], spot), swell->channel[0] * 0.3F) + (row >> 8);
    gr_noise_block block = {gr_scramble(gr_cell_bits(second, 0, 0xC2B2AE3DU) ^ row),
                            {gr_phase_fraction(first) - 0.5F, gr_phase_fraction(second) - 0.5F},
                            gr_between_pair(word, 8, gr_phase_fraction(depth)) * (1.0F / GR_COLUMN_UNIT)};
    const gr_wf from_joint = 0.5F - gr_wmax(gr_wabs(block.along[0]), gr_wabs(block.along[1]));
    block.inside = gr_wmin(block.inside, from_joint * rock->per_joint_width);
    return block;
}

// How far a block has broken back, to a face with a slant of its own. It fades at the edges, and so is continuous.
GR_INLINE gr_wf gr_block_recess(const gr_noise_block *block) {
    const gr_wf slant = gr_draw(block->hash, 1) * block->along[0] + gr_draw(block->hash, 2) * block->along[1];
    return (gr_draw(block->hash, 0) + 1.3F * slant) * GR_DRAW_UNIT * block->inside;
}

// `strength` on the nearest plane, falling to 0 beside it. `bend` is in half widths.
GR_INLINE gr_wf gr_on_planes(const gr_planes *planes, gr_wide_spot spot, gr_wf bend, gr_wf strength) {
    const gr_wu phase = gr_phase_shifted(gr_phase_at(&planes->phase, spot), bend * planes->half_width);
    const gr_wf place =
        gr_draw(gr_scramble(gr_cell_bits(phase, 0, 0x9E3779B1U)), 0) * ((0.5F - planes->half_width) * GR_DRAW_UNIT);
    return gr_wmax(1 - gr_wabs(gr_phase_fraction(phase) - 0.5F - place) * planes->per_half_width, (gr_wf){0}) *
           strength;
}

GR_INLINE gr_wf gr_vein_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    return gr_on_planes(&rock->veins, spot, swell->channel[2] * 1.5F,
                        gr_wclamp((swell->channel[0] + rock->vein_bias) * 4, 0, 1));
}

// Each set opens where the other closes.
GR_INLINE gr_wf gr_fissures_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    const gr_wf turn = swell->channel[1] * 3.5F + 0.4F;
    return gr_on_planes(&rock->fissures[0], spot, swell->channel[0] * 0.6F, gr_wclamp(turn, 0, 1)) *
               rock->fissures[0].share +
           gr_on_planes(&rock->fissures[1], spot, swell->channel[2] * 0.6F, gr_wclamp(-turn, 0, 1)) *
               rock->fissures[1].share;
}

// The share of their greatest height that a floor's banks of sediment have here: flat-topped, with cut sides.
GR_INLINE gr_wf gr_banks(const gr_swell *swell) {
    const gr_wf level = swell->channel[1] + 0.4F * swell->channel[2];
    return gr_wclamp(level * 3, 0, 1) * 0.45F + gr_wclamp(level * 0.5F + 0.4F, 0, 1) * 0.55F;
}

// Shares of a space's relief, before its style weighs all but `common`.
typedef struct gr_fine_detail {
    gr_wf scallops, ledges, blocks, common;
    gr_wf steps; // added under a roof, it cancels the space's own change with height within each bed
} gr_fine_detail;

// `cellular` is the noise of the scallops.
GR_INLINE gr_fine_detail gr_layered_detail(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell,
                                           const gr_bed *bed, gr_wf cellular) {
    const gr_noise_block block = gr_block_at(rock, spot, swell, bed->depth, bed->words.second);
    // Here the water has had its way with the rock, and there the beds have.
    const gr_wf dissolved = swell->channel[2] * 0.45F, share = gr_phase_fraction(bed->depth);
    return (gr_fine_detail){
        .scallops = cellular * rock->scallop_share * (1 + dissolved),
        .ledges = gr_between_pair(bed->words.first, 8, share) * rock->ledge_share * (1 - dissolved),
        .blocks = gr_block_recess(&block) * rock->block_share,
        .common = gr_fissures_at(rock, spot, swell) + gr_vein_at(rock, spot, swell) * rock->veins.share,
        .steps = gr_between_pair(bed->words.first >> 16, 8, share) * rock->step_share,
    };
}

static inline gr_fine_detail gr_swirled_detail(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    gr_wide_spot carried = spot;
    if (rock->curl > 0) {
        const gr_wide_point flow = gr_curl_noise(rock->swell, spot, swell, rock->curl_steps);
        carried = gr_loose_spots(spot.x + (gr_wu)gr_truncate(flow.x * rock->curl),
                                 spot.y + (gr_wu)gr_truncate(flow.y * rock->curl),
                                 spot.z + (gr_wu)gr_truncate(flow.z * rock->curl));
    }
    const gr_bed bed = gr_bed_at(rock, spot, swell);
    gr_fine_detail detail = gr_layered_detail(rock, spot, swell, &bed, gr_cellular_noise(rock->scallops, carried));
    if (rock->lump_share > 0)
        detail.common +=
            (gr_gradient_noise(rock->lumps[0], carried) + 0.45F * gr_gradient_noise(rock->lumps[1], carried)) *
            rock->lump_share;
    return detail;
}

// Smoothing is one step of Laplace's diffusion, towards the mean of the six neighbouring samples. It is the field that
// diffuses and not the mesh, so chunks cannot crack apart and floors do not move.
static inline gr_fine_detail gr_extra_detail(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    const gr_fine_detail own = gr_swirled_detail(rock, spot, swell);
    const float weight = rock->smoothing / 7;
    gr_fine_detail sum = own;
    for (int side = 0; side < 6 && weight > 0; side++) {
        const gr_wide_spot beside = gr_spot_moved(spot, side / 2, side % 2 ? GR_SUBCELLS : -GR_SUBCELLS);
        const gr_swell its_swell = gr_value_noise(rock->swell, beside);
        const gr_fine_detail other = gr_swirled_detail(rock, beside, &its_swell);
        sum.scallops += (other.scallops - own.scallops) * weight;
        sum.ledges += (other.ledges - own.ledges) * weight;
        sum.blocks += (other.blocks - own.blocks) * weight;
        sum.common += (other.common - own.common) * weight;
        sum.steps += (other.steps - own.steps) * weight;
    }
    return sum;
}
