// The bookkeeping of a shortest-path search (A*) over numbered points. The caller supplies the edges.
#pragma once

#include "base/heap.h"
#include "plan/routes/route.h"

typedef struct gr_search_node {
    gr_vec3 position; // set by the caller
    double cost;      // 0 until reached
    uint32_t parent;
    bool settled;
} gr_search_node;

typedef struct gr_search {
    gr_search_node *nodes;
    gr_heap open;
    gr_arena *arena;
    uint32_t start, goal;
    bool failed; // memory ran out
} gr_search;

// `cost` must be at least the distance between the two.
static inline void gr_search_offer(gr_search *search, uint32_t from, uint32_t to, double cost) {
    gr_search_node *node = &search->nodes[to];
    cost += search->nodes[from].cost;
    if (node->settled || (node->cost > 0 && node->cost <= cost))
        return;
    node->cost = cost;
    node->parent = from;
    const double estimate = cost + gr_distance(node->position, search->nodes[search->goal].position);
    search->failed |= !gr_heap_push(search->arena, &search->open, estimate, to);
}

// Settles the cheapest open node and sets `current` to it; the caller then offers its edges. False at the goal, or when
// nothing is left to try.
static inline bool gr_search_advance(gr_search *search, uint32_t *current) {
    while (search->open.count && !search->failed) {
        *current = gr_heap_pop(&search->open);
        if (!search->nodes[*current].settled) {
            search->nodes[*current].settled = true;
            return *current != search->goal;
        }
    }
    return false;
}

// Appends the points between start and goal, if a way was found, each drawn towards its neighbours by `easing`.
// False when memory ran out.
static inline bool gr_search_trace(const gr_search *search, double easing, gr_points *points) {
    const gr_search_node *nodes = search->nodes;
    const uint32_t first = points->count;
    uint32_t after = search->goal;
    for (uint32_t at = nodes[after].parent; nodes[after].settled && at != search->start; at = nodes[at].parent) {
        const gr_vec3 between = gr_mix(nodes[after].position, nodes[nodes[at].parent].position, 0.5);
        if (!GR_PUSH(search->arena, points, gr_mix(nodes[at].position, between, easing)))
            return false;
        after = at;
    }
    for (uint32_t low = first, high = points->count; low + 1 < high; low++, high--) {
        const gr_vec3 swapped = points->items[low];
        points->items[low] = points->items[high - 1];
        points->items[high - 1] = swapped;
    }
    return !search->failed;
}
