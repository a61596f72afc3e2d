// A low drift of sand, rippled by the draught.
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

enum {
    ROWS = 19, // crests and troughs by turns
    COLUMNS = 7,
};

static const double root_depth = 0.1;

static void sculpt_sand(gr_sculpt *sculpt) {
    const uint64_t key = gr_sculpt_key(sculpt);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const double u = 2.0 * row / (ROWS - 1) - 1, v = 2.0 * column / (COLUMNS - 1) - 1;
            const double x = u * sqrt(1 - v * v / 2), z = v * sqrt(1 - u * u / 2), out = x * x + z * z;
            const double crest = row % 2 * (1 - out * out), wave = 0.06 * gr_noise2(key, 2.5 * v, 0.2 * row);
            gr_sculpt_point(
                sculpt, (gr_point){.position = {0.9 * x + wave + 0.02 * crest,
                                                gr_max(gr_lerp(0.07, -root_depth, out * gr_lerp(out, 1, 0.4)) +
                                                           0.07 * (1 - out * out) * gr_noise2(~key, 2.2 * x, 2.2 * z),
                                                       -root_depth) +
                                                    0.026 * crest,
                                                0.9 * z},
                                   .colour = gr_scale(sculpt->palette->mud, 0.95 + 0.45 * crest)});
        }
    }
    gr_sculpt_sheet(sculpt, 0, COLUMNS);
    gr_root_patch(sculpt, root_depth, 0.9, 0.1);
}

static const gr_habit habit = {
    .count = 4.5, .spread = 2.5, .room = 0.4, .max_angle = 20, .cover = 0.7, .least = 0.9, .most = 2.3, .align = 1};

const gr_kind gr_sand_kind = {
    .name = "sand",
    .salt = 43,
    .amount = gr_amount_in_sandstone,
    .substance = GR_OF_SAND,
    .variants = 2,
    .sculpt = sculpt_sand,
    .habit = &habit,
    .facing = 1,
    .takes_no_room = true,
};
