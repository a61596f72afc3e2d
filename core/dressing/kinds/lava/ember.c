// A blister in the floor, whose crust has cracked into plates over the lava in it.
#include "dressing/kinds/lava/lava.h"

enum {
    PLATES = 15
};

static double swell(gr_vec3 at) {
    return 0.17 - 0.36 * gr_dot(at, at);
}

static void sculpt_ember(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, gr_lava_glow, (gr_vec3){0, 0.6, 0}, 5.5);
    for (uint32_t at = 0; at < PLATES; at++) {
        const gr_vec3 place = gr_place_in_patch(sculpt, at, PLATES, 0.7);
        const gr_vec3 middle = gr_raised(place, swell(place));
        const double radius = 0.15 + 0.14 * gr_length(place);
        gr_tube plate = {sculpt, 5, gr_normalize(gr_raised(gr_scale(place, 0.72), 1)), .lumps = 0.2, .is_fluted = true};
        gr_tube_ring(&plate, gr_sub(middle, gr_scale(plate.axis, 0.08)), radius, gr_scale(gr_hot_lava, 2));
        gr_tube_ring(&plate, gr_add(middle, gr_scale(plate.axis, 0.025)), 0.92 * radius, gr_cold_lava);
        gr_tube_ring(&plate, gr_add(middle, gr_scale(plate.axis, 0.045)), 0, gr_scale(gr_cold_lava, 1.8));
    }
    sculpt->is_glowing = true;
    gr_tube lava = {sculpt, 9, .axis = {0, 1, 0}};
    gr_tube_ring(&lava, (gr_vec3){0, -0.14, 0}, 0.8, gr_hot_lava);
    gr_tube_ring(&lava, (gr_vec3){0, 0.08, 0}, 0.42, gr_mix(gr_hot_lava, gr_molten_lava, 0.5));
    gr_tube_ring(&lava, (gr_vec3){0, 0.15, 0}, 0, gr_molten_lava);
    gr_root_patch(sculpt, 0.14, 0.8, 0.2);
    sculpt->model->girth = 0.5;
}

static const gr_habit habit = {
    .count = 4, .spread = 3, .room = 0.75, .max_angle = 22, .cover = 0.8, .least = 0.6, .most = 1.9, .align = 1};

const gr_kind gr_ember_kind = {
    .name = "ember",
    .salt = 38,
    .amount = gr_amount_in_lava,
    .substance = GR_OF_GLAZE,
    .variants = 2,
    .sculpt = sculpt_ember,
    .habit = &habit,
    .facing = 1,
};
