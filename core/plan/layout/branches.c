// A POI's `branches`: dead-end passages to seeded places near its chamber.
#include "plan/layout/layout.h"

#include "base/error.h"
#include "base/trig.h"
#include "plan/forms/forms.h"
#include "plan/passages/overpass.h"

enum {
    ENDS = 60,              // places tried for the far end
    EASY_ENDS = 8,          // the first of them, which get only a few tries each
    SPARE_ENDS = 240,       // more of them, nearer to the chamber, for when all those fail
    SPARE_TRIES = 12,       // in each round of the router
    OVERLOOKING_NODES = 12, // the first nodes, from which the seed tries a dead end that is an overpass
    OVERLOOKING_ENDS = 2,   // from each
};

static gr_node dead_end(const gr_network *network, const gr_node *node, const char *name, uint64_t attempt) {
    const gr_clearances *clearances = &network->setting->clearances;
    gr_node end = {.name = name, .key = gr_node_key(network->setting->spec, name), .zone = node->zone};
    const uint64_t key = gr_hash(end.key, attempt);
    const double bearing = gr_random_between(key, 0, 0, 360);
    const double nearest = attempt < EASY_ENDS ? 14 : attempt < ENDS ? 6 : 4, farthest = attempt < ENDS ? 34 : 12;
    const double beyond = clearances->scale * gr_random_between(key, 1, nearest, farthest);
    const double out = node->reach + node->landing + beyond;
    end.floor = node->floor + beyond * clearances->grade * gr_random_between(key, 2, -0.45, 0.35);
    end.position = (gr_vec3){node->position.x + out * gr_cos(bearing), end.floor + clearances->headroom / 2,
                             node->position.z + out * gr_sin(bearing)};
    // A landform has few ways in, and its links may wall those in. A level dead end can cross them.
    if (node->landform && attempt >= EASY_ENDS) {
        const gr_vec3 floor = gr_outside_entry(&node->landform->frame, key, out);
        end.floor = floor.y;
        end.position = gr_raised(floor, clearances->headroom / 2);
    }
    return end;
}

// Whether even the least passage would clash with something at this end, so that no course need be tried.
static grotto_status is_taken(const gr_network *network, const gr_link *link, bool *taken) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_slice slice = {
        .at = {link->to.position.x, link->to.floor, link->to.position.z},
        .walked = true,
        .core = {clearances->lane + 0.35 * clearances->spacing, clearances->slab, clearances->headroom},
        .body = {gr_narrowest_walk(clearances).half_width, 0, clearances->headroom},
        .junctions = {link->from.key, link->to.key},
        .zone = link->from.zone};
    const gr_arena_mark mark = gr_arena_save(network->job->scratch);
    gr_neighbours near = {0};
    if (!gr_network_find(network, &slice, 0, &near))
        return gr_no_memory(network->job->error);
    *taken = false;
    for (uint32_t at = 0; at < near.slices.count; at++)
        *taken |= gr_slices_clash(clearances, &slice, near.slices.items[at], link->persistence != GR_BY_ANY_MEANS);
    gr_arena_rewind(network->job->scratch, mark);
    return GROTTO_OK;
}

static grotto_status add_branch(gr_network *network, const gr_node *node, const char *name, const char *pointer) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_box inner = gr_box_grow(network->setting->spec->bounds,
                                     -gr_max(clearances->lane, clearances->headroom / 2) - clearances->relief);
    for (uint64_t attempt = 0; attempt < (pointer ? ENDS + SPARE_ENDS : EASY_ENDS); attempt++) {
        const gr_persistence persistence = attempt < EASY_ENDS  ? GR_IF_EASY
                                           : attempt + 6 < ENDS ? GR_IF_ROOM
                                                                : GR_BY_ANY_MEANS;
        const gr_link link = {
            *node,       dead_end(network, node, name, attempt), &gr_plain_link,
            persistence, .pointer = pointer ? pointer : "",      .most_tries = attempt < ENDS ? 0 : SPARE_TRIES};
        if (!gr_box_contains(inner, link.to.position) ||
            (network->outline && gr_outline_depth(network->outline, link.to.position) < gr_portal_stub(clearances)))
            continue;
        bool taken = false;
        GR_TRY(is_taken(network, &link, &taken));
        const grotto_status status = taken ? GROTTO_IMPOSSIBLE : gr_route_link(network, &link);
        if (status != GROTTO_IMPOSSIBLE)
            return status;
    }
    if (!pointer)
        return GROTTO_OK;
    return gr_fail_at(network->job->error, GROTTO_IMPOSSIBLE, pointer,
                      "There is no room for \"%.80s\". Ask for fewer branches, or give the POI more space.", name);
}

static const char *branch_name(gr_network *network, const gr_node *node, uint32_t branch) {
    return gr_arena_printf(network->kept, "%s, branch %u", node->name, branch);
}

grotto_status gr_add_branches(gr_network *network, const gr_node *node, uint32_t made, uint32_t count,
                              const char *pointer) {
    for (uint32_t branch = made + 1; branch <= count; branch++) {
        const char *name = branch_name(network, node, branch);
        if (!name)
            return gr_no_memory(network->job->error);
        GR_TRY(add_branch(network, node, name, pointer));
    }
    return GROTTO_OK;
}

grotto_status gr_add_overlooking_branch(gr_network *network, const gr_node *node, gr_overlooks kind,
                                        const char *pointer) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_link_spec spec = gr_seeded_overpass(kind);
    gr_points ends = {0};
    const char *name = branch_name(network, node, 1);
    if (!name || !gr_find_overpass_ends(network, node, kind, pointer ? ENDS : OVERLOOKING_ENDS, &ends))
        return gr_no_memory(network->job->error);
    for (uint32_t at = 0; at < ends.count; at++) {
        gr_link link = {*node, dead_end(network, node, name, 0), &spec, GR_IF_ROOM, .pointer = pointer ? pointer : ""};
        link.to.floor = ends.items[at].y;
        link.to.position = gr_raised(ends.items[at], clearances->headroom / 2);
        bool taken = false;
        GR_TRY(is_taken(network, &link, &taken));
        const grotto_status status = taken ? GROTTO_IMPOSSIBLE : gr_route_link(network, &link);
        if (status != GROTTO_IMPOSSIBLE)
            return status;
    }
    return GROTTO_IMPOSSIBLE;
}

grotto_status gr_seed_overlooking_branches(gr_network *network, const gr_node *nodes, uint32_t count,
                                           uint32_t chosen[2]) {
    chosen[0] = chosen[1] = count;
    for (uint32_t turn = 0; turn < 2; turn++) {
        const gr_overlooks kind = turn ? GR_OVERLOOKS_CHAMBER : GR_OVERLOOKS_PASSAGE;
        bool wanted = network->setting->spec->passages.overpasses;
        for (uint32_t at = 0; wanted && at < network->passages.count; at++)
            wanted = !network->passages.items[at].overlook || network->passages.items[at].overlook->kind != kind;
        for (uint32_t at = 0; wanted && chosen[turn] == count && at < count && at < OVERLOOKING_NODES; at++) {
            const grotto_status status =
                at == chosen[0] ? GROTTO_IMPOSSIBLE : gr_add_overlooking_branch(network, &nodes[at], kind, NULL);
            if (status != GROTTO_OK && status != GROTTO_IMPOSSIBLE)
                return status;
            chosen[turn] = status == GROTTO_OK ? at : count;
        }
    }
    return GROTTO_OK;
}
