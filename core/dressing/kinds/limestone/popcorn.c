// Knobs of calcite that splashes and seepage leave at the foot of a wall.
#include "dressing/kinds/kinds.h"

enum {
    KNOBS = 11
};

static const double root_depth = 0.45, radius = 0.38;

static void sculpt_popcorn(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < KNOBS; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, KNOBS, radius);
        const uint64_t key = gr_sculpt_key(sculpt);
        const double size = gr_random_between(key, 0, 0.09, 0.15) * (1.2 - gr_length(foot));
        const gr_vec3 colour = gr_calcite_colour(sculpt, key, 0, 0.35);
        gr_tube tube = {sculpt, 6, .axis = {0, 1, 0}, .lumps = 0.1};
        gr_tube_ring(&tube, gr_raised(foot, -root_depth), 0, gr_scale(colour, 0.2));
        gr_tube_ring(&tube, gr_raised(foot, 0.7 * size), 1.1 * size, gr_scale(colour, 0.6));
        gr_tube_ring(&tube, gr_raised(foot, 1.6 * size), 0.85 * size, colour);
        gr_tube_ring(&tube, gr_raised(foot, 2 * size), 0, colour);
    }
    gr_root_patch(sculpt, root_depth, radius, 0.25);
}

static const gr_habit habit = {
    .count = 13, .spread = 1.8, .room = 0.35, .min_angle = 34, .max_angle = 85, .least = 0.5, .most = 0.9, .align = 1};

const gr_kind gr_popcorn_kind = {
    .name = "popcorn",
    .salt = 26,
    .amount = gr_amount_of_formations,
    .substance = GR_OF_CALCITE,
    .variants = 1,
    .sculpt = sculpt_popcorn,
    .habit = &habit,
    .facing = 1,
};
