// Routing the spec's own links. An early passage may take the only way that a later one had, so a link that is refused
// is given first choice, and all are routed again.
#include "plan/layout/layout.h"

#include "base/error.h"
#include "plan/passages/rehearsal.h"

enum {
    FIRST_RESTARTS = 3, // made whatever they cost
    MOST_RESTARTS = 16,
    PRIORITIES = MOST_RESTARTS + 5
};

static const uint64_t restart_effort = 250000; // stations tried, after which the other restarts are not made

// The lowest is routed first: those with the least freedom, which are gates and drops, then walked links, then the
// rest. Values below MOST_RESTARTS are kept for links that were refused.
static uint8_t usual_priority(const gr_link_spec *link) {
    const bool drawn = link->via_count || gr_route_methods[link->route]->exact;
    return (uint8_t)(MOST_RESTARTS + (link->gate || link->traverse == GR_DROP ? 0
                                      : link->traverse == GR_WALK             ? (drawn ? 1 : 2)
                                                                              : (drawn ? 3 : 4)));
}

typedef struct routing {
    const gr_nodes *nodes;
    bool may_corner;
    const uint32_t *order; // of the spec's links, from the next to be routed
} routing;

static grotto_status route_one(gr_network *network, const routing *links, uint32_t turn) {
    const gr_link_spec *link = &network->setting->spec->links[links->order[turn]];
    char pointer[32];
    snprintf(pointer, sizeof pointer, "/links/%u", links->order[turn]);
    return gr_route_link(network, &(gr_link){.from = links->nodes->items[link->from],
                                             .to = links->nodes->items[link->to],
                                             .spec = link,
                                             .persistence = GR_BY_ANY_MEANS,
                                             .pointer = pointer,
                                             .may_corner = links->may_corner});
}

static void rehearse_one(void *links, uint32_t turn, gr_network *copy) {
    route_one(copy, links, turn);
}

// `last` is set to the link that was tried last.
static grotto_status route_by_priority(gr_network *network, const gr_nodes *nodes, const uint8_t *priorities,
                                       bool may_corner, gr_passage *passages, uint32_t *last) {
    const uint32_t count = network->setting->spec->link_count;
    uint32_t *order = GR_ZEROED(network->job->scratch, uint32_t, count), listed = 0;
    if (!order)
        return gr_no_memory(network->job->error);
    for (int priority = 0; priority < PRIORITIES; priority++)
        for (uint32_t at = 0; at < count; at++)
            if (priorities[at] == priority)
                order[listed++] = at;
    for (uint32_t turn = 0; turn < count; turn++) {
        routing links = {nodes, may_corner, order + turn};
        if (turn % GR_MOST_REHEARSED == 0)
            GR_TRY(gr_rehearse(network, (uint32_t)gr_min(count - turn, GR_MOST_REHEARSED), rehearse_one, &links));
        *last = order[turn];
        GR_TRY(route_one(network, &links, 0));
        passages[*last] = network->passages.items[network->passages.count - 1];
    }
    return GROTTO_OK;
}

grotto_status gr_remove_passages(gr_network *network, uint32_t kept) {
    const gr_slice *slices = network->obstacles.slices.items;
    gr_end_rehearsals(network);
    network->obstacles = (gr_obstacles){0};
    network->passages.count = 0;
    for (uint32_t at = 0; at < kept; at++)
        GR_TRY(gr_network_add_obstacle(network, &slices[at]));
    return GROTTO_OK;
}

static grotto_status route_with_restarts(gr_network *network, const gr_nodes *nodes, bool may_corner, int restarts) {
    const gr_spec *spec = network->setting->spec;
    gr_passage *passages = GR_ALLOC(network->job->scratch, gr_passage, spec->link_count);
    uint8_t *priorities = GR_ALLOC(network->job->scratch, uint8_t, spec->link_count);
    if (!passages || !priorities)
        return gr_no_memory(network->job->error);
    for (uint32_t at = 0; at < spec->link_count; at++)
        priorities[at] = usual_priority(&spec->links[at]);
    const uint32_t earlier_obstacles = network->obstacles.slices.count;
    const uint64_t last_effort = network->effort + restart_effort;
    uint32_t refused = 0;
    grotto_status status = route_by_priority(network, nodes, priorities, may_corner, passages, &refused);
    for (int restart = 0; restart < restarts && status == GROTTO_IMPOSSIBLE && network->passages.count; restart++) {
        if (restart >= FIRST_RESTARTS && network->effort > last_effort)
            break;
        priorities[refused] = (uint8_t)(MOST_RESTARTS - 1 - restart);
        GR_TRY(gr_remove_passages(network, earlier_obstacles));
        status = route_by_priority(network, nodes, priorities, may_corner, passages, &refused);
    }
    for (uint32_t at = 0; status == GROTTO_OK && at < spec->link_count; at++)
        network->passages.items[at] = passages[at];
    return status;
}

// Passages can part only on the level, and the more of them leave a chamber, the farther out that is.
static double landing_for_each(const gr_network *network) {
    return 0.3 * gr_usual_landing(&network->setting->clearances);
}

// `hubs` is a copy of the nodes, with a longer landing for each walked link. False when memory runs out.
static bool lengthen_for_links(const gr_network *network, const gr_nodes *nodes, gr_nodes *hubs) {
    const gr_spec *spec = network->setting->spec;
    *hubs = *nodes;
    hubs->items = gr_arena_copy(network->job->scratch, nodes->items, nodes->count, sizeof *nodes->items);
    for (uint32_t at = 0; hubs->items && at < spec->link_count; at++) {
        const uint32_t ends[2] = {spec->links[at].from, spec->links[at].to};
        for (int end = 0; end < 2 && spec->links[at].traverse != GR_ANY; end++)
            hubs->items[ends[end]].landing += landing_for_each(network);
    }
    return hubs->items;
}

bool gr_lengthen_for_branches(const gr_network *network, const gr_nodes *nodes, gr_nodes *hubs) {
    const gr_spec *spec = network->setting->spec;
    if (!lengthen_for_links(network, nodes, hubs))
        return false;
    for (uint32_t at = 0; at < spec->poi_count; at++) {
        const uint32_t branches = spec->pois[at].branches;
        hubs->items[at].landing =
            branches ? hubs->items[at].landing + landing_for_each(network) * branches : nodes->items[at].landing;
    }
    return true;
}

// Each stage is tried only if those before it fail: curves, then corners at via points, then longer landings.
grotto_status gr_route_links(gr_network *network, const gr_nodes *nodes) {
    const gr_spec *spec = network->setting->spec;
    const uint32_t earlier_obstacles = network->obstacles.slices.count;
    grotto_status status = route_with_restarts(network, nodes, false, FIRST_RESTARTS);
    bool has_via = false;
    for (uint32_t at = 0; at < spec->link_count; at++)
        has_via |= spec->links[at].via_count > 0;
    if (status == GROTTO_IMPOSSIBLE && has_via) {
        GR_TRY(gr_remove_passages(network, earlier_obstacles));
        status = route_with_restarts(network, nodes, true, FIRST_RESTARTS);
    }
    // A link that fails before any other is routed has no passage in its way.
    if (status != GROTTO_IMPOSSIBLE || !network->passages.count)
        return status;
    gr_nodes hubs;
    if (!lengthen_for_links(network, nodes, &hubs))
        return gr_no_memory(network->job->error);
    GR_TRY(gr_remove_passages(network, earlier_obstacles));
    return route_with_restarts(network, &hubs, true, MOST_RESTARTS);
}
