// A marker for fish: an ellipsoid of open water, and a flow that carries them round in it.
#include "dressing/kinds/kinds.h"

static const double smallest = 0.45, cruising_speed = 0.5;
static const uint64_t spin_draw = 8; // the draws below it are the gusts at the corners

void gr_shoal_flow(const gr_prop *shoal, gr_vec3 flow[GR_FLOW_CORNERS]) {
    const double spin = gr_random(shoal->id, spin_draw) < 0.5 ? cruising_speed : -cruising_speed;
    for (uint32_t corner = 0; corner < GR_FLOW_CORNERS; corner++) {
        const gr_vec3 out = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        const gr_vec3 gust = gr_scale(gr_random_in_cube(gr_hash(shoal->id, corner)), 0.25 * cruising_speed);
        // An eddy, and a pull to the middle that is stronger than any gust.
        const gr_vec3 eddy = gr_scale((gr_vec3){-out.z, 0, out.x}, spin), pull = gr_scale(out, -0.25 * cruising_speed);
        flow[corner] = gr_add(gr_add(eddy, pull), gust);
    }
}

static void sow(gr_plot *plot) {
    const uint64_t key = gr_hash(plot->key, gr_shoal_kind.salt);
    for (uint32_t at = 0, count = gr_random_count(key, 0, plot->amount); at < count; at++) {
        const uint64_t own = gr_hash(key, 1 + at);
        const gr_vec3 place = gr_add(plot->middle, gr_scale(gr_random_in_disc(~own), 3.5));
        gr_sow(plot, (gr_seed){&gr_shoal_kind, place, 0, gr_random_between(~own, 9, 1.2, 3), .key = own});
    }
}

// The distance to the rock along an axis, either way, up to `reach`.
static double room_along(gr_dresser *dresser, gr_vec3 middle, int axis, double reach) {
    for (int way = -1; way <= 1; way += 2) {
        gr_hit wall;
        if (gr_query_cast(&dresser->query, middle, axis, gr_axis(middle, axis) + way * reach, &wall, 1))
            reach = gr_distance(wall.position, middle);
    }
    return reach;
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    const double depth = gr_min(dresser->dressing->water_level - floor->position.y, 1.4 * seed->size);
    gr_hit ceiling;
    if (depth < 2 * smallest)
        return;
    const double gap =
        gr_find_opposite(dresser, seed, floor, depth, &ceiling) ? ceiling.position.y - floor->position.y : depth;
    gr_prop prop = gr_begin_prop(dresser, &gr_shoal_kind, seed->key, floor);
    prop.is_shoal = true;
    prop.position.y = gr_to_millimetres(floor->position.y + gap / 2);
    if (!gr_query_owns(&dresser->query, prop.position))
        return;
    const double radius =
        0.8 * room_along(dresser, prop.position, 2, room_along(dresser, prop.position, 0, seed->size));
    gr_size_prop(&prop, radius, gr_min(0.35 * gap, radius), radius);
    if (gap >= 2 * smallest && radius >= gr_max(smallest, dresser->least_size / 2))
        gr_add_prop(dresser, &prop, -INFINITY); // no dig removes it: that only gives fish more room
}

static double amount(const gr_prop_set *set) {
    return set->has_table ? set->keys->shoals : 0;
}

const gr_kind gr_shoal_kind = {
    .name = "shoal",
    .salt = 8,
    .amount = amount,
    .sow = sow,
    .grows_from = &gr_shoal_kind,
    .facing = 1,
    .grow = grow,
};
