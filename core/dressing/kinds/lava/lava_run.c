// Lava that bleeds from a wall, in threads down its own black crust.
#include "dressing/kinds/lava/lava.h"

static void sculpt_lava_run(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, gr_lava_glow, (gr_vec3){0, 0, 0.7}, 4.5);
    gr_sculpt_tier(sculpt, &(gr_tier){gr_cold_lava, gr_scale(gr_hot_lava, 0.5), .teeth = 0.3,
                                      .glowing_ribs = sculpt->variant ? 0x0460 : 0x0188});
}

static void scatter(gr_dresser *dresser, double amount) {
    gr_pour_cascades(dresser,
                     &(gr_cascade){&gr_lava_run_kind, 0.3 * amount, .least_damp = 0.2, .least = 0.9, .most = 1.8});
}

const gr_kind gr_lava_run_kind = {
    .name = "lava_run",
    .salt = 40,
    .amount = gr_amount_in_lava,
    .substance = GR_OF_GLAZE,
    .variants = 2,
    .sculpt = sculpt_lava_run,
    .scatter = scatter,
};
