// The column at the heart of a grove: tiers of fluted skirts, under a shaft like organ pipes.
#include "dressing/kinds/kinds.h"

static const double foot_radius = 0.3, lowest_gap = 3; // in the model's units, and in metres

gr_ring *gr_stack_tiers(gr_sculpt *sculpt, gr_ring *rings, uint32_t tiers, gr_ring lower, gr_ring upper) {
    const double each = (upper.y - lower.y) / tiers;
    for (uint32_t tier = 0; tier < tiers; tier++) {
        const double y = lower.y + each * (tier + gr_sculpt_between(sculpt, -0.12, 0.12));
        const double radius =
            gr_lerp(lower.radius, upper.radius, tier / (tiers - 1.0)) * gr_sculpt_between(sculpt, 0.92, 1.08);
        *rings++ = (gr_ring){y + 0.3 * each, radius * gr_roughened(sculpt, 0.6), .rocky = 0.6};
        *rings++ = (gr_ring){y + 0.28 * each, radius, .fringe = 0.3 * each * sculpt->keys->dripstone_roughness};
        *rings++ = (gr_ring){y + 0.7 * each, radius * 0.9, .rocky = 0};
    }
    return rings;
}

static void sculpt_great_column(gr_sculpt *sculpt) {
    const double waist = gr_sculpt_between(sculpt, 0.5, 0.62), neck = gr_lerp(0.085, 0.2, sculpt->keys->dripstone_tip);
    gr_ring rings[17] = {{-0.12, .rocky = 1}, {-0.1, foot_radius, .rocky = 1}, {0.01, 0.24, .rocky = 0.4}};
    gr_ring *next =
        gr_stack_tiers(sculpt, rings + 3, 3, (gr_ring){0.04, .radius = 0.25}, (gr_ring){waist, .radius = neck + 0.05});
    *next++ = (gr_ring){waist + 0.07, .radius = neck};
    *next++ = (gr_ring){0.77, neck + 0.025, .rocky = 0.4};
    *next++ = (gr_ring){0.77, neck + 0.09, .fringe = 0.11 * sculpt->keys->dripstone_roughness};
    *next++ = (gr_ring){0.98, 0.24, .rocky = 0.4};
    *next++ = (gr_ring){1, .rocky = 1};
    const double stain = gr_sculpt_between(sculpt, 0.25, 0.55);
    gr_sculpt_lathe(sculpt, &(gr_lathe){{0}, rings, 17, .sides = 16, .ribs = 0.38, .wander = 0.02, .stain = stain});
    gr_sculpt_roots(sculpt, 8, -0.1, foot_radius);
    gr_sculpt_roots(sculpt, 8, 0.98, 0.24);
    sculpt->model->tip = (gr_vec3){0, waist, 0};
    sculpt->model->girth = 0.2;
}

static void sow(gr_plot *plot) {
    const uint64_t key = gr_hash(plot->key, gr_great_column_kind.salt);
    const gr_vec3 heart = gr_heart_of_grove(plot);
    const double radius = gr_random_between(~key, 0, 0.9, 1.5) * plot->dresser->set->keys->dripstone_base;
    if (gr_random(~key, 1) < plot->amount * 1.6 * (gr_dampness(plot->dresser->dressing, heart) - 0.15))
        gr_sow(plot, (gr_seed){&gr_great_column_kind, heart, 0.8 * radius, radius, key, .bulk = 0.8 * radius});
}

// Whether the shaft stands clear of ledges all the way up.
static bool stands_free(gr_dresser *dresser, const gr_prop *column) {
    for (int at = 1; at < 4; at++)
        if (gr_query_distance(&dresser->query, gr_prop_point(column, (gr_vec3){0, 0.22 * at, 0})) < 0.5)
            return false;
    return true;
}

static bool try_column(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor, const gr_hit *ceiling,
                       double radius) {
    const double gap = ceiling->position.y - floor->position.y, width = gr_min(radius, 0.22 * gap) / foot_radius;
    gr_prop prop = gr_begin_prop(dresser, &gr_great_column_kind, seed->key, floor);
    gr_point_prop(&prop, (gr_vec3){0, 1, 0}, seed->key);
    gr_size_prop(&prop, width, gap / GR_COLUMN_SPAN, width);
    if (gap < lowest_gap || !gr_prop_fits(dresser, &prop) || !stands_free(dresser, &prop))
        return false;
    gr_add_column(dresser, prop, ceiling);
    return true;
}

// Under a roof that is too high to reach, it is a boss.
static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    if (floor->normal.y < 0.7)
        return;
    gr_hit ceiling;
    const double reach = gr_max(gr_tallest_column(dresser), 8);
    const bool has_roof = gr_find_opposite(dresser, seed, floor, reach, &ceiling);
    const double gap = has_roof ? ceiling.position.y - floor->position.y : reach;
    if (has_roof && (gap <= gr_tallest_column(dresser) || gr_query_owns(&dresser->query, ceiling.position)) &&
        gr_random(seed->key, GR_DRAW_OWN) < 0.75 &&
        (try_column(dresser, seed, floor, &ceiling, seed->size) ||
         try_column(dresser, seed, floor, &ceiling, 0.55 * seed->size)))
        return;
    gr_prop boss = gr_begin_prop(dresser, &gr_boss_kind, seed->key, floor);
    const double height = gr_min(gr_random_between(seed->key, GR_DRAW_OWN + 1, 3, 5.5), 0.55 * gap);
    const double width = gr_min(seed->size / boss.model->radius, 1.2 * height);
    gr_point_prop(&boss, (gr_vec3){0, 1, 0}, seed->key);
    gr_size_prop(&boss, width, height, width);
    if (gr_add_if_it_fits(dresser, &boss))
        return;
    gr_size_prop(&boss, 0.6 * width, 0.7 * height, 0.6 * width);
    gr_add_if_it_fits(dresser, &boss);
}

const gr_kind gr_great_column_kind = {
    .name = "column",
    .salt = 20,
    .amount = gr_amount_of_groves,
    .substance = GR_OF_CALCITE,
    .variants = 2,
    .sculpt = sculpt_great_column,
    .facing = 1,
    .first_variant = 3,
    .fits_closely = true,
    .sow = sow,
    .grows_from = &gr_great_column_kind,
    .grow = grow,
};
