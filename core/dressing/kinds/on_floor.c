// What the things that lie on floors have in common.
#include "dressing/kinds/kinds.h"

// A stone on a narrow ledge would look stuck to the wall.
static bool is_broad(gr_dresser *dresser, gr_vec3 floor) {
    const double out = 0.8, down = 0.45 + 0.2 * dresser->query.cell;
    for (int side = 0; side < 4; side++) {
        const gr_vec3 offset = {side & 1 ? out : -out, -down, side & 2 ? out : -out};
        if (gr_query_distance(&dresser->query, gr_add(floor, offset)) > 0)
            return false;
    }
    return true;
}

void gr_lay_on_floor(gr_dresser *dresser, const gr_floor_rule *rule, const gr_seed *seed, const gr_hit *floor) {
    if (floor->normal.y < rule->steepest)
        return;
    const uint64_t key = seed->key;
    gr_prop prop = gr_begin_prop(dresser, rule->kind, key, floor);
    const gr_vec3 tumble = gr_scale(gr_random_in_disc(gr_hash(key, GR_DRAW_OWN)), rule->tumble);
    gr_point_prop(&prop, gr_normalize(gr_add(floor->normal, tumble)), key);
    const double width = seed->size / prop.model->radius;
    gr_size_prop(&prop, width, width * gr_random_between(key, GR_DRAW_OWN + 1, rule->squat, 1.1),
                 width * gr_random_between(key, GR_DRAW_OWN + 2, 0.72, 1));
    if (gr_prop_fits(dresser, &prop) && is_broad(dresser, floor->position))
        gr_add_prop(dresser, &prop, seed->size);
}

void gr_sculpt_bedded_stone(gr_sculpt *sculpt, gr_stone *stone, double height) {
    stone->size = (gr_vec3){0.95, height, gr_sculpt_between(sculpt, 0.7, 0.95)};
    stone->centre.y = 0.24 * height;
    stone->up = gr_normalize(gr_add(stone->up, gr_scale(gr_random_bearing(gr_sculpt_key(sculpt)), 0.2)));
    gr_sculpt_stone(sculpt, stone);
    gr_sculpt_roots(sculpt, 4, -0.2 * height, 0.4);
    sculpt->model->tip = (gr_vec3){0, 0.6 * height, 0};
}
