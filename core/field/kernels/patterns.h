// The rock's patterns at a vector of spots. Each lane is a pure function of its own spot.
#pragma once

#include "base/wide.h"
#include "field/rock.h"

typedef struct gr_wide_spot {
    gr_wu x, y, z;
} gr_wide_spot;

typedef struct gr_wide_point {
    gr_wf x, y, z;
} gr_wide_point;

GR_INLINE gr_wide_spot gr_batch_spots(const gr_batch *batch, int at) {
    return (gr_wide_spot){(gr_wu)gr_wi_load(batch->x + at), (gr_wu)gr_wi_load(batch->y + at),
                          (gr_wu)gr_wi_load(batch->z + at)};
}

// From an anchor that is near, in units of 1 / `scale` steps.
GR_INLINE gr_wide_point gr_offset_from(gr_wide_spot spot, gr_spot anchor, float scale) {
    return (gr_wide_point){gr_to_float((gr_wi)(spot.x - anchor.x)) * scale,
                           gr_to_float((gr_wi)(spot.y - anchor.y)) * scale,
                           gr_to_float((gr_wi)(spot.z - anchor.z)) * scale};
}

GR_INLINE gr_wu gr_phase_at(const gr_phase *phase, gr_wide_spot spot) {
    return spot.x * phase->x + spot.y * phase->y + spot.z * phase->z + phase->offset;
}

GR_INLINE gr_wu gr_phase_shifted(gr_wu phase, gr_wf cells) {
    return phase + (gr_wu)gr_truncate(cells * (1 << GR_PHASE_BITS));
}

GR_INLINE gr_wf gr_phase_fraction(gr_wu phase) {
    return gr_to_float((gr_wi)(phase & ((1U << GR_PHASE_BITS) - 1))) * (1.0F / (1 << GR_PHASE_BITS));
}

// The cell `ahead` of the phase's own, spread over a word. Each axis of a pattern has its own odd `multiplier`.
GR_INLINE gr_wu gr_cell_bits(gr_wu phase, uint32_t ahead, uint32_t multiplier) {
    return ((phase + (ahead << GR_PHASE_BITS)) >> GR_PHASE_BITS) * multiplier;
}

GR_INLINE gr_wu gr_scramble(gr_wu bits) {
    return (bits ^ bits >> 15) * 0x2C1B3C6DU;
}

// One of three draws from a scrambled word, from -2^31 to 2^31. Callers fold GR_DRAW_UNIT into their own constants.
#define GR_DRAW_UNIT 0x1p-31F
GR_INLINE gr_wf gr_draw(gr_wu scrambled, int which) {
    return gr_to_float((gr_wi)(scrambled << (7 * which)));
}

GR_INLINE gr_wf gr_smoothstep(gr_wf share) {
    return share * share * (3 - 2 * share);
}

// The eight cells round a point.
typedef struct gr_cube {
    gr_wu bits[3][2];
    gr_wf fraction[3];
} gr_cube;

GR_INLINE gr_cube gr_cube_at(const gr_phase phases[3], gr_wide_spot spot) {
    static const uint32_t multipliers[3] = {0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU};
    gr_cube cube;
    for (int axis = 0; axis < 3; axis++) {
        const gr_wu phase = gr_phase_at(&phases[axis], spot);
        cube.bits[axis][0] = gr_cell_bits(phase, 0, multipliers[axis]);
        cube.bits[axis][1] = gr_cell_bits(phase, 1, multipliers[axis]);
        cube.fraction[axis] = gr_phase_fraction(phase);
    }
    return cube;
}

GR_INLINE gr_wu gr_corner_hash(const gr_cube *cube, int x, int y, int z) {
    return gr_scramble(cube->bits[0][x] + (cube->bits[1][y] ^ cube->bits[2][z]));
}

// Three unrelated smooth noises from -1 to 1, for the price of little more than one.
typedef struct gr_swell {
    gr_wf channel[3];
} gr_swell;

GR_INLINE gr_swell gr_value_noise(const gr_phase phases[3], gr_wide_spot spot) {
    const gr_cube cube = gr_cube_at(phases, spot);
    const gr_wf along_x = gr_smoothstep(cube.fraction[0]), along_y = gr_smoothstep(cube.fraction[1]);
    gr_swell faces[2], noise;
#pragma GCC unroll 2
    for (int z = 0; z < 2; z++) {
        const gr_wu corners[4] = {gr_corner_hash(&cube, 0, 0, z), gr_corner_hash(&cube, 1, 0, z),
                                  gr_corner_hash(&cube, 0, 1, z), gr_corner_hash(&cube, 1, 1, z)};
#pragma GCC unroll 3
        for (int at = 0; at < 3; at++)
            faces[z].channel[at] =
                gr_wlerp(gr_wlerp(gr_draw(corners[0], at), gr_draw(corners[1], at), along_x),
                         gr_wlerp(gr_draw(corners[2], at), gr_draw(corners[3], at), along_x), along_y);
    }
    const gr_wf along_z = gr_smoothstep(cube.fraction[2]);
    for (int at = 0; at < 3; at++)
        noise.channel[at] = gr_wlerp(faces[0].channel[at], faces[1].channel[at], along_z) * GR_DRAW_UNIT;
    return noise;
}

