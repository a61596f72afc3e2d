// A driblet spire: clots of lava, piled round the vent that threw them out, with its fire between them.
#include "dressing/kinds/lava/lava.h"

enum {
    CLOTS = 7
};

static void sculpt_spire(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, gr_lava_glow, (gr_vec3){0, 1.15, 0}, 4);
    gr_tube tube = {sculpt, 7, .axis = {0, 1, 0}, .lumps = 0.22, .striped = true};
    gr_tube_ring(&tube, (gr_vec3){0, -0.2, 0}, 0.42, gr_cold_lava);
    gr_vec3 middle = {0};
    double radius = 0;
    for (uint32_t clot = 0; clot < CLOTS; clot++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        const double share = (double)clot / CLOTS, each = 0.96 / CLOTS;
        radius = gr_lerp(0.3, 0.07, sqrt(share)) * gr_random_between(key, 0, 0.85, 1.15);
        middle = gr_add(gr_flat(middle), gr_scale(gr_random_in_disc(~key), 0.04));
        tube.axis = gr_normalize(gr_raised(gr_scale(gr_random_in_disc(key), 0.25), 1));
        sculpt->is_glowing = clot > 1 && gr_random(key, 9) < 0.6;
        gr_tube_ring(&tube, gr_raised(middle, clot * each), 0.66 * radius, gr_mix(gr_cold_lava, gr_hot_lava, share));
        sculpt->is_glowing = false;
        gr_tube_ring(&tube, gr_raised(middle, (clot + 0.3) * each), radius,
                     gr_mix(gr_cold_lava, gr_hot_lava, 0.3 * share));
        gr_tube_ring(&tube, gr_raised(middle, (clot + 0.85) * each), 0.8 * radius, gr_scale(gr_cold_lava, 1.8));
    }
    sculpt->is_glowing = true;
    tube.striped = false;
    gr_tube_ring(&tube, gr_raised(middle, 1), 0, gr_molten_lava);
    gr_root_patch(sculpt, 0.2, 0.42, 1);
    sculpt->model->girth = 0.2;
}

static const gr_habit habit = {.count = 6,
                               .spread = 2.8,
                               .is_obstacle = true,
                               .room = 0.28,
                               .max_angle = 30,
                               .cover = 0.65,
                               .least = 0.9,
                               .most = 4,
                               .stretch = 0.2,
                               .headroom = 0.6};

const gr_kind gr_spire_kind = {
    .name = "spire",
    .salt = 37,
    .amount = gr_amount_in_lava,
    .substance = GR_OF_GLAZE,
    .variants = 2,
    .sculpt = sculpt_spire,
    .habit = &habit,
    .facing = 1,
    .fits_closely = true,
};
