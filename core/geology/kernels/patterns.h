// The patterns that the built-in biomes have of their own. Each both shapes a wall and colours it.
#pragma once

#include "geology/kernels/noise.h"
#include "geology/rock.h"

// Sandstone's ribs and the bands in ice, within about 1 either way. They follow the dip, and the warp makes them swell
// and swerve.
GR_INLINE gr_wf gr_ribs_at(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp) {
    const gr_wu even = gr_phase_shifted(gr_phase_at(&rock->ribs, place), warp->channel[1] * 0.4F);
    // A slower wave crowds some and spreads others, and each has its own depth.
    const gr_wu phase = gr_phase_shifted(even, gr_wave(gr_phase_at(&rock->rib_groups, place)) * 0.55F);
    const gr_wf depth = 0.65F + gr_draw(gr_scramble(gr_cell_bits(phase, 0, 0x9E3779B1U)), 0) * (0.35F * GR_DRAW_UNIT);
    return (gr_wave(phase) - 1) * depth + 0.65F;
}

// The ropes in a floor of lava, from -1 in a crease to 1 on a crest. The warp bends them into arcs.
GR_INLINE gr_wf gr_ropes_at(const gr_rock *rock, gr_wide_place place, const gr_noise_triple *warp) {
    const gr_wf across =
        gr_phase_fraction(gr_phase_shifted(gr_level_phase_at(&rock->ropes, place), warp->channel[2] * 1.1F)) * 2 - 1;
    return 1 - 2 * across * across;
}

// Where lava has run down a wall and frozen, from 0 to 1. `streaks` is the noise of the rock's `stains`.
GR_INLINE gr_wf gr_flows_at(const gr_noise_triple *warp, const gr_noise_triple *streaks) {
    return gr_wclamp((warp->channel[0] - 0.1F) * 4, 0, 1) * gr_wclamp(0.55F + streaks->channel[0] * 0.8F, 0, 1);
}

typedef struct gr_facet {
    gr_wf height; // from 0 between crystals to 1 in the middle of one
    gr_wf shade;  // from -1 to 1, and the same all over one face
    gr_wf kind;   // likewise, all over one crystal
} gr_facet;

// Cellular noise in which distance is measured to a polyhedron, so that its slopes are planes. Each is a cube with two
// pairs of corners cut off at random.
GR_INLINE gr_facet gr_facet_at(const gr_rock *rock, gr_wide_place place) {
    const gr_cube cube = gr_cube_at(rock->scallops, place);
    const float jitter = 0.22F * GR_DRAW_UNIT, reach = 0.78F; // any point outside the eight cells is farther than this
    gr_wf nearest = gr_wf_all(reach), shade = {0}, kind = {0};
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const gr_wu hash = gr_corner_hash(&cube, x, y, z);
        const gr_wf a = gr_draw(hash, 0), b = gr_draw(hash, 1), c = gr_draw(hash, 2);
        const gr_wf dx = a * jitter + (cube.fraction[0] - (float)x), dy = b * jitter + (cube.fraction[1] - (float)y),
                    dz = c * jitter + (cube.fraction[2] - (float)z);
        const gr_wf cut = gr_wabs(dx * b + dy * c + dz * a) * (1.1F * GR_DRAW_UNIT);
        const gr_wf upright = gr_wmax(gr_wabs(dx), gr_wabs(dz)), distance = gr_wmax(gr_wmax(upright, gr_wabs(dy)), cut);
        const gr_wf face =
            gr_select(cut == distance, a, gr_select(upright < distance, b, gr_select(gr_wabs(dx) < distance, c, -c)));
        const gr_wi nearer = distance < nearest;
        shade = gr_select(nearer, face, shade);
        kind = gr_select(nearer, gr_draw(hash, 3), kind);
        nearest = gr_wmin(nearest, distance);
    }
    return (gr_facet){1 - nearest * (1 / reach), shade * GR_DRAW_UNIT, kind * GR_DRAW_UNIT};
}
