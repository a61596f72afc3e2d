// Small scalloped dams, each brimming with water, that step down from the highest.
#include "dressing/kinds/kinds.h"

enum {
    DAMS = 4,
    SIDES = 11,
};

static const double root_depth = 0.14;

static void sculpt_rimstone(gr_sculpt *sculpt) {
    static const gr_vec3 water = {0.015, 0.065, 0.06};
    for (uint32_t at = 0; at < DAMS; at++) {
        const gr_vec3 middle = gr_place_in_patch(sculpt, at, DAMS, 0.52);
        const uint64_t key = gr_sculpt_key(sculpt);
        const double radius = 0.26 + 0.035 * at, height = 0.165 - 0.036 * at;
        const gr_vec3 colour = gr_scale(gr_calcite_colour(sculpt, key, 0, 0.55), 0.95);
        gr_tube tube = {sculpt, SIDES, .axis = {0, 1, 0}, .lumps = 0.2, .is_fluted = true};
        gr_tube_ring(&tube, gr_raised(middle, -root_depth), 1.18 * radius, gr_scale(sculpt->palette->stain, 0.4));
        gr_tube_ring(&tube, gr_raised(middle, height), radius, colour);
        gr_tube_ring(&tube, gr_raised(middle, height - 0.012), 0.84 * radius, gr_mix(water, colour, 0.15));
        gr_tube_ring(&tube, gr_raised(middle, height - 0.012), 0, water);
    }
    gr_root_patch(sculpt, root_depth, 0.75, 0.15);
    sculpt->model->girth = 0.5;
}

static const gr_habit habit = {.count = 3.2, .spread = 3, .room = 0.7, .max_angle = 20, .least = 0.9, .most = 2.4};

const gr_kind gr_rimstone_kind = {
    .name = "rimstone",
    .salt = 28,
    .amount = gr_amount_of_formations,
    .substance = GR_OF_CALCITE,
    .variants = 2,
    .sculpt = sculpt_rimstone,
    .habit = &habit,
    .facing = 1,
};
