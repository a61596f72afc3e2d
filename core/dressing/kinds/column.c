// A stalactite and its stalagmite that have met: fluted above the waist, and tiered below it.
#include "dressing/kinds/kinds.h"

enum {
    VARIANTS = 3,
    STEPS = 12
};

// The model runs on into the rock at both ends: the floor is at its Y of 0 and the ceiling at `span`. `lowest_gap` is
// the least height of a column in metres, and the rest are in the model's units.
static const double span = 0.88, root_depth = 0.12, lowest_gap = 1.2, foot_radius = 0.16;

static void sculpt_column(gr_sculpt *sculpt) {
    const double waist = gr_sculpt_between(sculpt, 0.42, 0.62),
                 neck = gr_sculpt_between(sculpt, 0.18, 0.3) + 0.2 * (sculpt->variant % 2);
    gr_ring rings[STEPS + 5] = {{-root_depth, 0, 1}, {0.02 - root_depth, foot_radius, 1}};
    for (uint32_t step = 0; step <= STEPS; step++) {
        const double share = (double)step / STEPS, lump = gr_sculpt_between(sculpt, 0.02, share < waist ? 0.2 : 0.1);
        const double from_waist = share < waist ? 1 - share / waist : (share - waist) / (1 - waist);
        const bool is_end = step == 0 || step == STEPS;
        const double girth = (share < waist ? 0.11 : 0.1) * gr_dripstone_radius(gr_lerp(neck, 1, from_waist));
        rings[2 + step] = (gr_ring){share * span,
                                    girth * (is_end     ? 1.4
                                             : step % 2 ? 1 - lump
                                                        : 1 + lump),
                                    is_end * 0.7};
    }
    rings[STEPS + 3] = (gr_ring){0.98, foot_radius, 1};
    rings[STEPS + 4] = (gr_ring){1, 0, 1};
    const double stain = gr_sculpt_between(sculpt, 0.25, 0.55);
    gr_sculpt_lathe(sculpt,
                    &(gr_lathe){{0}, rings, STEPS + 5, .sides = 16, .ribs = 0.4, .wander = 0.012, .stain = stain});
    gr_sculpt_roots(sculpt, 0.02 - root_depth, foot_radius);
    gr_sculpt_roots(sculpt, 0.98, foot_radius);
    sculpt->model->tip = (gr_vec3){0, waist * span, 0};
    sculpt->model->girth = 0.07;
}

// Both ends must be in one chunk: then every edit that could take either is among those that the chunk is given.
bool gr_fuse_column(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor, const gr_hit *ceiling,
                    gr_prop *column) {
    const double gap = ceiling->position.y - floor->position.y;
    if (gap < lowest_gap || gap > 0.95 * GR_DRIP_REACH * drip->size ||
        !gr_query_owns(&dresser->query, floor->position) || !gr_query_owns(&dresser->query, ceiling->position))
        return false;
    *column = gr_begin_prop(dresser, &gr_column_kind, drip->key, floor);
    const double height = gap / span, width = height * gr_random_between(drip->key, GR_DRAW_OWN, 0.65, 1.1);
    gr_point_prop(column, (gr_vec3){0, 1, 0}, drip->key);
    gr_size_prop(column, width, height, width);
    return gr_prop_fits(dresser, column);
}

static void grow(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor) {
    const double reach = gr_min(GR_DRIP_REACH * drip->size, dresser->query.box.max.y - floor->position.y);
    gr_hit ceiling;
    gr_prop column;
    if (reach < lowest_gap || !gr_find_opposite(dresser, drip, floor, reach, &ceiling) ||
        !gr_fuse_column(dresser, drip, floor, &ceiling, &column))
        return;
    column.has_top_anchor = true;
    column.top_anchor = ceiling.position;
    gr_add_prop(dresser, &column, foot_radius * column.scale[0]);
}

const gr_kind gr_column_kind = {
    .name = "column",
    .salt = 4,
    .is_wanted = gr_wants_speleothems,
    .substance = GR_OF_CALCITE,
    .variants = VARIANTS,
    .sculpt = sculpt_column,
    .grows_from = &gr_stalactite_kind,
    .facing = 1,
    .grow = grow,
};
