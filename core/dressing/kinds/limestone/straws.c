// Soda straws: tubes as thin as the drops that build them, in patches on a level roof.
#include "dressing/kinds/kinds.h"

enum {
    STRAWS = 16
};

static const double root_depth = 0.45, radius = 0.55;

static void sculpt_straws(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < STRAWS; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, STRAWS, radius);
        const uint64_t key = gr_sculpt_key(sculpt);
        const gr_vec3 colour = gr_scale(gr_calcite_colour(sculpt, key, 0, 0), 1.35);
        gr_tube tube = {sculpt, 3, .axis = {0, 1, 0}};
        gr_tube_ring(&tube, gr_raised(foot, -root_depth), 0.016, gr_scale(colour, 0.7));
        gr_tube_ring(&tube, gr_raised(foot, gr_random_size(key, 0, 0.3, 1)), 0.011, colour);
        gr_sculpt_triangle(sculpt, tube.first, tube.first + 2, tube.first + 1);
    }
    gr_root_patch(sculpt, root_depth, radius, 0.9);
}

static const gr_habit habit = {.count = 7,
                               .spread = 2,
                               .room = 0.3,
                               .min_angle = 150,
                               .max_angle = 180,
                               .least = 0.7,
                               .most = 1.5,
                               .stretch = 0.25};

const gr_kind gr_straws_kind = {
    .name = "straws",
    .salt = 24,
    .amount = gr_amount_of_formations,
    .substance = GR_OF_CALCITE,
    .variants = 2,
    .sculpt = sculpt_straws,
    .habit = &habit,
    .facing = -1,
    .is_overhead = true,
};
