// Small stones round the rocks.
#include "dressing/kinds/kinds.h"

static void sculpt_pebble(gr_sculpt *sculpt) {
    gr_stone stone = gr_break_stone(sculpt, 5);
    stone.finish = GR_ROUNDED;
    gr_sculpt_bedded_stone(sculpt, &stone, sculpt->variant % 2 ? 0.55 : 0.75);
}

static void sow(gr_plot *plot) {
    if (plot->dresser->least_size < 0.3)
        gr_sow_round_parents(
            plot, &(gr_cluster){&gr_pebble_kind, &gr_rock_kind, 0.7, 3, .spread = 1, .least = 0.08, .most = 0.17});
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    gr_lay_on_floor(dresser, &(gr_floor_rule){&gr_pebble_kind, .steepest = 0.82, .tumble = 0.2, .squat = 0.8}, seed,
                    floor);
}

const gr_kind gr_pebble_kind = {
    .name = "pebble",
    .salt = 6,
    .amount = gr_amount_of_scatter,
    .substance = GR_OF_STONE,
    .variants = 4,
    .sculpt = sculpt_pebble,
    .sow = sow,
    .grows_from = &gr_pebble_kind,
    .facing = 1,
    .grow = grow,
};
