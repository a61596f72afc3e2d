// Automatic links: Kruskal's spanning tree, in which an edge counts only once a passage has been found for it.
#include "plan/layout/layout.h"

#include "base/error.h"
#include "base/sets.h"
#include "plan/passages/overpass.h"
#include "plan/pieces/pieces.h"

#include <stdlib.h>

enum {
    NEAREST = GR_NEAREST_LINKED,
    REMEMBERED_LINKS = 6
};

static const uint64_t overpass_effort = 1000; // stations tried

typedef struct edge {
    double cost;
    uint32_t from, to;
    bool linked;
} edge;

typedef struct linked_nodes {
    uint32_t count, nodes[REMEMBERED_LINKS];
} linked_nodes;

typedef struct linker {
    gr_network *network;
    const gr_nodes *nodes;
    double longest;
    GR_LIST(edge) edges;
    linked_nodes *linked;
    gr_link_specs *links;
} linker;

// About the length of passage that would join them.
static double cost_between(const linker *link, const gr_node *a, const gr_node *b) {
    const double run = gr_flat_distance(a->position, b->position), drop = fabs(a->floor - b->floor);
    if ((a->is_portal && b->is_portal) || run > link->longest)
        return INFINITY;
    return gr_max(run, a->radius + b->radius + 1.3 * drop / link->network->setting->clearances.grade) + 0.3 * run +
           gr_piece_toll(a, b);
}

static bool add_edge(linker *link, double cost, uint32_t a, uint32_t b) {
    return isinf(cost) ||
           GR_PUSH(link->network->job->scratch, &link->edges, (edge){cost, a < b ? a : b, a < b ? b : a, false});
}

static void keep_nearest(edge nearest[NEAREST], edge candidate) {
    int slot = NEAREST;
    for (; slot > 0 && candidate.cost < nearest[slot - 1].cost; slot--)
        if (slot < NEAREST)
            nearest[slot] = nearest[slot - 1];
    if (slot < NEAREST)
        nearest[slot] = candidate;
}

