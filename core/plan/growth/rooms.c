// Rooms along passages, as in the Houdini cave tool: a grid is laid over the passage, noise or an automaton draws
// pockets on it, those that do not touch the passage are dropped, and the rest are extruded.
#include "plan/growth/floor_plan.h"
#include "plan/noise.h"

static const double pocket_size = 6; // metres across a feature of the noise
static const double least_bay = 2.5; // metres that a room must be able to reach past the passage's wall

// B5678/S45678: a cell follows the majority of its block of nine.
static const gr_rule majority = {
    .birth = 0x1E0, .survival = 0x1F0, .states = 2, .neighborhood = GR_MOORE_2D, .steps = 4};

typedef struct pockets {
    const gr_grower *grower;
    const gr_site *site;
    double radius;
    uint32_t first, last; // the host's stations that are in the room, and near enough to its floor to open into it
} pockets;

static bool opens_into(const pockets *room, const gr_station *station) {
    const gr_node *node = &room->site->node;
    return gr_flat_distance(station->centre, node->position) < room->radius &&
           fabs(station->centre.y - station->half_height - node->floor) < room->grower->clearances->headroom / 2;
}

static gr_plan_cell cell_at(const void *context, gr_vec3 place) {
    const pockets *room = context;
    const gr_rooms_spec *spec = &room->grower->entry->rooms;
    for (uint32_t at = room->first; at <= room->last; at++) {
        const gr_station *station = &room->site->host->stations[at];
        if (gr_flat_distance(station->centre, place) < gr_max(station->half_width, room->grower->clearances->spacing))
            return GR_PLAN_ALWAYS_AIR;
    }
    // Rock gets likelier at the rim, so that the pockets end before the circle cuts them.
    const double out = gr_flat_distance(place, room->site->node.position) / room->radius;
    const double fill = spec->fill - 0.1 + 0.5 * gr_ease(2.5 * (out - 0.7));
    const uint64_t key = room->grower->key;
    if (spec->source == GR_POCKETS_OF_NOISE)
        return 0.5 + 0.7 * gr_noise2(key, place.x / pocket_size, place.z / pocket_size) < fill ? GR_PLAN_ROCK
                                                                                               : GR_PLAN_AIR;
    const uint64_t cell = gr_hash_cell(key, (int64_t)(place.x / GR_PLAN_CELL), 0, (int64_t)(place.z / GR_PLAN_CELL));
    return gr_random(cell, 0) < fill + 0.07 ? GR_PLAN_ROCK : GR_PLAN_AIR;
}

// The largest room that fits at the site, in tenths of the entry's radius. Its `reach` is 0 if none does.
static gr_chamber fit_room(gr_grower *grower, const gr_site *site) {
    const gr_box bounds = grower->spec->bounds;
    const double least = site->host->stations[site->station].half_width + grower->clearances->relief + least_bay;
    for (int tenths = 10; tenths * grower->entry->radius >= 10 * least; tenths--) {
        const gr_chamber room =
            gr_room_at(grower, &site->node, tenths * grower->entry->radius / 10, grower->entry->rooms.height);
        const gr_box box = gr_chamber_box(&room);
        if (gr_box_contains(bounds, box.min) && gr_box_contains(bounds, box.max) &&
            gr_room_fits(grower, &room, site->node.zone, site->host))
            return room;
    }
    return (gr_chamber){.reach = 0};
}

// A shaft has no floor to spread a room from.
static bool has_room(gr_grower *grower, gr_site *site) {
    const gr_station *station = &site->host->stations[site->station];
    const gr_vec3 along = gr_normalize(gr_sub(station[1].centre, station[-1].centre));
    return fabs(along.y) < 0.4 && fit_room(grower, site).reach > 0;
}

static grotto_status grow(gr_grower *grower) {
    gr_sites sites = {0};
    GR_TRY(gr_choose_stations(grower, 1.7 * grower->entry->radius, has_room, &sites));
    for (gr_site *site = sites.items; sites.count && site < sites.items + sites.count; site++) {
        const gr_node named = gr_grown_node(grower, NULL);
        site->node.name = named.name;
        site->node.key = named.key;
        const gr_chamber chamber = fit_room(grower, site); // the rooms before it may have taken some of its space
        if (chamber.reach == 0)
            continue;
        pockets room = {grower, site, chamber.radius, site->station, site->station};
        while (room.first > 0 && opens_into(&room, &site->host->stations[room.first - 1]))
            room.first--;
        while (room.last + 1 < site->host->station_count && opens_into(&room, &site->host->stations[room.last + 1]))
            room.last++;
        const bool automaton = grower->entry->rooms.source == GR_POCKETS_OF_AUTOMATON;
        const gr_floor_plan plan = {cell_at, &room, automaton ? majority : (gr_rule){.steps = 0}};
        GR_TRY(gr_raise_room(grower, chamber, site->node.zone, &plan, &site->node));
    }
    return GROTTO_OK;
}

const gr_growth_method gr_rooms_growth = {
    .grow = grow,
    .remedy = "It needs passages that run clear of chambers and of each other",
    .starts_on_passages = true,
    .digs_no_passages = true,
};
