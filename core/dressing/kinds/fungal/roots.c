// Threads that hang from the roof and fork, each with a glowing bulb at its end.
#include "dressing/kinds/kinds.h"

// Strands (S), which run on (R) and may fork.
static const gr_plant_rule rules[] = {{'S', 1, "[f&IIR]~"}, {'R', 0.45, "&I[&&&IIO]/&IO"}, {'R', 1, "/&I/&IIO"}, {0}};

static const gr_vec3 glow = {0.9, 0.85, 0.5};

static void add_bulb(gr_sculpt *sculpt, gr_bud bud) {
    gr_tube bulb = {sculpt, 4, .axis = bud.heading};
    sculpt->is_glowing = true;
    gr_tube_ring(&bulb, gr_sub(bud.position, gr_scale(bud.heading, 0.03)), 0, gr_scale(glow, 0.3));
    gr_tube_ring(&bulb, gr_add(bud.position, gr_scale(bud.heading, 0.015)), 0.016, glow);
    gr_tube_ring(&bulb, gr_add(bud.position, gr_scale(bud.heading, 0.035)), 0, glow);
    sculpt->is_glowing = false;
}

static void sculpt_roots(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, glow, (gr_vec3){0, 0.7, 0}, 2.2);
    gr_sculpt_plant(sculpt, &(gr_plant){"SSSSSS", rules, 2, .step = 0.26, .stride = 0.24, .width = 0.036, .angle = 14,
                                        .root_colour = {0.05, 0.05, 0.03}, .tip_colour = {0.2, 0.28, 0.14}, .sides = 3,
                                        .sunk = 0.14, .taper = 0.75, .tropism = 1.2, .organ = add_bulb});
    gr_root_patch(sculpt, 0.18, 0.24, 0.7);
}

static const gr_habit habit = {.count = 16,
                               .spread = 3.4,
                               .room = 0.15,
                               .min_angle = 130,
                               .max_angle = 180,
                               .cover = 0.75,
                               .least = 0.8,
                               .most = 4,
                               .stretch = 0.2,
                               .headroom = 0.55};

const gr_kind gr_roots_kind = {
    .name = "roots",
    .salt = 49,
    .amount = gr_amount_in_fungal,
    .substance = GR_OF_MYCELIUM,
    .variants = 2,
    .sculpt = sculpt_roots,
    .habit = &habit,
    .facing = -1,
    .is_overhead = true,
};
