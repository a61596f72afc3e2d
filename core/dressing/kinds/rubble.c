// Sharp fragments, thick on a landform's cone or hill of debris.
#include "dressing/kinds/kinds.h"

enum {
    FRAGMENTS = 5
};

static const double steepest = 70; // degrees

static void sculpt_rubble(gr_sculpt *sculpt) {
    for (uint32_t at = 0; at < FRAGMENTS; at++) {
        gr_stone stone = gr_break_stone(sculpt, 2);
        const double size = gr_sculpt_between(sculpt, 0.22, 0.34) + (at ? 0 : 0.1);
        stone.finish = GR_WORN;
        stone.wear = 0.08;
        stone.size = (gr_vec3){size, 0.5 * size, 0.75 * size};
        stone.centre = gr_raised(gr_place_in_patch(sculpt, at, FRAGMENTS, 0.68), 0.06);
        stone.up = gr_normalize(gr_raised(gr_scale(gr_random_in_disc(gr_sculpt_key(sculpt)), 0.7), 1));
        gr_sculpt_stone(sculpt, &stone);
    }
    gr_sculpt_roots(sculpt, 4, -0.16, 0.55);
    sculpt->model->tip = (gr_vec3){0, 0.2, 0};
}

static bool is_on_debris(const gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *floor) {
    (void)context;
    return gr_random(key, GR_DRAW_OWN) < 3 * gr_debris_at(&dresser->routes, floor->position);
}

static bool may_be_on_debris(const gr_dresser *dresser, const void *context, gr_box box) {
    (void)context;
    return gr_is_near_debris(&dresser->routes, box);
}

static void grow(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *floor) {
    (void)context;
    gr_prop prop = gr_begin_prop(dresser, &gr_rubble_kind, key, floor);
    // It is coarser on the steep sides of a heap, which would otherwise look like bedrock.
    const double size =
        gr_random_between(key, GR_DRAW_OWN + 1, 0.8, 1.7) * (1 + gr_clamp(2.4 - 3 * floor->normal.y, 0, 0.9));
    gr_point_prop(&prop, floor->normal, key);
    gr_size_prop(&prop, size, size, size);
    if (gr_add_if_it_fits(dresser, &prop))
        return;
    gr_size_prop(&prop, size / 2, size / 2, size / 2);
    gr_add_if_it_fits(dresser, &prop);
}

static void scatter(gr_dresser *dresser, double amount) {
    if (gr_is_near_debris(&dresser->routes, dresser->query.box))
        gr_scatter_over(dresser,
                        &(gr_scatter){gr_hash(dresser->dressing->key, gr_rubble_kind.salt), .spacing = 0.85,
                                      .chance = amount, .max_angle = steepest, .grow = grow, .admits = is_on_debris,
                                      .may_admit = may_be_on_debris, .is_staggered = true});
}

const gr_kind gr_rubble_kind = {
    .name = "rubble",
    .salt = 51,
    .amount = gr_amount_in_landforms,
    .substance = GR_OF_STONE,
    .variants = 2,
    .sculpt = sculpt_rubble,
    .scatter = scatter,
};
