// The result is that of comparing every node with every other, with ties going to the lower number. But the nodes are
// put in groups on the map, and a group is passed over when it is too far away to change anything.
#include "plan/layout/edges.h"

#include "base/error.h"
#include "plan/pieces/pieces.h"

#include <stdlib.h>

enum {
    NEAREST = GR_NEAREST_LINKED,
    GROUP = 64, // nodes
};

static const double least_cost_a_metre = 1.29; // on the map; a little under what cost_between gives

typedef struct member {
    double order;
    uint32_t node;
} member;

typedef struct group {
    const member *first, *end;
    gr_box box;
    // Of its nodes that are outside the tree: the cheapest to reach, or NULL, and the cost of the dearest.
    const gr_edge *cheapest;
    double dearest;
} group;

typedef struct finder {
    const gr_network *network;
    const gr_node *nodes;
    double longest;
    gr_edge *to_tree; // from each node; `linked` once it is in the tree
    group *groups;
    uint32_t group_count, *group_of;
} finder;

static double cost_between(const finder *find, const gr_node *a, const gr_node *b) {
    const double run = gr_flat_distance(a->position, b->position), drop = fabs(a->floor - b->floor);
    if (a == b || (a->is_portal && b->is_portal) || run > find->longest)
        return INFINITY;
    return gr_max(run, a->radius + b->radius + 1.3 * drop / find->network->setting->clearances.grade) + 0.3 * run +
           gr_piece_toll(a, b);
}

static int compare_members(const void *first, const void *second) {
    const member *a = first, *b = second;
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : (a->node > b->node) - (a->node < b->node);
}

// Halves them across their longer side until they fit in a group.
static void make_groups(finder *find, member *first, uint32_t count) {
    gr_box box = gr_box_empty();
    for (uint32_t at = 0; at < count; at++)
        box = gr_box_union(box, gr_box_around(find->nodes[first[at].node].position, 0));
    if (count <= GROUP) {
        for (uint32_t at = 0; at < count; at++)
            find->group_of[first[at].node] = find->group_count;
        find->groups[find->group_count++] = (group){.first = first, .end = first + count, .box = box};
        return;
    }
    const int axis = box.max.x - box.min.x > box.max.z - box.min.z ? 0 : 2;
    for (uint32_t at = 0; at < count; at++)
        first[at].order = gr_axis(find->nodes[first[at].node].position, axis);
    qsort(first, count, sizeof *first, compare_members);
    const uint32_t half = (count / GROUP + 1) / 2 * GROUP;
    make_groups(find, first, half);
    make_groups(find, first + half, count - half);
}

static int compare_edges(const void *first, const void *second) {
    const gr_edge *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->from != b->from ? (a->from < b->from ? -1 : 1) : (a->to > b->to) - (a->to < b->to);
}

static void sum_up(const finder *find, group *some) {
    some->cheapest = NULL;
    some->dearest = 0;
    for (const member *at = some->first; at < some->end; at++) {
        const gr_edge *edge = &find->to_tree[at->node];
        if (edge->linked)
            continue;
        some->cheapest = !some->cheapest || compare_edges(edge, some->cheapest) < 0 ? edge : some->cheapest;
        some->dearest = gr_max(some->dearest, edge->cost);
    }
}

static void keep_nearest(gr_edge nearest[NEAREST], gr_edge candidate) {
    int slot = NEAREST;
    for (; slot > 0 && compare_edges(&candidate, &nearest[slot - 1]) < 0; slot--)
        if (slot < NEAREST)
            nearest[slot] = nearest[slot - 1];
    if (slot < NEAREST)
        nearest[slot] = candidate;
}

// Offers the group's nodes an edge to `node`, which has just joined the tree.
static void compare_with(const finder *find, uint32_t node, group *some, gr_edge nearest[NEAREST]) {
    for (const member *at = some->first; at < some->end; at++) {
        const gr_edge edge = {cost_between(find, &find->nodes[node], &find->nodes[at->node]), at->node, node, false};
        keep_nearest(nearest, edge);
        if (!find->to_tree[edge.from].linked && edge.cost < find->to_tree[edge.from].cost)
            find->to_tree[edge.from] = edge;
    }
    sum_up(find, some);
}

// Returns the node that joins next, or NULL.
static const gr_edge *join_tree(const finder *find, uint32_t node, gr_edge nearest[NEAREST]) {
    const gr_vec3 place = find->nodes[node].position;
    group *own = &find->groups[find->group_of[node]];
    find->to_tree[node].linked = true;
    compare_with(find, node, own, nearest);
    const gr_edge *next = NULL;
    for (group *some = find->groups; some < find->groups + find->group_count; some++) {
        const double x = place.x - gr_clamp(place.x, some->box.min.x, some->box.max.x);
        const double z = place.z - gr_clamp(place.z, some->box.min.z, some->box.max.z);
        const double reach =
            gr_min(gr_max(some->dearest, nearest[NEAREST - 1].cost) / least_cost_a_metre, find->longest + 1);
        if (some != own && x * x + z * z <= reach * reach)
            compare_with(find, node, some, nearest);
        next = some->cheapest && (!next || compare_edges(some->cheapest, next) < 0) ? some->cheapest : next;
    }
    return next;
}

static bool add_edge(gr_arena *arena, gr_edges *edges, gr_edge edge) {
    const uint32_t a = edge.from, b = edge.to;
    return isinf(edge.cost) || GR_PUSH_LARGE(arena, edges, (gr_edge){edge.cost, a < b ? a : b, a < b ? b : a, false});
}

static void sort_edges(gr_edges *edges) {
    if (!edges->count)
        return;
    qsort(edges->items, edges->count, sizeof(gr_edge), compare_edges);
    uint32_t kept = 1;
    for (uint32_t at = 1; at < edges->count; at++)
        if (edges->items[at].from != edges->items[kept - 1].from || edges->items[at].to != edges->items[kept - 1].to)
            edges->items[kept++] = edges->items[at];
    edges->count = kept;
}

grotto_status gr_list_edges(const gr_network *network, const gr_nodes *nodes, double longest, gr_edges *edges) {
    const gr_job *job = network->job;
    const uint32_t count = nodes->count;
    member *members = GR_ALLOC(job->scratch, member, count);
    finder find = {network,
                   nodes->items,
                   longest,
                   GR_ALLOC(job->scratch, gr_edge, count),
                   GR_ALLOC(job->scratch, group, count / GROUP + 1),
                   .group_of = GR_ALLOC(job->scratch, uint32_t, count)};
    if (!members || !find.to_tree || !find.groups || !find.group_of)
        return gr_no_memory(job->error);
    for (uint32_t node = 0; node < count; node++) {
        members[node].node = node;
        find.to_tree[node] = (gr_edge){INFINITY, node, 0, false};
    }
    make_groups(&find, members, count);
    for (uint32_t at = 0; at < find.group_count; at++)
        sum_up(&find, &find.groups[at]);
    for (const gr_edge *next = count ? find.to_tree : NULL; next;) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        gr_edge nearest[NEAREST];
        for (int slot = 0; slot < NEAREST; slot++)
            nearest[slot] = (gr_edge){.cost = INFINITY};
        bool complete = add_edge(job->scratch, edges, *next);
        next = join_tree(&find, next->from, nearest);
        for (int slot = 0; slot < NEAREST; slot++)
            complete &= add_edge(job->scratch, edges, nearest[slot]);
        if (!complete)
            return gr_no_memory(job->error);
    }
    sort_edges(edges);
    return GROTTO_OK;
}