// Each node's nearest few, and the edges of Prim's tree, which join clusters that those would leave apart.
static grotto_status list_edges(linker *link) {
    const gr_job *job = link->network->job;
    const uint32_t count = link->nodes->count;
    edge *to_tree = GR_ALLOC(job->scratch, edge, count);
    if (!to_tree)
        return gr_no_memory(job->error);
    for (uint32_t node = 0; node < count; node++)
        to_tree[node] = (edge){INFINITY, 0, node, false};
    for (uint32_t node = 0, next = 0; node < count; node = next) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        edge nearest[NEAREST];
        for (int slot = 0; slot < NEAREST; slot++)
            nearest[slot] = (edge){.cost = INFINITY};
        to_tree[node].linked = true;
        next = count;
        for (uint32_t other = 0; other < count; other++) {
            const double cost =
                other == node ? INFINITY : cost_between(link, &link->nodes->items[node], &link->nodes->items[other]);
            keep_nearest(nearest, (edge){cost, node, other, false});
            if (to_tree[other].linked)
                continue;
            if (cost < to_tree[other].cost)
                to_tree[other] = (edge){cost, node, other, false};
            next = next == count || to_tree[other].cost < to_tree[next].cost ? other : next;
        }
        bool complete = add_edge(link, to_tree[node].cost, to_tree[node].from, node);
        for (int slot = 0; slot < NEAREST; slot++)
            complete &= add_edge(link, nearest[slot].cost, node, nearest[slot].to);
        if (!complete)
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

static int compare_edges(const void *first, const void *second) {
    const edge *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->from != b->from ? (a->from < b->from ? -1 : 1) : (a->to > b->to) - (a->to < b->to);
}

static void sort_edges(linker *link) {
    if (!link->edges.count)
        return;
    qsort(link->edges.items, link->edges.count, sizeof(edge), compare_edges);
    uint32_t kept = 1;
    for (uint32_t at = 1; at < link->edges.count; at++)
        if (link->edges.items[at].from != link->edges.items[kept - 1].from ||
            link->edges.items[at].to != link->edges.items[kept - 1].to)
            link->edges.items[kept++] = link->edges.items[at];
    link->edges.count = kept;
}

// Sets `linked` if a passage is found.
static grotto_status try_edge(linker *link, edge *candidate, gr_persistence persistence, gr_overlooks overlooks) {
    const uint32_t ends[2] = {candidate->from, candidate->to};
    for (int end = 0; end < 2; end++)
        if ((link->nodes->items[ends[end]].is_portal && link->linked[ends[end]].count) ||
            gr_check_spare_door(link->network, &link->nodes->items[ends[end]]) != GROTTO_OK)
            return GROTTO_OK;
    gr_link_spec spec = overlooks ? gr_seeded_overpass(overlooks) : gr_plain_link;
    spec.from = ends[0];
    spec.to = ends[1];
    const gr_link request = {link->nodes->items[ends[0]], link->nodes->items[ends[1]], &spec, persistence,
                             .pointer = "/pois"};
    const grotto_status status = gr_route_link(link->network, &request);
    if (status != GROTTO_OK)
        return status == GROTTO_IMPOSSIBLE ? GROTTO_OK : status;
    candidate->linked = true;
    for (int end = 0; end < 2; end++)
        if (link->linked[ends[end]].count < REMEMBERED_LINKS)
            link->linked[ends[end]].nodes[link->linked[ends[end]].count++] = ends[1 - end];
    return GR_PUSH(link->network->kept, link->links, spec) ? GROTTO_OK : gr_no_memory(link->network->job->error);
}

static grotto_status grow_tree(linker *link, bool must_join) {
    const gr_job *job = link->network->job;
    uint32_t *parts = gr_sets_create(job->scratch, link->nodes->count);
    if (!parts)
        return gr_no_memory(job->error);
    for (gr_persistence persistence = GR_IF_ROOM; persistence <= GR_BY_ANY_MEANS; persistence++) {
        for (uint32_t at = 0; at < link->edges.count; at++) {
            edge *candidate = &link->edges.items[at];
            if (gr_set_of(parts, candidate->from) == gr_set_of(parts, candidate->to))
                continue;
            GR_TRY(try_edge(link, candidate, persistence, GR_OVERLOOKS_NOTHING));
            if (candidate->linked)
                gr_sets_join(parts, candidate->from, candidate->to);
        }
    }
    // If this fails, the job's error already says why the last passage was refused.
    for (uint32_t at = 0; must_join && at < link->edges.count; at++) {
        edge *candidate = &link->edges.items[at];
        if (gr_set_of(parts, candidate->from) != gr_set_of(parts, candidate->to))
            return GROTTO_IMPOSSIBLE;
    }
    return GROTTO_OK;
}

static bool closes_a_triangle(const linker *link, const edge *candidate) {
    const linked_nodes *a = &link->linked[candidate->from], *b = &link->linked[candidate->to];
    for (uint32_t first = 0; first < a->count; first++)
        for (uint32_t second = 0; second < b->count; second++)
            if (a->nodes[first] == b->nodes[second])
                return true;
    return false;
}

grotto_status gr_refuse_loops(grotto_error *error, double most, double wanted) {
    return gr_fail_at(error, GROTTO_IMPOSSIBLE, "/loops",
                      "Only %.0f of the %.0f loops could fit between these POIs. Ask for fewer loops, or more POIs.",
                      most, wanted);
}

// Overpasses cross a passage and skirt a chamber by turns. Each has a budget, and a kind that spends it is given up.
static grotto_status add_overpasses(linker *link, uint32_t wanted, uint32_t *made) {
    const gr_network *network = link->network;
    const uint32_t count = link->edges.count;
    uint32_t next[] = {0, 0}; // the edge to try, for each kind
    for (uint32_t turn = 0; *made < wanted && (next[0] < count || next[1] < count); turn ^= 1) {
        const uint64_t last_effort = network->effort + overpass_effort;
        for (const uint32_t before = *made; *made == before && next[turn] < count;) {
            edge *candidate = &link->edges.items[next[turn]++];
            if (candidate->linked)
                continue;
            GR_TRY(gr_check_cancel(network->job->cancel, network->job->error));
            GR_TRY(try_edge(link, candidate, GR_IF_ROOM, turn ? GR_OVERLOOKS_CHAMBER : GR_OVERLOOKS_PASSAGE));
            *made += candidate->linked;
            next[turn] = !candidate->linked && network->effort > last_effort ? count : next[turn];
        }
    }
    return GROTTO_OK;
}

// A long loop is more fun to explore, so links that would only close a triangle are tried last.
static grotto_status add_loops(linker *link, gr_linking linking) {
    uint32_t made = 0, possible = link->edges.count - link->links->count;
    if (link->network->setting->spec->passages.overpasses)
        GR_TRY(add_overpasses(link, linking.loops > linking.overpasses ? linking.loops : linking.overpasses, &made));
    for (int pass = 0; pass < (linking.must_loop ? 3 : 2); pass++) {
        for (uint32_t at = 0; at < link->edges.count && made < linking.loops; at++) {
            edge *candidate = &link->edges.items[at];
            if (candidate->linked || (pass < 2 && closes_a_triangle(link, candidate) != (pass == 1)))
                continue;
            GR_TRY(try_edge(link, candidate, pass < 2 ? GR_IF_ROOM : GR_BY_ANY_MEANS, GR_OVERLOOKS_NOTHING));
            made += candidate->linked;
            possible -= pass == 2 && !candidate->linked;
            if (linking.must_loop && possible < linking.loops)
                break;
        }
    }
    if (made < linking.loops && linking.must_loop)
        return gr_refuse_loops(link->network->job->error, possible, linking.loops);
    return GROTTO_OK;
}

grotto_status gr_link_nodes(gr_network *network, const gr_nodes *nodes, gr_linking linking, gr_link_specs *links) {
    linker link = {.network = network, .nodes = nodes, .longest = linking.longest, .links = links};
    link.linked = GR_ZEROED(network->job->scratch, linked_nodes, nodes->count);
    if (!link.linked)
        return gr_no_memory(network->job->error);
    network->has_seeded_links = true;
    GR_TRY(list_edges(&link));
    sort_edges(&link);
    const double spare = gr_max(0, link.edges.count - (nodes->count - 1.0));
    if (linking.must_loop && isinf(linking.longest) && nodes->count && linking.loops > spare)
        return gr_refuse_loops(network->job->error, spare, linking.loops);
    GR_TRY(grow_tree(&link, linking.must_join));
    return add_loops(&link, linking);
}
