// Drifts of the rough, rusty cinders that a flow carries on its back.
#include "dressing/kinds/lava/lava.h"

enum {
    CINDERS = 12
};

static void sculpt_clinker(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < CINDERS; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, CINDERS, 0.7);
        const uint64_t key = gr_sculpt_key(sculpt);
        const double size = gr_random_between(key, 0, 0.14, 0.26) * (1.15 - 0.7 * gr_length(foot));
        const gr_vec3 colour = gr_mix(gr_scale(gr_cold_lava, 1.5), (gr_vec3){0.2, 0.065, 0.035}, gr_random(key, 1));
        gr_tube tube = {sculpt, 5, gr_normalize(gr_raised(gr_scale(gr_random_in_disc(~key), 0.5), 1)), .lumps = 0.5};
        gr_tube_ring(&tube, gr_raised(foot, -0.2), 0, gr_cold_lava);
        gr_tube_ring(&tube, gr_raised(foot, 0.2 * size), size, gr_scale(colour, 0.6));
        gr_tube_ring(&tube, gr_raised(foot, size), 0.7 * size, colour);
        gr_tube_ring(&tube, gr_raised(foot, 1.2 * size), 0, gr_scale(colour, 0.7));
    }
    gr_root_patch(sculpt, 0.15, 0.6, 0.2);
}

static const gr_habit habit = {
    .count = 12, .spread = 2.6, .room = 0.5, .max_angle = 40, .cover = 0.55, .least = 0.5, .most = 1.1, .align = 1};

const gr_kind gr_clinker_kind = {
    .name = "clinker",
    .salt = 39,
    .amount = gr_amount_in_lava,
    .substance = GR_OF_GLAZE,
    .variants = 2,
    .sculpt = sculpt_clinker,
    .habit = &habit,
    .facing = 1,
};
