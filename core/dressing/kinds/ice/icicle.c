// Icicles: combs of smooth needles, side by side along the crack that feeds them.
#include "dressing/kinds/ice/ice.h"

static const double root_depth = 0.55;

static void add_needle(gr_sculpt *sculpt, gr_vec3 foot, double length, double radius, uint32_t ripples) {
    gr_tube tube = {sculpt, ripples > 1 ? 6 : 3, .axis = {0, 1, 0}};
    gr_tube_ring(&tube, gr_raised(foot, -root_depth), 2.4 * radius, gr_white_ice);
    for (uint32_t at = 0; at < ripples; at++) {
        const double share = (at + 0.3) / (ripples + 0.6), ripple = gr_roughened(sculpt, at % 2 ? 1.15 : 0.9);
        gr_tube_ring(&tube, gr_raised(foot, share * length),
                     radius * ripple * gr_lerp(1, sculpt->keys->dripstone_tip, share),
                     gr_ice_colour(at % 2 ? 0.6 : 0.2));
    }
    gr_tube_ring(&tube, gr_raised(foot, length), 0, gr_white_ice);
}

static void sculpt_icicle(gr_sculpt *sculpt) {
    const bool is_giant = sculpt->variant >= GR_SPRAYS;
    const double half_width = is_giant ? 0.2 : 0.36;
    add_needle(sculpt, (gr_vec3){0}, 1, is_giant ? 0.05 : 0.042, is_giant ? 5 : 2);
    for (uint32_t at = 0; at < 10; at++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        const double across = (at + gr_random(key, 0)) / 5 - 1;
        const double length = gr_random_between(key, 1, 0.3, 0.9) * (1 - 0.55 * fabs(across));
        add_needle(sculpt, (gr_vec3){half_width * across, 0, gr_random_between(key, 2, -0.05, 0.05)}, length,
                   (is_giant ? 0.012 : 0.018) + 0.02 * length, 1);
    }
    gr_root_patch(sculpt, root_depth, half_width + 0.04, 1);
    sculpt->model->roots[sculpt->model->root_count++] = (gr_vec3){0, -0.5 * root_depth, 0};
    sculpt->model->girth = 0.06;
}

const gr_kind gr_icicle_kind = {
    .name = "icicle",
    .salt = 31,
    .amount = gr_amount_in_ice,
    .substance = GR_OF_ICE,
    .variants = GR_SPRAYS + GR_GIANTS,
    .sculpt = sculpt_icicle,
    .facing = -1,
    .sow = gr_sow_drips,
    .grows_from = &gr_icicle_kind,
    .grow = gr_grow_stalactite,
};