// Cellular noise: positive in the dishes and negative on the ridges between them, within about a half either way.
GR_INLINE gr_wf gr_scallops(const gr_rock *rock, gr_wide_spot spot) {
    const gr_cube cube = gr_cube_at(rock->scallops, spot);
    const float jitter = 0.33F * GR_DRAW_UNIT, ridge = 0.62F; // any point outside the eight cells is farther than this
    gr_wf nearest = gr_wf_all(ridge);
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const gr_wu hash = gr_corner_hash(&cube, x, y, z);
        const gr_wf dx = gr_draw(hash, 0) * jitter + (cube.fraction[0] - (float)x);
        const gr_wf dy = gr_draw(hash, 1) * jitter + (cube.fraction[1] - (float)y);
        const gr_wf dz = gr_draw(hash, 2) * jitter + (cube.fraction[2] - (float)z);
        nearest = gr_wmin(nearest, dx * dx + dy * dy + dz * dz);
    }
    return 0.5F - nearest * (1 / ridge);
}

typedef struct gr_bedding {
    gr_wu hash;    // of the bed that the spot is in
    gr_wf ledge;   // from -1 for a hard bed, which stands out, to 1
    gr_wf parting; // 1 where two beds meet, falling to 0 inside them
} gr_bedding;

// Each cell of the phase holds one parting at a random place, so beds differ in thickness.
GR_INLINE gr_bedding gr_bedding_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    const gr_wu phase = gr_phase_shifted(gr_phase_at(&rock->beds, spot), swell->channel[1] * 0.16F);
    const gr_wu below = gr_scramble(gr_cell_bits(phase, 0, 0x9E3779B1U) ^ rock->key);
    const gr_wu above = gr_scramble(gr_cell_bits(phase, 1, 0x9E3779B1U) ^ rock->key);
    const float play = (1 - rock->parting_width) / 2 * GR_DRAW_UNIT;
    const gr_wf across = (gr_phase_fraction(phase) - 0.5F - gr_draw(below, 1) * play) * (2 / rock->parting_width);
    const gr_wf side = gr_wclamp(across, -1, 1);
    // Hard and soft beds tend to take turns.
    const gr_wf turn = (gr_wf)((gr_wu)gr_wf_all(0.5F) | phase << (31 - GR_PHASE_BITS) >> 31 << 31);
    const gr_wf lower = gr_draw(below, 0) * (0.5F * GR_DRAW_UNIT) + turn,
                upper = gr_draw(above, 0) * (0.5F * GR_DRAW_UNIT) - turn;
    return (gr_bedding){(gr_wu)gr_select(across > 0, (gr_wf)above, (gr_wf)below),
                        gr_wlerp(lower, upper, side * 0.5F + 0.5F), 1 - gr_wabs(side)};
}

// How far each block of a bed has broken back, from -1 to 1. It fades to 0 at the block's edges, and so is continuous.
GR_INLINE gr_wf gr_blocks(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell, const gr_bedding *bed) {
    const gr_wu first =
        gr_phase_shifted(gr_phase_at(&rock->joints[0], spot), swell->channel[2] * 0.3F) + (bed->hash >> 8);
    const gr_wu row = gr_scramble(gr_cell_bits(first, 0, 0x85EBCA77U) ^ bed->hash);
    const gr_wu second = gr_phase_shifted(gr_phase_at(&rock->joints[1], spot), swell->channel[0] * 0.3F) + (row >> 8);
    const gr_wu block = gr_scramble(gr_cell_bits(second, 0, 0xC2B2AE3DU) ^ row);
    const gr_wf inside_first = (0.5F - gr_wabs(gr_phase_fraction(first) - 0.5F)) * 1.4F;
    const gr_wf inside_second = 0.5F - gr_wabs(gr_phase_fraction(second) - 0.5F);
    const gr_wf inside = gr_wmin(gr_wmin(inside_first, inside_second) * (2.6F / rock->parting_width), 1 - bed->parting);
    return gr_draw(block, 0) * GR_DRAW_UNIT * inside;
}

// Shares of a space's relief, before its style weighs them.
typedef struct gr_fine_detail {
    gr_wf scallops, ledges, blocks;
} gr_fine_detail;

GR_INLINE gr_fine_detail gr_fine_detail_at(const gr_rock *rock, gr_wide_spot spot, const gr_swell *swell) {
    const gr_bedding bed = gr_bedding_at(rock, spot, swell);
    // Here the water has had its way with the rock, and there the beds have.
    const gr_wf dissolved = swell->channel[2] * 0.55F;
    return (gr_fine_detail){gr_scallops(rock, spot) * rock->scallop_share * (1 + dissolved),
                            bed.ledge * rock->ledge_share * (1 - dissolved),
                            gr_blocks(rock, spot, swell, &bed) * rock->block_share};
}
