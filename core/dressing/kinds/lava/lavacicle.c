// Shark's teeth: where the roof melted and dripped. A few are still hot at the tip.
#include "dressing/kinds/lava/lava.h"

enum {
    TEETH = 12
};

static const double root_depth = 0.35, radius = 0.6;

static void sculpt_lavacicle(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, gr_lava_glow, (gr_vec3){0}, 0);
    for (uint32_t at = 0; at < TEETH; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, TEETH, radius);
        const double length = gr_sculpt_between(sculpt, 0.35, 0.9) * (1 - 0.8 * gr_length(foot));
        // The draught down the tube has bent them all one way.
        const gr_vec3 tip = gr_add(foot, (gr_vec3){0.12 * length, length, 0});
        gr_tube tube = {sculpt, 4, .axis = {0, 1, 0}, .lumps = 0.2};
        sculpt->is_glowing = false;
        gr_tube_ring(&tube, gr_raised(foot, -root_depth), 0.28, gr_cold_lava);
        gr_tube_ring(&tube, gr_raised(foot, 0.25 * length), 0.085, gr_scale(gr_cold_lava, 2));
        gr_tube_ring(&tube, gr_mix(foot, tip, 0.82), 0.03, gr_mix(gr_cold_lava, gr_hot_lava, at % 5 ? 0.3 : 1));
        sculpt->is_glowing = at % 5 == 0;
        gr_tube_ring(&tube, tip, 0, at % 5 ? gr_hot_lava : gr_molten_lava);
    }
    gr_root_patch(sculpt, root_depth, radius, 0.6);
}

static const gr_habit habit = {.count = 30,
                               .spread = 3.6,
                               .room = 0.45,
                               .min_angle = 135,
                               .max_angle = 180,
                               .cover = 0.7,
                               .least = 0.6,
                               .most = 2,
                               .stretch = 0.3};

const gr_kind gr_lavacicle_kind = {
    .name = "lavacicle",
    .salt = 36,
    .amount = gr_amount_in_lava,
    .substance = GR_OF_GLAZE,
    .variants = 2,
    .sculpt = sculpt_lavacicle,
    .habit = &habit,
    .facing = -1,
    .is_overhead = true,
};
