// Clubs of ice, jointed like bamboo: thin and white where the air was coldest, and swollen and clear where it was mild.
#include "dressing/kinds/ice/ice.h"

static const double root_depth = 0.3;

static void add_club(gr_sculpt *sculpt, gr_vec3 foot, double height, uint32_t joints) {
    const double radius = 0.04 + 0.065 * height;
    gr_tube tube = {sculpt, joints > 1 ? 7 : 5, .axis = {0, 1, 0}, .lumps = 0.05};
    gr_tube_ring(&tube, gr_raised(foot, -root_depth), 3.4 * radius, gr_white_ice);
    gr_tube_ring(&tube, gr_raised(foot, 0.03), 1.3 * radius, gr_ice_colour(0.6));
    for (uint32_t joint = 0; joint < joints; joint++) {
        const double swell = gr_sculpt_between(sculpt, 0.95, 1.15) + (joint + 1 == joints ? 0.12 : 0);
        gr_tube_ring(&tube, gr_raised(foot, height * (joint + gr_sculpt_between(sculpt, 0.1, 0.4)) / joints),
                     radius * gr_roughened(sculpt, 0.76), gr_ice_colour(0.55));
        gr_tube_ring(&tube, gr_raised(foot, height * (joint + 0.7) / joints), radius * gr_roughened(sculpt, swell),
                     gr_ice_colour(0));
    }
    gr_tube_ring(&tube, gr_raised(foot, 0.975 * height), 0.7 * radius, gr_ice_colour(0.2));
    gr_tube_ring(&tube, gr_raised(foot, height), 0, gr_white_ice);
}

static void sculpt_ice_stalagmite(gr_sculpt *sculpt) {
    add_club(sculpt, (gr_vec3){0}, 1, 3 + sculpt->variant % 2);
    for (uint32_t at = 0; at <= sculpt->variant % 2; at++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        add_club(sculpt, gr_scale(gr_random_bearing(key), 0.2), gr_random_between(~key, 0, 0.25, 0.5), 1);
    }
    gr_root_patch(sculpt, root_depth, 0.4, 1);
    sculpt->model->girth = 0.1;
}

const gr_kind gr_ice_stalagmite_kind = {
    .name = "ice_stalagmite",
    .salt = 32,
    .amount = gr_amount_in_ice,
    .substance = GR_OF_ICE,
    .variants = 3,
    .sculpt = sculpt_ice_stalagmite,
    .facing = 1,
    .grows_from = &gr_icicle_kind,
    .grow = gr_grow_stalagmite,
};
