// Noises at a vector of places. Each lane is a pure function of its own place.
#pragma once

#include "base/wide_interpolation.h"
#include "base/wide_place.h"
#include "geology/phase.h"

GR_INLINE uint32_t gr_phase_of(const gr_phase *phase, gr_place place) {
    return place.x * phase->x + place.y * phase->y + place.z * phase->z + phase->offset;
}

GR_INLINE gr_wu gr_phase_at(const gr_phase *phase, gr_wide_place place) {
    if (place.in_brick)
        return ((gr_wu)gr_wi_load(phase->in_layer + place.at) << ((gr_wu){0} + place.lod)) +
               gr_phase_of(phase, place.first);
    return place.x * phase->x + place.y * phase->y + place.z * phase->z + phase->offset;
}

// As gr_phase_at but cheaper, for a phase that does not change with height.
GR_INLINE gr_wu gr_level_phase_at(const gr_phase *phase, gr_wide_place place) {
    place.first.y = 0; // so that the compiler can see that all layers share it
    return place.in_brick ? gr_phase_at(phase, place) : place.x * phase->x + place.z * phase->z + phase->offset;
}

GR_INLINE gr_wu gr_phase_shifted(gr_wu phase, gr_wf cells) {
    return phase + (gr_wu)gr_truncate(cells * (1 << GR_PHASE_BITS));
}

GR_INLINE gr_wf gr_phase_fraction(gr_wu phase) {
    return gr_to_float((gr_wi)(phase & ((1U << GR_PHASE_BITS) - 1))) * (1.0F / (1 << GR_PHASE_BITS));
}

// The index of the phase's cell plus `ahead`, multiplied to start a hash. Each axis has its own odd `multiplier`.
GR_INLINE gr_wu gr_cell_bits(gr_wu phase, uint32_t ahead, uint32_t multiplier) {
    return ((phase + (ahead << GR_PHASE_BITS)) >> GR_PHASE_BITS) * multiplier;
}

GR_INLINE gr_wu gr_scramble(gr_wu bits) {
    return (bits ^ bits >> 15) * 0x2C1B3C6DU;
}

// One of three random numbers from a hash, from -2^31 to 2^31. Callers fold GR_DRAW_UNIT into their own constants.
#define GR_DRAW_UNIT 0x1p-31F
GR_INLINE gr_wf gr_draw(gr_wu scrambled, int which) {
    return gr_to_float((gr_wi)(scrambled << (7 * which)));
}

// The noise cell that holds a point: the hash inputs of its two sides on each axis, and where the point is in it.
typedef struct gr_cube {
    gr_wu bits[3][2];
    gr_wf fraction[3];
} gr_cube;

GR_INLINE gr_cube gr_cube_of(const gr_wu phases[3]) {
    static const uint32_t multipliers[3] = {0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU};
    gr_cube cube;
    for (int axis = 0; axis < 3; axis++) {
        const gr_wu phase = phases[axis];
        cube.bits[axis][0] = gr_cell_bits(phase, 0, multipliers[axis]);
        cube.bits[axis][1] = gr_cell_bits(phase, 1, multipliers[axis]);
        cube.fraction[axis] = gr_phase_fraction(phase);
    }
    return cube;
}

GR_INLINE gr_cube gr_cube_at(const gr_phase phases[3], gr_wide_place place) {
    return gr_cube_of(
        (gr_wu[]){gr_phase_at(&phases[0], place), gr_phase_at(&phases[1], place), gr_phase_at(&phases[2], place)});
}

GR_INLINE gr_wu gr_corner_hash(const gr_cube *cube, int x, int y, int z) {
    return gr_scramble(cube->bits[0][x] + (cube->bits[1][y] ^ cube->bits[2][z]));
}

// Three unrelated smooth noises from -1 to 1, for the price of little more than one.
typedef struct gr_noise_triple {
    gr_wf channel[3];
} gr_noise_triple;

GR_INLINE gr_noise_triple gr_value_noise(const gr_phase phases[3], gr_wide_place place) {
    const gr_cube cube = gr_cube_at(phases, place);
    const gr_wf along_x = gr_smoothstep(cube.fraction[0]), along_y = gr_smoothstep(cube.fraction[1]);
    gr_noise_triple faces[2], noise;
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

// Perlin's gradient noise, within about 1 either way.
GR_INLINE gr_wf gr_gradient_noise(const gr_phase phases[3], gr_wide_place place) {
    const gr_cube cube = gr_cube_at(phases, place);
    gr_wf values[8];
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const gr_wu hash = gr_corner_hash(&cube, x, y, z);
        values[corner] = gr_draw(hash, 0) * (cube.fraction[0] - (float)x) +
                         gr_draw(hash, 1) * (cube.fraction[1] - (float)y) +
                         gr_draw(hash, 2) * (cube.fraction[2] - (float)z);
    }
    for (int axis = 2; axis >= 0; axis--)
        for (int at = 0; at < 1 << axis; at++)
            values[at] = gr_wlerp(values[at], values[at + (1 << axis)], gr_smoothstep(cube.fraction[axis]));
    return values[0] * (1.6F * GR_DRAW_UNIT);
}

// Cellular noise: positive in the dishes and negative on the ridges between them, within about a half either way.
GR_INLINE gr_wf gr_cellular_noise(const gr_phase phases[3], gr_wide_place place) {
    const gr_cube cube = gr_cube_at(phases, place);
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

// The curl of the three value noises, by differences over so many steps (Bridson and others, 2007). It has no sources
// or sinks, so a pattern that it carries along is swirled and not bunched.
GR_INLINE gr_wide_point gr_curl_noise(const gr_phase phases[3], gr_wide_place place, const gr_noise_triple *here,
                                      int32_t steps) {
    gr_wf slopes[3][3];
    for (int axis = 0; axis < 3; axis++) {
        const gr_noise_triple there = gr_value_noise(phases, gr_place_moved(place, axis, steps));
        for (int channel = 0; channel < 3; channel++)
            slopes[channel][axis] = there.channel[channel] - here->channel[channel];
    }
    return (gr_wide_point){slopes[2][1] - slopes[1][2], slopes[0][2] - slopes[2][0], slopes[1][0] - slopes[0][1]};
}

// A smooth wave from -1 to 1, once a cell.
GR_INLINE gr_wf gr_wave(gr_wu phase) {
    return gr_smoothstep(gr_wabs(gr_phase_fraction(phase) * 2 - 1)) * 2 - 1;
}
