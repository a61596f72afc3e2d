// Extrudes a floor plan into an automaton's cells, and makes a chamber of them.
#include "plan/growth/floor_plan.h"

#include "plan/automata/automata.h"
#include "plan/layout/layout.h"
#include "plan/noise.h"

static const double blur = 0.6; // cells

// How far wall detail and the cells' coarseness may move a wall outwards.
static double slack_of(const gr_clearances *clearances) {
    return clearances->relief + GR_PLAN_CELL / 2;
}

// Every chamber holds a plain dome of radius `span`. Here that is kept small, so that the floor plan decides the shape.
gr_chamber gr_room_at(const gr_grower *grower, const gr_node *node, double reach, double height) {
    const gr_clearances *clearances = grower->clearances;
    const double roof = gr_max(node->floor + gr_max(height, clearances->headroom + 0.5),
                               node->position.y + gr_poi_air_radius(clearances));
    return (gr_chamber){
        .name = node->name,
        .position = node->position,
        .radius = gr_max(clearances->lane, reach - slack_of(clearances)),
        .span = gr_min(reach, clearances->lane + 1.5),
        .floor = node->floor,
        .roof = roof,
        .reach = reach,
        .top = roof + slack_of(clearances),
        .key = node->key,
    };
}

// Whether the slice is the host passage running through the room. Where the host loops back over or under the room, it
// is an obstacle like any other.
static bool is_on_its_way_through(const gr_grower *grower, const gr_chamber *room, const gr_passage *host,
                                  const gr_slice *slice) {
    const double rise = slice->at.y - (slice->walked ? room->floor : room->position.y);
    return host && slice->from == host->from && slice->to == host->to &&
           rise < grower->clearances->slab + grower->clearances->headroom / 2 && rise > -(room->roof - room->floor);
}

bool gr_room_fits(gr_grower *grower, const gr_chamber *room, gr_zone zone, const gr_passage *host) {
    const gr_slice slice = gr_chamber_slice(grower->clearances, room, zone);
    const gr_outline *outline = grower->network->outline;
    if (outline && gr_outline_depth(outline, room->position) < room->reach + grower->clearances->wall)
        return false;
    grower->failed |= !gr_network_find(grower->network, &slice, 0, &grower->near);
    for (uint32_t at = 0; at < grower->near.slices.count; at++) {
        const gr_slice *other = grower->near.slices.items[at];
        if (!is_on_its_way_through(grower, room, host, other) &&
            gr_slices_clash(grower->clearances, &slice, other, true))
            return false;
    }
    return true;
}

// Gives each cell of the plan a column of cells up to the roof, which is lower towards the rim and varied by noise.
static bool extrude(const void *context, const gr_chamber *room, const gr_grid *grid, gr_cells *cells,
                    gr_arena *scratch) {
    (void)scratch;
    const gr_floor_plan *plan = context;
    for (uint32_t z = 1; z + 1 < grid->size[2]; z++) {
        for (uint32_t x = 1; x + 1 < grid->size[0]; x++) {
            const gr_vec3 place = {(double)(grid->first[0] + x) * GR_PLAN_CELL, 0,
                                   (double)(grid->first[2] + z) * GR_PLAN_CELL};
            const double out = gr_flat_distance(place, room->position), share = out / room->radius;
            if (share > 1)
                continue;
            const gr_plan_cell cell = out < room->span ? GR_PLAN_ALWAYS_AIR : plan->cell(plan->context, place);
            const double vault = 0.9 - 0.3 * share * share + 0.15 * gr_noise2(room->key, place.x / 6, place.z / 6);
            const double roof = room->floor + gr_max(1.7 * GR_PLAN_CELL, vault * (room->roof - room->floor));
            for (uint32_t y = 1; y + 1 < grid->size[1] && (double)(grid->first[1] + y) * GR_PLAN_CELL <= roof; y++)
                gr_cell_set(cells, x, y, z, cell == GR_PLAN_ROCK, cell == GR_PLAN_ALWAYS_AIR);
        }
    }
    return true;
}

grotto_status gr_raise_room(gr_grower *grower, gr_chamber room, gr_zone zone, const gr_floor_plan *plan,
                            gr_node *node) {
    gr_network *network = grower->network;
    gr_spec settings = *grower->spec;
    settings.automata = (gr_automata_spec){
        .cell_size = GR_PLAN_CELL, .blur = blur, .rules = &plan->rule, .rule_count = plan->rule.steps > 0};
    settings.pockets = GR_POCKETS_FILL;
    settings.floaters = GR_FLOATERS_REMOVE;
    GR_TRY(gr_grower_status(grower));
    GR_TRY(gr_grow_seeded_chamber(&settings, (gr_seeding){extrude, plan}, &room, network->kept, grower->job));
    gr_node added;
    GR_TRY(gr_add_chamber(network, room, zone, &(gr_nodes){&added, 0, 1}));
    *node = added;
    return GROTTO_OK;
}
