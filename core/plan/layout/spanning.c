// Automatic links: Kruskal's spanning tree, in which an edge counts only once a passage has been found for it.
#include "base/error.h"
#include "base/sets.h"
#include "plan/layout/edges.h"
#include "plan/passages/overpass.h"
#include "plan/passages/rehearsal.h"
#include "plan/pieces/pieces.h"

enum {
    REMEMBERED_LINKS = 6
};

static const uint64_t overpass_effort = 1000; // stations tried

typedef struct linked_nodes {
    uint32_t count, nodes[REMEMBERED_LINKS];
} linked_nodes;

typedef struct linker {
    gr_network *network;
    const gr_nodes *nodes;
    gr_edges edges;
    linked_nodes *linked;
    gr_link_specs *links;
    const gr_edge *coming[GR_MOST_REHEARSED]; // what is being rehearsed
} linker;

static grotto_status route_edge(gr_network *network, const gr_nodes *nodes, const gr_edge *edge, gr_link_spec *spec,
                                gr_persistence persistence) {
    spec->from = edge->from;
    spec->to = edge->to;
    return gr_route_link(
        network, &(gr_link){nodes->items[edge->from], nodes->items[edge->to], spec, persistence, .pointer = "/pois"});
}

static void rehearse_edge(void *work, uint32_t index, gr_network *copy) {
    const linker *link = work;
    gr_link_spec spec = gr_plain_link;
    route_edge(copy, link->nodes, link->coming[index], &spec, GR_IF_ROOM);
}

// Sets `linked` if a passage is found.
static grotto_status try_edge(linker *link, gr_edge *candidate, gr_persistence persistence, gr_overlooks overlooks) {
    const uint32_t ends[2] = {candidate->from, candidate->to};
    for (int end = 0; end < 2; end++)
        if ((link->nodes->items[ends[end]].is_portal && link->linked[ends[end]].count) ||
            gr_check_spare_door(link->network, &link->nodes->items[ends[end]]) != GROTTO_OK)
            return GROTTO_OK;
    gr_link_spec spec = overlooks ? gr_seeded_overpass(overlooks) : gr_plain_link;
    const grotto_status status = route_edge(link->network, link->nodes, candidate, &spec, persistence);
    if (status != GROTTO_OK)
        return status == GROTTO_IMPOSSIBLE ? GROTTO_OK : status;
    candidate->linked = true;
    for (int end = 0; end < 2; end++)
        if (link->linked[ends[end]].count < REMEMBERED_LINKS)
            link->linked[ends[end]].nodes[link->linked[ends[end]].count++] = ends[1 - end];
    return GR_PUSH_LARGE(link->network->kept, link->links, spec) ? GROTTO_OK : gr_no_memory(link->network->job->error);
}

// The edges from `*next` on that the tree will take if each finds a way. `next` is moved past them.
static grotto_status rehearse_tree(linker *link, const uint32_t *parts, uint32_t *next) {
    const gr_job *job = link->network->job;
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    uint32_t count = 0, *hoped = gr_arena_copy(job->scratch, parts, link->nodes->count, sizeof *parts);
    if (!hoped)
        return gr_no_memory(job->error);
    for (; *next < link->edges.count && count < GR_MOST_REHEARSED; ++*next)
        if (gr_sets_join(hoped, link->edges.items[*next].from, link->edges.items[*next].to))
            link->coming[count++] = &link->edges.items[*next];
    gr_arena_rewind(job->scratch, mark);
    return gr_rehearse(link->network, count, rehearse_edge, link);
}

