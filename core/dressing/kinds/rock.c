// What broke off the boulders as they landed.
#include "dressing/kinds/kinds.h"

static void sculpt_rock(gr_sculpt *sculpt) {
    gr_stone stone = gr_break_stone(sculpt, 4);
    stone.finish = GR_WORN;
    stone.wear = gr_sculpt_between(sculpt, 0.1, 0.22);
    gr_sculpt_bedded_stone(sculpt, &stone, sculpt->variant % 2 ? 0.5 : 0.8);
}

static void sow(gr_plot *plot) {
    gr_sow_round_parents(
        plot, &(gr_cluster){&gr_rock_kind, &gr_boulder_kind, 1, 6, .spread = 2.3, .least = 0.19, .most = 0.5});
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    gr_lay_on_floor(dresser, &(gr_floor_rule){&gr_rock_kind, .steepest = 0.72, .tumble = 0.25, .squat = 0.8}, seed,
                    floor);
}

const gr_kind gr_rock_kind = {
    .name = "rock",
    .salt = 5,
    .amount = gr_amount_of_scatter,
    .substance = GR_OF_STONE,
    .variants = 6,
    .sculpt = sculpt_rock,
    .sow = sow,
    .grows_from = &gr_rock_kind,
    .facing = 1,
    .grow = grow,
};
