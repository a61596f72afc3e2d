// A stalactite and its stalagmite that have met: fluted above the waist, and tiered below it.
#include "dressing/kinds/kinds.h"

enum {
    VARIANTS = 3,
    STEPS = 12
};

// `lowest_gap` is the least height of a column in metres, and the rest are in the model's units.
static const double span = GR_COLUMN_SPAN, root_depth = 0.12, lowest_gap = 1.2, foot_radius = 0.16;

static void sculpt_column(gr_sculpt *sculpt) {
    const double waist = gr_sculpt_between(sculpt, 0.42, 0.62),
                 neck = gr_sculpt_between(sculpt, 0.18, 0.3) + 0.2 * (sculpt->variant % 2);
    gr_ring rings[STEPS + 5] = {{-root_depth, .rocky = 1}, {0.02 - root_depth, foot_radius, .rocky = 1}};
    for (uint32_t step = 0; step <= STEPS; step++) {
        const double share = (double)step / STEPS, lump = gr_sculpt_between(sculpt, 0.02, share < waist ? 0.2 : 0.1) *
                                                          sculpt->keys->dripstone_roughness;
        const double from_waist = share < waist ? 1 - share / waist : (share - waist) / (1 - waist);
        const bool is_end = step == 0 || step == STEPS;
        const double girth = (share < waist ? 0.11 : 0.1) * gr_blunt_radius(sculpt, gr_lerp(neck, 1, from_waist));
        rings[2 + step] = (gr_ring){share * span,
                                    girth * (is_end     ? 1.4
                                             : step % 2 ? 1 - lump
                                                        : 1 + lump),
                                    .rocky = is_end * 0.7};
    }
    rings[STEPS + 3] = (gr_ring){0.98, foot_radius, .rocky = 1};
    rings[STEPS + 4] = (gr_ring){1, .rocky = 1};
    const double stain = gr_sculpt_between(sculpt, 0.25, 0.55);
    gr_sculpt_lathe(sculpt,
                    &(gr_lathe){{0}, rings, STEPS + 5, .sides = 16, .ribs = 0.4, .wander = 0.012, .stain = stain});
    const int roots = sculpt->keys->tallest_column > 0 ? 8 : 4; // a tall one is wide, and the rock under it less even
    gr_sculpt_roots(sculpt, roots, 0.02 - root_depth, foot_radius);
    gr_sculpt_roots(sculpt, roots, 0.98, foot_radius);
    sculpt->model->tip = (gr_vec3){0, waist * span, 0};
    sculpt->model->girth = 0.07;
}

// A prop's triangles in an OBJ are measured from its chunk in 16 bits, which bounds it for a fine voxel.
double gr_tallest_column(const gr_dresser *dresser) {
    return gr_min(dresser->set->keys->tallest_column, 64 * dresser->dressing->spec->voxel_size);
}

void gr_add_column(gr_dresser *dresser, gr_prop column, const gr_hit *ceiling) {
    column.has_top_anchor = true;
    column.top_is_far = !gr_query_owns(&dresser->query, ceiling->position);
    column.top_anchor = ceiling->position;
    gr_add_prop(dresser, &column, gr_length(gr_flat(column.model->roots[0])) * column.scale[0]);
}

bool gr_fuse_column(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor, const gr_hit *ceiling,
                    gr_prop *column) {
    const double gap = ceiling->position.y - floor->position.y;
    const bool in_one_chunk =
        gr_query_owns(&dresser->query, floor->position) && gr_query_owns(&dresser->query, ceiling->position);
    if (gap < lowest_gap || gap > 0.95 * GR_DRIP_REACH * drip->size ||
        (!in_one_chunk && gap > gr_tallest_column(dresser)) || !gr_is_in_set(dresser, floor->position) ||
        !gr_is_in_set(dresser, ceiling->position))
        return false;
    *column = gr_begin_prop(dresser, gr_dripstone_of(dresser).joined, drip->key, floor);
    const double height = gap / span, width = height * gr_random_between(drip->key, GR_DRAW_OWN, 0.65, 1.1) *
                                              dresser->set->keys->dripstone_base;
    gr_point_prop(column, (gr_vec3){0, 1, 0}, drip->key);
    gr_size_prop(column, width, height, width);
    return gr_prop_fits(dresser, column);
}

void gr_grow_column(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor) {
    const double reach = gr_min(GR_DRIP_REACH * drip->size,
                                gr_max(dresser->query.box.max.y - floor->position.y, gr_tallest_column(dresser) + 0.1));
    gr_hit ceiling;
    gr_prop column;
    if (reach < lowest_gap || !gr_find_opposite(dresser, drip, floor, reach, &ceiling) ||
        !gr_fuse_column(dresser, drip, floor, &ceiling, &column))
        return;
    gr_add_column(dresser, column, &ceiling);
}

const gr_kind gr_column_kind = {
    .name = "column",
    .salt = 4,
    .amount = gr_amount_of_dripstone,
    .substance = GR_OF_CALCITE,
    .variants = VARIANTS,
    .sculpt = sculpt_column,
    .grows_from = &gr_stalactite_kind,
    .facing = 1,
    .grow = gr_grow_column,
};
