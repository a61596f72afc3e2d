// A stalagmite that has snapped. The break shows its growth rings, and its top lies beside it.
#include "dressing/kinds/kinds.h"

static void add_break(gr_tube *tube, gr_vec3 middle, double radius) {
    const gr_prop_colours *palette = tube->sculpt->palette;
    gr_tube_ring(tube, middle, radius, gr_scale(palette->calcite, 1.1));
    gr_tube_ring(tube, gr_raised(middle, 0.02), 0.55 * radius, gr_mix(palette->calcite, palette->stain, 0.7));
    gr_tube_ring(tube, gr_raised(middle, 0.04), 0, gr_scale(palette->calcite, 1.1));
}

static void sculpt_stump(gr_sculpt *sculpt) {
    const gr_vec3 colour = gr_calcite_colour(sculpt, gr_sculpt_key(sculpt), 0, 0.5), foot = {0};
    const double height = gr_sculpt_between(sculpt, 0.3, 0.5);
    gr_tube stump = {sculpt, 8, .axis = {0, 1, 0}, .lumps = 0.09};
    gr_tube_ring(&stump, gr_raised(foot, -0.3), 0.4, gr_scale(colour, 0.4));
    gr_tube_ring(&stump, gr_raised(foot, 0.08), 0.25, gr_scale(colour, 0.7));
    stump.axis = gr_normalize((gr_vec3){-0.4, 1, 0.15});
    gr_tube_ring(&stump, gr_raised(foot, height - 0.01), 0.21, colour);
    add_break(&stump, gr_raised(foot, height), 0.2);

    const gr_vec3 tip = {0.45, 0.02, -0.75}, end = {0.55, 0.12, 0.4};
    gr_tube top = {sculpt, 6, .axis = gr_normalize(gr_sub(end, tip)), .lumps = 0.09};
    gr_tube_ring(&top, tip, 0, colour);
    gr_tube_ring(&top, gr_mix(tip, end, 0.08), 0.08, colour);
    gr_tube_ring(&top, gr_mix(tip, end, 0.5), 0.16, gr_scale(colour, 0.8));
    gr_tube_ring(&top, gr_mix(tip, end, 0.99), 0.19, colour);
    add_break(&top, end, 0.18);
    gr_root_patch(sculpt, 0.3, 0.4, height);
    sculpt->model->girth = 0.25;
}

static const gr_habit habit = {.count = 7,
                               .spread = 3.3,
                               .is_obstacle = true,
                               .room = 0.45,
                               .max_angle = 22,
                               .least = 0.65,
                               .most = 1.5,
                               .stretch = 0.15,
                               .align = 1};

const gr_kind gr_stump_kind = {
    .name = "stump",
    .salt = 27,
    .amount = gr_amount_of_formations,
    .substance = GR_OF_CALCITE,
    .variants = 1,
    .sculpt = sculpt_stump,
    .habit = &habit,
    .facing = 1,
};
