// Hoar frost: flat blades that grow out of damp air, on cold roofs and walls.
#include "dressing/kinds/ice/ice.h"

enum {
    BLADES = 22
};

static const double root_depth = 0.4, radius = 0.55;

static void sculpt_hoar(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < BLADES; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, BLADES, radius);
        const uint64_t key = gr_sculpt_key(sculpt);
        const gr_vec3 root = gr_raised(gr_scale(foot, 0.6), -root_depth), bearing = gr_random_bearing(key);
        const gr_vec3 tip =
            gr_raised(gr_scale(foot, 1.5), gr_random_between(~key, 0, 0.25, 0.6) - 0.25 * gr_length(foot));
        const gr_vec3 shoulder = gr_mix(root, tip, 0.8),
                      wing = gr_scale(bearing, gr_random_between(~key, 1, 0.045, 0.09));
        for (int face = -1; face < 2; face += 2) {
            const gr_vec3 corners[4] = {root, gr_add(shoulder, gr_scale(wing, face)), tip,
                                        gr_sub(shoulder, gr_scale(wing, face))};
            const uint32_t first = sculpt->point_count;
            for (int corner = 0; corner < 4; corner++)
                gr_sculpt_point(sculpt,
                                (gr_point){.position = corners[corner], .colour = gr_ice_colour(corner ? 1.05 : 0.5)});
            gr_sculpt_quad(sculpt, first, first + 1, first + 2, first + 3);
        }
    }
    gr_root_patch(sculpt, root_depth, 0.6 * radius, 0.3);
}

static const gr_habit habit = {
    .spacing = 0.7, .min_angle = 40, .max_angle = 180, .cover = 0.16, .least = 0.42, .most = 0.75, .align = 1};

const gr_kind gr_hoar_kind = {
    .name = "hoar",
    .salt = 35,
    .amount = gr_amount_in_ice,
    .substance = GR_OF_ICE,
    .variants = 2,
    .sculpt = sculpt_hoar,
    .habit = &habit,
};
