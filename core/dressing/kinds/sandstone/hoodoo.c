// A pedestal of soft, banded stone, left standing under the hard slab that shelters it.
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

enum {
    BEDS = 8
};

static const double neck = 0.82;

static void sculpt_hoodoo(gr_sculpt *sculpt) {
    const gr_prop_colours *palette = sculpt->palette;
    gr_tube tube = {sculpt, 9, .axis = {0, 1, 0}, .lumps = 0.2, .is_fluted = true};
    gr_tube_ring(&tube, (gr_vec3){0, -0.18, 0}, 0.4, palette->mud);
    gr_vec3 middle = {0};
    const uint64_t outline = gr_sculpt_key(sculpt);
    for (uint32_t bed = 0; bed < BEDS; bed++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        // Beds differ in thickness. The pale ones are hard, and stand out a little.
        const double share = (bed + gr_random_between(key, 0, 0.1, 0.7)) / BEDS, y = share * neck;
        const double radius = gr_lerp(0.26, 0.06, sqrt(share)) * (1 + 0.4 * gr_noise1(outline, 4 * share));
        const gr_vec3 colour =
            bed % 2 ? gr_scale(palette->calcite, 0.7) : gr_mix(palette->dark_rock, palette->stain, gr_random(key, 1));
        middle = gr_add(middle, gr_scale(gr_random_in_disc(~key), 0.022));
        tube.is_fluted = bed % 3;
        tube.axis = gr_normalize(gr_raised(gr_scale(gr_random_in_disc(key), 0.14), 1));
        gr_tube_ring(&tube, gr_raised(middle, y), radius * (bed % 2 ? 1.12 : 0.92), colour);
        gr_tube_ring(&tube, gr_raised(middle, y + (bed + 1 < BEDS ? 0.035 : 0.12)), radius * (bed % 2 ? 1.05 : 0.88),
                     gr_mix(colour, palette->pale_rock, 0.4));
    }
    gr_stone cap = gr_break_stone(sculpt, 8);
    cap.finish = GR_WORN;
    cap.wear = 0.3;
    cap.size = (gr_vec3){0.42, 0.17, 0.35};
    cap.centre = gr_raised(middle, neck + 0.06);
    cap.up = gr_normalize(gr_raised(gr_scale(gr_random_bearing(gr_sculpt_key(sculpt)), 0.14), 1));
    gr_sculpt_stone(sculpt, &cap);
    gr_root_patch(sculpt, 0.18, 0.4, 0.95);
    sculpt->model->girth = 0.18;
}

static const gr_habit habit = {.count = 7,
                               .spread = 3,
                               .is_obstacle = true,
                               .room = 0.27,
                               .max_angle = 28,
                               .cover = 0.75,
                               .least = 1.1,
                               .most = 5.2,
                               .stretch = 0.15,
                               .headroom = 0.7};

const gr_kind gr_hoodoo_kind = {
    .name = "hoodoo",
    .salt = 41,
    .amount = gr_amount_in_sandstone,
    .substance = GR_OF_SAND,
    .variants = 3,
    .sculpt = sculpt_hoodoo,
    .habit = &habit,
    .facing = 1,
    .fits_closely = true,
};
