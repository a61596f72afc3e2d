// A great stalagmite of fluted tiers. great_column.c places it, where no column has formed.
#include "dressing/kinds/kinds.h"

static void sculpt_boss(gr_sculpt *sculpt) {
    const double top = gr_lerp(0.1, 0.24, sculpt->keys->dripstone_tip);
    gr_ring rings[17] = {{-0.22, .rocky = 1}, {-0.18, 0.36, .rocky = 1}, {0.01, 0.29, .rocky = 0.4}};
    gr_ring *next =
        gr_stack_tiers(sculpt, rings + 3, 4, (gr_ring){0.04, .radius = 0.29}, (gr_ring){0.96, .radius = top});
    *next++ = (gr_ring){0.98, .radius = 0.5 * top};
    *next++ = (gr_ring){.y = 1};
    const double stain = gr_sculpt_between(sculpt, 0.15, 0.45);
    gr_sculpt_lathe(sculpt, &(gr_lathe){{0}, rings, 17, .sides = 14, .ribs = 0.32, .wander = 0.035, .stain = stain});
    gr_sculpt_roots(sculpt, 8, -0.18, 0.36);
    sculpt->model->tip = (gr_vec3){0, 1, 0};
    sculpt->model->girth = 0.22;
}

const gr_kind gr_boss_kind = {
    .name = "boss",
    .salt = 21,
    .amount = gr_amount_of_groves,
    .substance = GR_OF_CALCITE,
    .variants = 2,
    .sculpt = sculpt_boss,
};
