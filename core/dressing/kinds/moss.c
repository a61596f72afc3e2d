// Cushions of feathery moss, round the rocks that an entrance's light and damp air reach.
#include "dressing/kinds/kinds.h"

// A cushion (C) of shoots (S), each a few fronds (B) that may fork.
static const gr_plant_rule rules[] = {
    {'C', 1, "[S]~[fS]~[fS]~[ffS]~[ffS]~[ffS]"},
    {'S', 0.5, "[&B]/[&B]/[&B]/[&B]"},
    {'S', 1, "[&B]/[&B]/[&B]"},
    {'B', 0.7, "F[/&T][/&T]&T"},
    {'B', 1, "F&T"},
    {0},
};

static void sculpt_moss(gr_sculpt *sculpt) {
    gr_sculpt_plant(sculpt, &(gr_plant){"C", rules, 3, .step = 0.26, .stride = 0.24, .width = 0.13, .angle = 36,
                                        .root_colour = {0.015, 0.04, 0.01}, .tip_colour = {0.16, 0.3, 0.04}});
    gr_sculpt_roots(sculpt, 4, -0.12, 0.4);
    sculpt->model->tip = (gr_vec3){0, 0.3, 0};
}

static void sow(gr_plot *plot) {
    const double chance = plot->amount;
    if (!plot->dresser->routes.entrances.count)
        return;
    gr_sow_round_parents(
        plot, &(gr_cluster){&gr_moss_kind, &gr_boulder_kind, chance, 9, .spread = 1.5, .least = 0.2, .most = 0.4});
    gr_sow_round_parents(
        plot, &(gr_cluster){&gr_moss_kind, &gr_rock_kind, chance, 4, .spread = 1.1, .least = 0.16, .most = 0.34});
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    if (floor->position.y < dresser->dressing->water_level ||
        gr_daylight(&dresser->routes, floor->position) <= gr_random(seed->key, GR_DRAW_OWN + 3))
        return;
    gr_seed cushion = *seed;
    cushion.size *= 2; // neighbours grow into each other
    gr_lay_on_floor(dresser, &(gr_floor_rule){&gr_moss_kind, .steepest = 0.6, .tumble = 0, .squat = 0.6}, &cushion,
                    floor);
}

static double amount(const gr_prop_set *set) {
    return set->keys->scatter > 0 && set->theme != GR_BIOME_ICE ? set->keys->plants : 0;
}

const gr_kind gr_moss_kind = {
    .name = "plant",
    .species = "moss",
    .salt = 9,
    .amount = amount,
    .substance = GR_OF_MOSS,
    .variants = 2,
    .sculpt = sculpt_moss,
    .sow = sow,
    .grows_from = &gr_moss_kind,
    .facing = 1,
    .grow = grow,
    .takes_no_room = true, // chunks far from any entrance do not sow it
};
