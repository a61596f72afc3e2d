// Flowstone that runs down a wall.
#include "dressing/kinds/kinds.h"

static void sculpt_drape(gr_sculpt *sculpt) {
    const gr_prop_colours *palette = sculpt->palette;
    gr_sculpt_tier(sculpt, &(gr_tier){gr_scale(gr_mix(palette->calcite, palette->stain, 0.35), 0.85),
                                      gr_scale(palette->stain, 0.55), .teeth = 0.34});
}

static void scatter(gr_dresser *dresser, double amount) {
    gr_pour_cascades(dresser, &(gr_cascade){&gr_drape_kind, 0.45 * amount, .least = 1.4, .most = 3.2});
}

static double amount_of(const gr_prop_set *set) {
    return set->keys->drapes ? gr_amount_of_dripstone(set) : 0;
}

const gr_kind gr_drape_kind = {
    .name = "flowstone",
    .salt = 22,
    .amount = amount_of,
    .substance = GR_OF_CALCITE,
    .variants = 2,
    .sculpt = sculpt_drape,
    .first_variant = 4,
    .scatter = scatter,
};
