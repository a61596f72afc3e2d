#include "nav/paths/search.h"

#include "base/error.h"

// Multiplies the guide's estimates at full haste, so that the search keeps to its route while that leads on.
static const double hasty_greed = 1.5;

// A point is no farther from the goal than by way of the node before it. That keeps the search near where the guide
// has led it, when it has to leave the guide's route.
static double estimate(const gr_nav_search *search, gr_vec3 point, uint32_t parent, double cost) {
    if (!search->guide)
        return gr_distance(point, search->to.point);
    const double greed = gr_lerp(1, hasty_greed, search->guide->haste);
    const double guessed = greed * gr_guide_estimate(search->guide, point);
    const gr_nav_node *before = parent == GR_NO_NODE ? NULL : &search->map->nodes.items[parent];
    return before && !gr_guide_has_reached(search->guide, point)
               ? gr_min(guessed, before->estimate + cost - before->cost)
               : guessed;
}

static grotto_status reach(gr_nav_search *search, uint32_t id, uint32_t parent, gr_vec3 entry, double cost) {
    gr_nav_node *node = &search->map->nodes.items[id];
    const bool is_last = id == search->to.node;
    cost += is_last ? gr_distance(entry, search->to.point) : 0;
    if (node->expanded || cost >= node->cost)
        return GROTTO_OK;
    node->parent = parent;
    node->estimate = is_last ? 0 : (float)estimate(search, entry, parent, cost);
    node->cost = (float)cost;
    for (int axis = 0; axis < 3; axis++)
        node->entry[axis] = (float)gr_axis(gr_sub(entry, search->from.point), axis);
    return gr_heap_push(search->map->arena, &search->open, cost + node->estimate, id)
               ? GROTTO_OK
               : gr_no_memory(search->map->source.job->error);
}

grotto_status gr_search_start(gr_nav_search *search, gr_nav_map *map, const gr_nav_guide *guide, gr_nav_place from,
                              gr_nav_place to) {
    *search = (gr_nav_search){map, guide, from, to, .nearest = INFINITY};
    for (gr_nav_node *node = map->nodes.items; node < map->nodes.items + map->nodes.count; node++) {
        node->expanded = false;
        node->cost = INFINITY;
    }
    return reach(search, from.node, GR_NO_NODE, from.point, 0);
}

grotto_status gr_search_advance(gr_nav_search *search) {
    gr_nav_map *map = search->map;
    const uint32_t id = gr_heap_pop(&search->open);
    const gr_nav_node node = map->nodes.items[id];
    search->found = id == search->to.node;
    if (node.expanded || search->found)
        return GROTTO_OK;
    map->nodes.items[id].expanded = true;
    const gr_vec3 here = gr_add(search->from.point, (gr_vec3){node.entry[0], node.entry[1], node.entry[2]});
    search->nearest = gr_min(search->nearest, node.estimate);
    GR_TRY(gr_nav_find_arcs(map, id, false));
    for (uint32_t at = 0; at < map->arcs.count; at++) {
        // A portal may be many metres wide, so it is crossed near where the agent is, and not in its middle.
        const gr_nav_arc *arc = &map->arcs.items[at];
        const gr_vec3 entry =
            gr_mix(arc->left, arc->right, gr_clamp(gr_nearest_share(arc->left, arc->right, here), 0.2, 0.8));
        GR_TRY(reach(search, arc->to, id, entry, node.cost + gr_distance(here, entry)));
    }
    return GROTTO_OK;
}
