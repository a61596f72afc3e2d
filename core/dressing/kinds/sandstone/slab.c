// Flags that have peeled from the roof along its beds, and lie on each other like fallen books.
#include "dressing/kinds/kinds.h"

static void sculpt_slab(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < 3; at++) {
        gr_stone stone = gr_break_stone(sculpt, 2);
        const uint64_t key = gr_sculpt_key(sculpt);
        stone.finish = GR_WORN;
        stone.wear = 0.06;
        stone.size = (gr_vec3){0.85 - 0.1 * at, 0.08, gr_random_between(key, 0, 0.6, 0.95)};
        stone.centre = (gr_vec3){0.2 * at - 0.22, 0.05 + 0.075 * at, gr_random_between(key, 1, -0.2, 0.2)};
        stone.up = gr_normalize(
            (gr_vec3){0.05 + (sculpt->variant ? 0.26 : 0.14) * at, 1, gr_random_between(key, 2, -0.1, 0.1)});
        gr_sculpt_stone(sculpt, &stone);
    }
    gr_root_patch(sculpt, 0.12, 0.6, 0.25);
    sculpt->model->girth = 0.5;
}

static const gr_habit habit = {.count = 4,
                               .spread = 3,
                               .is_obstacle = true,
                               .room = 0.65,
                               .max_angle = 30,
                               .cover = 0.7,
                               .least = 0.9,
                               .most = 2.2,
                               .align = 1};

const gr_kind gr_slab_kind = {
    .name = "slab",
    .salt = 42,
    .amount = gr_amount_in_sandstone,
    .substance = GR_OF_STONE,
    .variants = 2,
    .sculpt = sculpt_slab,
    .habit = &habit,
    .facing = 1,
};
