// Builds the home network, which is the one that holds the spec's own POIs and links: chambers, openings, links, dead
// ends and spawns, in that order.
#include "plan/layout/layout.h"

#include "base/error.h"
#include "plan/automata/automata.h"
#include "plan/forms/forms.h"
#include "plan/passages/draft.h"
#include "plan/passages/rehearsal.h"
#include "plan/pieces/pieces.h"
#include "plan/terrain/openings.h"

static const double longest_link = 8192, longest_in_all = 2.5e6; // metres, as the crow flies
static const double most_chamber_cells = 4e8, most_cells_in_a_chamber = 3.2e7;
static const double longest_endless_link = 400; // farther POIs are joined by the endless network instead

static bool is_shaped_by_automata(const gr_spec *spec, uint32_t poi, uint32_t *next_named) {
    const gr_automata_spec *automata = &spec->automata;
    const bool named =
        automata->where == GR_AUTOMATA_NAMED && *next_named < automata->poi_count && automata->pois[*next_named] == poi;
    *next_named += named;
    return named || automata->where == GR_AUTOMATA_CHAMBERS;
}

static grotto_status check_room(const gr_network *network, const gr_chamber_def *def, uint32_t poi) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_box bounds = network->setting->spec->bounds;
    const double up = gr_poi_air_radius(clearances), out = def->walked ? gr_max(up, clearances->lane) : up;
    const gr_box inner = {gr_add(bounds.min, (gr_vec3){out, up, out}), gr_sub(bounds.max, (gr_vec3){out, up, out})};
    const double height = gr_max(2 * up, def->walked ? clearances->headroom + clearances->voxel : 0);
    const bool too_low = bounds.max.y - bounds.min.y < height;
    if (too_low || gr_box_is_empty(inner))
        return gr_fail_at(
            network->job->error, GROTTO_IMPOSSIBLE, "/bounds",
            "The bounds are too small for a chamber%s: make them at least %d cm %s, or use smaller voxels.",
            def->walked ? " that the agent can stand in" : "", (int)ceil(100 * (too_low ? height : 2 * out)),
            too_low ? "high" : "wide both ways");
    if (gr_box_contains(inner, def->poi->position))
        return GROTTO_OK;
    char pointer[32];
    snprintf(pointer, sizeof pointer, "/pois/%u", poi);
    return gr_fail_at(
        network->job->error, GROTTO_IMPOSSIBLE, pointer,
        "\"%.80s\" is too near the bounds, where the cave is sealed: keep it %d cm from their sides, and %d "
        "cm from their top and bottom.",
        def->poi->name, (int)ceil(100 * out), (int)ceil(100 * up));
}

static grotto_status check_lengths(const gr_spec *spec, grotto_error *error) {
    double total = 0;
    for (uint32_t at = 0; at < spec->link_count; at++) {
        const gr_link_spec *link = &spec->links[at];
        gr_vec3 last = spec->pois[link->from].position;
        double length = 0;
        for (uint32_t via = 0; via < link->via_count; last = link->via[via++])
            length += gr_distance(last, link->via[via]);
        length += gr_distance(last, spec->pois[link->to].position);
        total += length;
        if (length <= longest_link && total <= longest_in_all)
            continue;
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/links/%u", at);
        return gr_fail_at(error, GROTTO_OVER_LIMIT, pointer, "The limit on the length of %s is %.0f m.",
                          length > longest_link ? "a link" : "all the links together",
                          length > longest_link ? longest_link : longest_in_all);
    }
    return GROTTO_OK;
}

static grotto_status check_cells(const gr_spec *spec, const gr_chamber_def *defs, const gr_chamber *chambers,
                                 grotto_error *error) {
    double total = 0;
    for (uint32_t at = 0; at < spec->poi_count; at++) {
        const double cells = defs[at].automaton ? gr_chamber_cell_count(spec, &chambers[at]) : 0;
        total += cells;
        if (cells > most_cells_in_a_chamber || total > most_chamber_cells)
            return gr_fail_at(
                error, GROTTO_OVER_LIMIT, "/automata/cell_size",
                "The automata pass the limit of %.0f cells in one chamber or %.0f in all. Use larger cells.",
                most_cells_in_a_chamber, most_chamber_cells);
    }
    return GROTTO_OK;
}

