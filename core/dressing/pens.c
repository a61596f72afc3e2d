// A pen is floor that obstacles shut in, with each other or with the wall. The agent may climb into one and be unable
// to climb out. Two obstacles are joined if it cannot pass between them.
//
// A seed may join only obstacles that are all joined already. So no ring closes, and no two groups merge. Only the
// first of a group may meet the wall, and only in one place. Groups in neighbouring plots do not see each other.
#include "base/trig.h"
#include "dressing/dresser.h"

enum {
    MOST_JOINED = 8,
    SIDES = 8,
};

static bool are_joined(const gr_seed *a, const gr_seed *b, double gap) {
    const double x = a->at.x - b->at.x, z = a->at.z - b->at.z, apart = a->bulk + b->bulk + gap;
    return x * x + z * z < apart * apart;
}

void gr_find_contact(const gr_plot *plot, gr_seed *seed) {
    const double gap = 2 * plot->dresser->dressing->spec->agent.radius;
    const gr_seed *joined[MOST_JOINED];
    uint32_t count = 0;
    for (const gr_seed *other = plot->seeds; other < plot->seeds + plot->count; other++) {
        if (other->bulk == 0 || other->contact == GR_CLOSES_RING || !are_joined(seed, other, gap))
            continue;
        bool closes = count == MOST_JOINED;
        for (uint32_t at = 0; at < count; at++)
            closes |= !are_joined(joined[at], other, gap);
        seed->contact = closes ? GR_CLOSES_RING : GR_JOINS_GROUP;
        if (closes)
            return;
        joined[count++] = other;
    }
}

// A bit for each side on which the agent has no room between the prop and the wall.
static uint32_t walled_sides(gr_dresser *dresser, const gr_prop *prop) {
    const gr_agent *agent = &dresser->dressing->spec->agent;
    const double out = 0.7 * gr_prop_width(prop) + 2 * agent->radius;
    uint32_t sides = 0;
    const double slant = gr_cos(45), cosines[SIDES] = {1, slant, 0, -slant, -1, -slant, 0, slant};
    for (int side = 0; side < SIDES; side++) {
        const gr_vec3 offset = {out * cosines[side], agent->height / 2, out * cosines[(side + 6) % SIDES]};
        sides |= (uint32_t)(gr_query_distance(&dresser->query, gr_add(prop->position, offset)) <= 0) << side;
    }
    return sides;
}

bool gr_makes_no_pen(gr_dresser *dresser, const gr_prop *prop) {
    const gr_dressing *dressing = dresser->dressing;
    const gr_seed *seed =
        dresser->set->keys->passable && dresser->seed && dresser->seed->bulk > 0 ? dresser->seed : NULL;
    if ((!seed && !dressing->has_ways) || prop->model->girth == 0 ||
        gr_prop_point(prop, prop->model->tip).y - prop->position.y < 0.5 * dressing->spec->agent.step)
        return true;
    if (seed && seed->contact == GR_CLOSES_RING)
        return false;
    // In a volume the agent may drop in behind any obstacle by a wall, or find one across the only way out.
    const uint32_t sides = walled_sides(dresser, prop), turned = sides >> 1 | (sides & 1) << (SIDES - 1);
    const int arcs = __builtin_popcount(sides & ~turned);
    return !sides || (!dressing->has_ways && seed && seed->contact == GR_STANDS_ALONE && arcs == 1);
}
