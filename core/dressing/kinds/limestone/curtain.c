// A thin, folded sheet, left by drops that ran down a sloping roof. Its +Z points down that slope.
#include "base/trig.h"
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

enum {
    COLUMNS = 21,
    ROWS = 7, // down one face, along the hem, and up the other
};

static const double root_depth = 0.4, half_length = 0.8;
static const double slope = 0.35; // of the roof that it is made for, in the model's units

static gr_point point_on(const gr_sculpt *sculpt, uint64_t key, int column, int row) {
    static const double drops[4] = {0, 0.45, 0.8, 1}, stains[4] = {0.6, 0.1, 1, 0};
    const int level = row < 4 ? row : ROWS - 1 - row;
    const double share = column / (COLUMNS - 1.0), z = (2 * share - 1) * half_length, drop = drops[level];
    const double fold = gr_sin(1200 * share + 50 * gr_noise1(key, 4 * share));
    const double length = gr_sin(180 * share * sqrt(share)) * (0.68 + 0.14 * gr_noise1(~key, 6 * share) + 0.07 * fold);
    const double thickness = (row < 3 ? 0.022 : -0.022) * (1 - drop) * (column % (COLUMNS - 1) > 0);
    const double y = level ? gr_lerp(length > 0.05 ? 0 : -root_depth, length, drop) : -root_depth;
    return (gr_point){
        .position = {fold * (0.035 + 0.16 * drop * length) + 0.1 * gr_noise1(key + 1, 2 * share) + thickness,
                     y + slope * z, z},
        .colour = gr_scale(gr_mix(sculpt->palette->calcite, sculpt->palette->stain, stains[level]),
                           0.8 + (row < 3 ? 0.25 : -0.25) * fold)};
}

static void sculpt_curtain(gr_sculpt *sculpt) {
    const uint64_t key = gr_sculpt_key(sculpt);
    for (int row = 0; row < ROWS; row++)
        for (int column = COLUMNS - 1; column >= 0; column--)
            gr_sculpt_point(sculpt, point_on(sculpt, key, column, row));
    gr_sculpt_sheet(sculpt, 0, COLUMNS);
    gr_model *model = sculpt->model;
    for (int column = 0; column < COLUMNS; column += COLUMNS / 4)
        model->roots[model->root_count++] = sculpt->points[column].position;
    model->tip = (gr_vec3){0, 0.6, 0.2};
}

static void sow(gr_plot *plot) {
    const uint64_t patch = gr_hash(plot->key, gr_curtain_kind.salt);
    for (uint32_t at = 0, count = gr_random_count(patch, 0, 3.2 * plot->amount * plot->dampness); at < count; at++) {
        const uint64_t key = gr_hash(patch, 1 + at);
        const gr_vec3 place = gr_add(plot->middle, gr_scale(gr_random_in_disc(~key), 3.7));
        gr_sow(plot, (gr_seed){&gr_curtain_kind, place, 0.25, gr_random_between(~key, 9, 1.2, 2.4), .key = key});
    }
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *ceiling) {
    if (ceiling->normal.y > -0.6)
        return;
    // The normal of a roof leans towards the side on which the roof is higher.
    const gr_vec3 downhill = gr_scale(gr_normalize(gr_flat(ceiling->normal)), -1);
    const double steepness = gr_length(gr_flat(ceiling->normal)) / -ceiling->normal.y;
    gr_prop prop = gr_begin_prop(dresser, &gr_curtain_kind, seed->key, ceiling);
    gr_orient_prop(&prop, (gr_vec3){0, -1, 0}, downhill);
    for (int attempt = 0; attempt < 2; attempt++) {
        const double size = attempt ? 0.5 * seed->size : seed->size;
        gr_size_prop(&prop, size, size, size * gr_clamp(slope / gr_max(steepness, 0.01), 0.55, 1.1));
        if (gr_add_if_it_fits(dresser, &prop))
            return;
    }
}

const gr_kind gr_curtain_kind = {
    .name = "curtain",
    .salt = 23,
    .amount = gr_amount_of_formations,
    .substance = GR_OF_CALCITE,
    .variants = 2,
    .sculpt = sculpt_curtain,
    .facing = -1,
    .sow = sow,
    .grows_from = &gr_curtain_kind,
    .grow = grow,
    .is_overhead = true,
};