static grotto_status add_chambers(gr_network *network, gr_chamber_def *defs, gr_nodes *nodes) {
    const gr_spec *spec = network->setting->spec;
    const gr_job *job = network->job;
    gr_chamber *chambers = GR_ALLOC(job->scratch, gr_chamber, spec->poi_count);
    if (!chambers)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < spec->link_count; at++)
        if (spec->links[at].traverse != GR_ANY)
            defs[spec->links[at].from].walked = defs[spec->links[at].to].walked = true;
    for (uint32_t at = 0, next_named = 0; at < spec->poi_count; at++) {
        const gr_poi_spec *poi = defs[at].poi = &spec->pois[at];
        defs[at].walked |= spec->endless || poi->branches || (!spec->links_listed && spec->poi_count > 1);
        defs[at].walked |= spec->terrain.enabled && poi->kind == GR_POI_ENTRANCE;
        defs[at].automaton = is_shaped_by_automata(spec, at, &next_named) && gr_fits_an_automaton(spec, poi->radius) &&
                             !gr_is_piece(poi);
        GR_TRY(check_room(network, &defs[at], at));
        chambers[at] = gr_shape_chamber(network->setting, &defs[at]);
        gr_frame frame;
        if (gr_form_of(poi->form) && gr_frame_form(spec, &network->setting->clearances, poi, &frame) &&
            !gr_give_landform(&network->setting->clearances, &frame, defs[at].automaton, network->kept, &chambers[at]))
            return gr_no_memory(job->error);
    }
    GR_TRY(gr_make_room_for_pieces(network, defs, chambers));
    GR_TRY(check_cells(spec, defs, chambers, job->error));
    GR_TRY(gr_find_zones(spec, job, defs));
    const gr_arena_mark mark = gr_arena_save(network->job->scratch);
    GR_TRY(gr_part_chambers(network, defs, chambers));
    gr_arena_rewind(network->job->scratch, mark);
    for (uint32_t at = 0; at < spec->poi_count; at++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        GR_TRY(gr_add_chamber(network, chambers[at], defs[at].zone, nodes));
    }
    return GROTTO_OK;
}

// Dead ends are dug after the links. A link that nobody walks may pass close under a room's pad, where it would block
// the first station of every one of them, so the pad takes up that station's room as well.
static void save_room_for_branches(gr_network *network) {
    const gr_spec *spec = network->setting->spec;
    const gr_clearances *clearances = &network->setting->clearances;
    for (uint32_t end = 0; gr_generator_of(spec->generator)->sure_joins && end < 2 * spec->link_count; end++) {
        const gr_link_spec *link = &spec->links[end / 2];
        const uint32_t poi = end % 2 ? link->to : link->from;
        const gr_chamber *room = &network->chambers.items[poi];
        if (link->traverse != GR_ANY || !spec->pois[poi].branches || room->landform || room->piece)
            continue;
        gr_cylinder *pad = &network->obstacles.slices.items[poi].core;
        const gr_cylinder walk = gr_walk_core(clearances);
        *pad = (gr_cylinder){gr_max(pad->radius, walk.radius), gr_max(pad->below, walk.below), pad->above};
    }
}

// Drops the length, which only guides placing, and states the size of a walk that may be dug larger than its radius.
// That is rounded down, so that it asks for nothing more.
static void resolve_link(const gr_clearances *clearances, gr_link_spec *link) {
    const gr_station least = gr_narrowest_walk(clearances);
    const double slimmest = 0.7; // the least half width or half height of a named profile, in radii
    link->length = NAN;
    if (link->traverse != GR_ANY && slimmest * link->radius < gr_max(least.half_width, least.half_height)) {
        link->min_width = gr_max(link->min_width, floor(200 * least.half_width - 1e-6) / 100);
        link->min_height = gr_max(link->min_height, floor(200 * least.half_height - 1e-6) / 100);
    }
}

static grotto_status write_out_links(gr_network *network, gr_spec *spec, const gr_nodes *nodes) {
    gr_link_specs links = {0};
    if (spec->links_listed) {
        links.items = gr_arena_copy(network->kept, spec->links, spec->link_count, sizeof *spec->links);
        if (!links.items)
            return gr_no_memory(network->job->error);
        for (links.count = 0; links.count < spec->link_count; links.count++)
            resolve_link(&network->setting->clearances, &links.items[links.count]);
        GR_TRY(gr_route_links(network, nodes));
    } else {
        const gr_linking linking = {
            .longest = spec->endless ? longest_endless_link * network->setting->clearances.scale : INFINITY,
            .loops = gr_is_given(spec->loops) ? (uint32_t)spec->loops : spec->poi_count / 5,
            .must_join = true,
            .must_loop = gr_is_given(spec->loops),
        };
        GR_TRY(gr_link_nodes(network, nodes, linking, &links));
    }
    for (uint32_t at = 0; at < links.count; at++) {
        gr_passage *passage = &network->passages.items[at];
        passage->link = &links.items[at];
        for (int end = 0; end < 2; end++)
            links.items[at].doors[end] = passage->doors[end] ? passage->doors[end]->spec->name : NULL;
    }
    spec->links = links.items;
    spec->link_count = links.count;
    spec->links_listed = true;
    spec->loops = NAN;
    return GROTTO_OK;
}