static grotto_status grow_tree(linker *link, bool must_join) {
    const gr_job *job = link->network->job;
    uint32_t *parts = gr_sets_create(job->scratch, link->nodes->count);
    if (!parts)
        return gr_no_memory(job->error);
    for (gr_persistence persistence = GR_IF_ROOM; persistence <= GR_BY_ANY_MEANS; persistence++) {
        for (uint32_t at = 0, rehearsed = 0; at < link->edges.count; at++) {
            if (at == rehearsed)
                GR_TRY(rehearse_tree(link, parts, &rehearsed));
            gr_edge *candidate = &link->edges.items[at];
            if (gr_set_of(parts, candidate->from) == gr_set_of(parts, candidate->to))
                continue;
            GR_TRY(try_edge(link, candidate, persistence, GR_OVERLOOKS_NOTHING));
            if (candidate->linked)
                gr_sets_join(parts, candidate->from, candidate->to);
        }
    }
    // If this fails, the job's error already says why the last passage was refused.
    for (uint32_t at = 0; must_join && at < link->edges.count; at++) {
        gr_edge *candidate = &link->edges.items[at];
        if (gr_set_of(parts, candidate->from) != gr_set_of(parts, candidate->to))
            return GROTTO_IMPOSSIBLE;
    }
    return GROTTO_OK;
}

static bool closes_a_triangle(const linker *link, const gr_edge *candidate) {
    const linked_nodes *a = &link->linked[candidate->from], *b = &link->linked[candidate->to];
    for (uint32_t first = 0; first < a->count; first++)
        for (uint32_t second = 0; second < b->count; second++)
            if (a->nodes[first] == b->nodes[second])
                return true;
    return false;
}

grotto_status gr_refuse_loops(grotto_error *error, double most, double wanted) {
    return gr_fail_at(error, GROTTO_IMPOSSIBLE, "/loops",
                      "No more than %.0f of the %.0f loops can fit between these POIs, and perhaps far fewer. Ask for "
                      "fewer loops, or more POIs.",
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
            gr_edge *candidate = &link->edges.items[next[turn]++];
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

static bool suits_pass(const linker *link, const gr_edge *candidate, int pass) {
    return !candidate->linked && (pass == 2 || closes_a_triangle(link, candidate) == (pass == 1));
}

// As rehearse_tree, for at most `wanted` loops.
static grotto_status rehearse_loops(linker *link, int pass, uint32_t wanted, uint32_t *next) {
    uint32_t count = 0;
    for (; *next < link->edges.count && count < GR_MOST_REHEARSED && count < wanted; ++*next)
        if (suits_pass(link, &link->edges.items[*next], pass))
            link->coming[count++] = &link->edges.items[*next];
    return gr_rehearse(link->network, count, rehearse_edge, link);
}

// A long loop is more fun to explore, so links that would only close a triangle are tried last.
static grotto_status add_loops(linker *link, gr_linking linking) {
    uint32_t made = 0, possible = link->edges.count - link->links->count;
    if (link->network->setting->spec->passages.overpasses)
        GR_TRY(add_overpasses(link, linking.loops > linking.overpasses ? linking.loops : linking.overpasses, &made));
    for (int pass = 0; pass < (linking.must_loop ? 3 : 2); pass++) {
        for (uint32_t at = 0, rehearsed = 0; at < link->edges.count && made < linking.loops; at++) {
            if (at == rehearsed)
                GR_TRY(rehearse_loops(link, pass, linking.loops - made, &rehearsed));
            gr_edge *candidate = &link->edges.items[at];
            if (!suits_pass(link, candidate, pass))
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
    linker link = {.network = network, .nodes = nodes, .links = links};
    link.linked = GR_ZEROED(network->job->scratch, linked_nodes, nodes->count);
    if (!link.linked)
        return gr_no_memory(network->job->error);
    network->has_seeded_links = true;
    GR_TRY(gr_list_edges(network, nodes, linking.longest, &link.edges));
    const double spare = gr_max(0, link.edges.count - (nodes->count - 1.0));
    if (linking.must_loop && isinf(linking.longest) && nodes->count && linking.loops > spare)
        return gr_refuse_loops(network->job->error, spare, linking.loops);
    GR_TRY(grow_tree(&link, linking.must_join));
    return add_loops(&link, linking);
}
