// A clump of small toadstools with glowing bells.
#include "dressing/kinds/kinds.h"

// A clump of stalks (S), which lean out and then turn up.
static const gr_plant_rule rules[] = {{'S', 0.6, "[f&I&IO]~"}, {'S', 1, "[ff&I&IO]~"}, {0}};

static const gr_vec3 glows[] = {{0.1, 0.85, 0.6}, {0.15, 0.45, 1}, {0.85, 0.7, 0.15}};

static void add_bell(gr_sculpt *sculpt, gr_bud bud) {
    const gr_vec3 glow = glows[sculpt->variant];
    const double radius = 0.26 * bud.vigour;
    gr_tube bell = {sculpt, 6, .axis = bud.heading};
    gr_tube_ring(&bell, bud.position, 0, gr_scale(glow, 0.3));
    sculpt->is_glowing = true;
    gr_tube_ring(&bell, gr_sub(bud.position, gr_scale(bud.heading, 0.25 * radius)), radius,
                 gr_mix(glow, (gr_vec3){1, 1, 1}, 0.3));
    gr_tube_ring(&bell, gr_add(bud.position, gr_scale(bud.heading, 0.35 * radius)), 0.68 * radius, gr_scale(glow, 0.3));
    gr_tube_ring(&bell, gr_add(bud.position, gr_scale(bud.heading, 0.6 * radius)), 0, gr_scale(glow, 0.1));
    sculpt->is_glowing = false;
}

static void sculpt_toadstools(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, gr_scale(glows[sculpt->variant], 0.7), (gr_vec3){0, 1.1, 0}, 6);
    gr_sculpt_plant(sculpt, &(gr_plant){"SSSSSSS", rules, 1, .step = 0.5, .stride = 0.26, .width = 0.085, .angle = 14,
                                        .root_colour = {0.15, 0.14, 0.1}, .tip_colour = {0.6, 0.62, 0.5}, .sides = 3,
                                        .sunk = 0.14, .taper = 0.8, .tropism = 0.8, .organ = add_bell});
    gr_root_patch(sculpt, 0.18, 0.4, 0.5);
}

static const gr_habit habit = {.count = 24,
                               .spread = 3.4,
                               .room = 0.4,
                               .max_angle = 60,
                               .cover = 0.8,
                               .least = 0.35,
                               .most = 1.1,
                               .stretch = 0.2,
                               .align = 0.4};

const gr_kind gr_toadstools_kind = {
    .name = "toadstools",
    .salt = 48,
    .amount = gr_amount_in_fungal,
    .substance = GR_OF_MYCELIUM,
    .variants = 3,
    .sculpt = sculpt_toadstools,
    .habit = &habit,
    .facing = 1,
};