// Those that the seed makes are written back, and are made in the same order from the resolved spec.
static grotto_status add_overlooking_branches(gr_network *network, gr_poi_spec *pois, const gr_nodes *nodes,
                                              bool seeded) {
    uint32_t chosen[2] = {nodes->count, nodes->count};
    if (seeded)
        GR_TRY(gr_seed_overlooking_branches(network, nodes->items, nodes->count, chosen));
    for (gr_overlooks kind = GR_OVERLOOKS_PASSAGE; kind <= GR_OVERLOOKS_CHAMBER; kind++) {
        for (uint32_t at = 0; at < nodes->count; at++) {
            if (at == chosen[kind - GR_OVERLOOKS_PASSAGE]) {
                pois[at].overlooks = kind;
            } else if (pois[at].overlooks == kind) {
                char pointer[40];
                snprintf(pointer, sizeof pointer, "/pois/%u/overlooks", at);
                const grotto_status status = gr_add_overlooking_branch(network, &nodes->items[at], kind, pointer);
                if (status == GROTTO_IMPOSSIBLE)
                    pois[at].overlooks = GR_OVERLOOKS_NOTHING; // so it gets an ordinary dead end
                else
                    GR_TRY(status);
            }
        }
    }
    return GROTTO_OK;
}

// The POIs from one on.
typedef struct branching {
    const gr_poi_spec *pois;
    const gr_node *nodes;
    bool seeded, alone;
} branching;

static grotto_status add_branches(gr_network *network, const branching *rooms, uint32_t at, const char *pointer) {
    const gr_poi_spec *poi = &rooms->pois[at];
    const uint32_t wanted = rooms->seeded ? !rooms->alone && gr_wants_a_branch(&rooms->nodes[at]) : poi->branches;
    return gr_add_branches(network, &rooms->nodes[at], poi->overlooks != GR_OVERLOOKS_NOTHING, wanted, pointer);
}

static void rehearse_branch(void *rooms, uint32_t at, gr_network *copy) {
    add_branches(copy, rooms, at, NULL);
}

// Writes back how many dead ends were dug. A seeded POI keeps only those that fit, so that its resolved spec, in which
// they are demands, can still be planned.
static grotto_status add_all_branches(gr_network *network, gr_poi_spec *pois, const gr_nodes *nodes, bool seeded) {
    GR_TRY(add_overlooking_branches(network, pois, nodes, seeded));
    for (uint32_t at = 0; at < nodes->count; at++) {
        branching rooms = {pois + at, nodes->items + at, seeded, nodes->count == 1};
        if (at % GR_MOST_REHEARSED == 0)
            GR_TRY(
                gr_rehearse(network, (uint32_t)gr_min(nodes->count - at, GR_MOST_REHEARSED), rehearse_branch, &rooms));
        char pointer[40];
        snprintf(pointer, sizeof pointer, "/pois/%u/branches", at);
        const uint32_t before = network->passages.count, made = pois[at].overlooks != GR_OVERLOOKS_NOTHING;
        GR_TRY(add_branches(network, &rooms, 0, seeded ? NULL : pointer));
        pois[at].branches = network->passages.count - before + made;
    }
    return GROTTO_OK;
}

// Where links leave no way out for a room's dead ends, all are dug again with longer landings.
static grotto_status add_passages(gr_network *network, gr_spec *spec, gr_placed placed, const gr_nodes *nodes) {
    const uint32_t earlier_obstacles = network->obstacles.slices.count;
    GR_TRY(write_out_links(network, spec, nodes));
    const grotto_status status = add_all_branches(network, placed.pois, nodes, placed.seeded);
    if (status != GROTTO_IMPOSSIBLE || !gr_generator_of(spec->generator)->sure_joins)
        return status;
    gr_nodes hubs;
    if (!gr_lengthen_for_branches(network, nodes, &hubs))
        return gr_no_memory(network->job->error);
    GR_TRY(gr_remove_passages(network, earlier_obstacles));
    GR_TRY(write_out_links(network, spec, &hubs));
    return add_all_branches(network, placed.pois, &hubs, placed.seeded);
}

grotto_status gr_plan_home_network(gr_network *network, gr_spec *spec, gr_placed placed, gr_nodes *nodes) {
    const gr_job *job = network->job;
    gr_chamber_def *defs = GR_ZEROED(job->scratch, gr_chamber_def, spec->poi_count);
    if (!defs)
        return gr_no_memory(job->error);
    network->next_zone = spec->poi_count + 1;
    GR_TRY(check_lengths(spec, job->error));
    GR_TRY(gr_face_pieces(spec, placed.pois, network->kept, job));
    GR_TRY(gr_site_pieces(network));
    GR_TRY(add_chambers(network, defs, nodes));
    GR_TRY(gr_cut_doorways(network));
    if (spec->terrain.enabled)
        GR_TRY(gr_open_to_sky(network, nodes));
    save_room_for_branches(network);
    GR_TRY(add_passages(network, spec, placed, nodes));
    gr_end_rehearsals(network);
    GR_TRY(gr_find_spawns(network));
    for (uint32_t at = 0; at < spec->poi_count; at++)
        if (defs[at].automaton && !network->chambers.items[at].landform)
            network->chambers.items[at].lattice = &gr_lattice_to_come;
    return GROTTO_OK;
}
