// A bush of twigs that capillary water has grown every way but down.
#include "dressing/kinds/kinds.h"

enum {
    TWIGS = 7,
    BENDS = 4,
};

static const double root_depth = 0.45;

static void sculpt_helictite(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < TWIGS; at++) {
        gr_vec3 place = gr_place_in_patch(sculpt, at, TWIGS, 0.3);
        const uint64_t key = gr_sculpt_key(sculpt);
        const gr_vec3 colour = gr_scale(gr_calcite_colour(sculpt, key, 0, 0), 1.4);
        gr_tube tube = {sculpt, 3, .axis = {0, 1, 0}};
        gr_tube_ring(&tube, gr_raised(place, -root_depth), 0.05, gr_scale(colour, 0.7));
        gr_vec3 heading = gr_normalize(gr_raised(place, 0.3));
        for (uint32_t bend = 0; bend <= BENDS; bend++) {
            place = gr_add(place, gr_scale(heading, bend ? 0.15 : 0.1));
            const gr_vec3 next =
                gr_normalize(gr_add(gr_raised(heading, 0.25), gr_scale(gr_random_in_cube(gr_hash(key, bend)), 1.3)));
            tube.axis = gr_normalize(gr_add(heading, next));
            gr_tube_ring(&tube, place, bend < BENDS ? 0.036 - 0.004 * bend : 0, colour);
            heading = next;
        }
    }
    gr_root_patch(sculpt, root_depth, 0.3, 0.4);
}

static const gr_habit habit = {.count = 5,
                               .spread = 1.6,
                               .room = 0.35,
                               .min_angle = 95,
                               .max_angle = 150,
                               .least = 0.55,
                               .most = 0.95,
                               .align = 1};

const gr_kind gr_helictite_kind = {
    .name = "helictite",
    .salt = 25,
    .amount = gr_amount_of_formations,
    .substance = GR_OF_CALCITE,
    .variants = 1,
    .sculpt = sculpt_helictite,
    .habit = &habit,
    .facing = -1,
    .is_overhead = true,
};
