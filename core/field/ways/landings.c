// Chooses which ways to make. As in Boruvka's spanning tree, every area that is cut off takes the shortest way to any
// other, until all are joined to home.
#include "base/error.h"
#include "base/sets.h"
#include "field/ways/repair.h"

#include <stdlib.h>

enum {
    MOST_PASSES = 10,
    MOST_RINGS = 32, // of cells round a landing, in which its partner is looked for
    PIT_TRIES = 8,   // from an area's landings
    BOTTOM_TRIES = 6,
};

static const double cell_side = 4;                    // metres, at a scale of 1
static const double per_slope = 50, per_failure = 12; // penalties, in metres of way

typedef struct pairing {
    double cost;
    gr_landing *from, *to;
} pairing;

// A way ends in a level disc, so the steeper the ground round it, the higher the kerb. Missing ground counts as steep.
static double penalty_at(const gr_repair *repair, gr_vec3 at) {
    const double lane = repair->clearances->lane, most = 0.7 * lane;
    double sum = 0;
    for (int side = 0; side < 4; side++) {
        const double out = side < 2 ? lane : -lane;
        const uint32_t span =
            gr_span_near(&repair->floors, gr_add(at, (gr_vec3){side % 2 * out, 0, !(side % 2) * out}), most);
        sum += span == GR_NO_SPAN ? most : fabs(gr_span_point(&repair->floors, span).y - at.y);
    }
    // Near the sides of the box it might meet a way of the next box, which it cannot see.
    const gr_box inner = gr_box_grow(repair->def->box, -3 * lane);
    const double outside = repair->def->margin > 0 ? gr_flat_distance(gr_box_nearest(inner, at), at) : 0;
    return per_slope * repair->clearances->scale * (sum / 4 + outside / 2) / lane;
}

// Keeps the span as a landing if it is its area's best in the cell, whose landings start at `first`.
static bool consider(gr_repair *repair, uint32_t first, uint32_t span) {
    const uint32_t area = gr_set_of(repair->areas, span);
    const gr_vec3 at = gr_span_point(&repair->floors, span);
    if (repair->roles[area] == GR_AREA_MINOR || !gr_repair_owns(repair, at))
        return true;
    uint32_t rival = first;
    while (rival < repair->landings.count &&
           (gr_set_of(repair->areas, repair->landings.items[rival].span) != area ||
            fabs(repair->landings.items[rival].at.y - at.y) > repair->clearances->headroom))
        rival++;
    const gr_landing landing = {at, span, penalty_at(repair, at)};
    if ((rival < repair->landings.count && repair->landings.items[rival].penalty <= landing.penalty) ||
        gr_contact_at(repair, at) == GR_CLASHES)
        return true;
    if (rival == repair->landings.count)
        return GR_PUSH(repair->job->scratch, &repair->landings, landing);
    repair->landings.items[rival] = landing;
    return true;
}

static bool list_cell(gr_repair *repair, int32_t low_x, int32_t low_z) {
    const gr_floors *floors = &repair->floors;
    const int32_t *size = repair->grid.size, stride = (repair->landing_cell + 3) / 4;
    const uint32_t first = repair->landings.count;
    for (int32_t z = low_z; z < low_z + repair->landing_cell && z < size[2]; z += stride)
        for (int32_t x = low_x; x < low_x + repair->landing_cell && x < size[0]; x += stride)
            for (uint32_t at = floors->starts[z * size[0] + x]; at < floors->starts[z * size[0] + x + 1]; at++)
                if (floors->spans.items[at].walkable && !consider(repair, first, at))
                    return false;
    return true;
}

// They are found only in a round that needs a way.
static grotto_status find_landings(gr_repair *repair) {
    if (repair->landing_starts)
        return GROTTO_OK;
    const int32_t side = (int32_t)ceil(cell_side * repair->clearances->scale / repair->floors.pitch);
    const int32_t across = repair->grid.size[0] / side + 1, along = repair->grid.size[2] / side + 1;
    repair->landing_cell = side;
    repair->landing_cells[0] = across;
    repair->landing_cells[1] = along;
    repair->landing_starts = GR_ZEROED(repair->job->scratch, uint32_t, (size_t)(across * along + 1));
    bool complete = repair->landing_starts;
    for (int32_t cell = 0; complete && cell < across * along; cell++) {
        complete = list_cell(repair, cell % across * side, cell / across * side);
        repair->landing_starts[cell + 1] = repair->landings.count;
    }
    return complete ? GROTTO_OK : gr_no_memory(repair->job->error);
}

static void try_cell(const gr_repair *repair, gr_landing *from, int32_t cell, gr_area_role least, pairing *best) {
    for (uint32_t at = repair->landing_starts[cell]; at < repair->landing_starts[cell + 1]; at++) {
        gr_landing *to = &repair->landings.items[at];
        const uint32_t area = gr_set_of(repair->areas, to->span);
        if (area == gr_set_of(repair->areas, from->span) || repair->roles[area] < least ||
            gr_set_of(repair->bodies, to->span) != gr_set_of(repair->bodies, from->span))
            continue;
        // Where height sets the length, landings that are farther apart spare the way a bend.
        const double length = gr_way_length(repair->clearances, from->at, to->at);
        const double cost = 1.5 * length - 0.5 * gr_flat_distance(from->at, to->at) + from->penalty + to->penalty;
        if (cost < best->cost)
            *best = (pairing){cost, from, to};
    }
}

// Improves on `best` with a way from this landing to another area whose role is at least `least`.
static void find_partner(const gr_repair *repair, gr_landing *from, gr_area_role least, pairing *best) {
    const double side = repair->landing_cell * repair->floors.pitch;
    const int32_t *cells = repair->landing_cells, own_x = (int32_t)((from->at.x - repair->grid.origin.x) / side),
                  own_z = (int32_t)((from->at.z - repair->grid.origin.z) / side);
    for (int32_t ring = 0; ring <= MOST_RINGS && (ring - 1) * side + from->penalty < best->cost; ring++)
        for (int32_t z = own_z - ring; z <= own_z + ring; z++)
            for (int32_t x = own_x - ring; x <= own_x + ring; x += abs(z - own_z) == ring ? 1 : 2 * ring)
                if (x >= 0 && z >= 0 && x < cells[0] && z < cells[1])
                    try_cell(repair, from, z * cells[0] + x, least, best);
}

// Either way the landings are penalised: a way that was made is in the way of the next.
static grotto_status make_way(gr_repair *repair, pairing pair, bool needed, bool *made) {
    GR_TRY(gr_route_way(repair, pair.from->at, pair.to->at, needed, made));
    pair.from->penalty += per_failure * repair->clearances->scale;
    pair.to->penalty += per_failure * repair->clearances->scale;
    return GROTTO_OK;
}

static grotto_status join_pair(gr_repair *repair, pairing pair) {
    const uint32_t from = gr_set_of(repair->areas, pair.from->span), to = gr_set_of(repair->areas, pair.to->span);
    bool made = false;
    if (from != to && repair->roles[from] != GR_AREA_HOME)
        GR_TRY(make_way(repair, pair, repair->planned[from], &made));
    if (made) {
        repair->roles[from] = repair->roles[to] = repair->roles[to] == GR_AREA_HOME ? GR_AREA_HOME : GR_AREA_CUT_OFF;
        repair->planned[from] = repair->planned[to] = repair->planned[from] || repair->planned[to];
        gr_sets_join(repair->areas, from, to);
    }
    return GROTTO_OK;
}

static bool wants_a_way(const gr_repair *repair, uint32_t area, bool only_planned) {
    return repair->roles[area] == GR_AREA_CUT_OFF && (!only_planned || repair->planned[area]);
}

grotto_status gr_join_areas(gr_repair *repair, bool only_planned) {
    uint32_t first = 0;
    while (first < repair->floors.spans.count && !wants_a_way(repair, first, only_planned))
        first++;
    if (first == repair->floors.spans.count)
        return GROTTO_OK;
    GR_TRY(find_landings(repair));
    gr_arena *scratch = repair->job->scratch;
    uint32_t *slots = GR_ZEROED(scratch, uint32_t, repair->floors.spans.count); // one more than an area's in `pairs`
    if (!slots)
        return gr_no_memory(repair->job->error);
    GR_LIST(pairing) pairs = {0};
    for (int pass = 0; pass < MOST_PASSES && (pass == 0 || pairs.count); pass++) {
        pairs.count = 0;
        for (uint32_t at = 0; at < repair->landings.count; at++) {
            gr_landing *from = &repair->landings.items[at];
            const uint32_t area = gr_set_of(repair->areas, from->span);
            if (!wants_a_way(repair, area, only_planned))
                continue;
            if (!slots[area] && !GR_PUSH(scratch, &pairs, (pairing){INFINITY, from, NULL}))
                return gr_no_memory(repair->job->error);
            slots[area] = slots[area] ? slots[area] : pairs.count;
            find_partner(repair, from, GR_AREA_FOREIGN, &pairs.items[slots[area] - 1]);
        }
        for (uint32_t at = 0; at < pairs.count; at++)
            slots[gr_set_of(repair->areas, pairs.items[at].from->span)] = 0;
        for (uint32_t at = 0; at < pairs.count; at++)
            if (pairs.items[at].to)
                GR_TRY(join_pair(repair, pairs.items[at]));
    }
    return GROTTO_OK;
}

// GR_NO_SPAN if the pit has no area that is large enough for landings.
static uint32_t lowest_area_in(gr_repair *repair, const gr_ids *pit) {
    const gr_floor_span *spans = repair->floors.spans.items;
    uint32_t lowest = GR_NO_SPAN;
    for (const uint32_t *span = pit->items; span < pit->items + pit->count; span++)
        if (repair->roles[gr_set_of(repair->areas, *span)] != GR_AREA_MINOR &&
            (lowest == GR_NO_SPAN || spans[*span].floor < spans[lowest].floor))
            lowest = *span;
    return lowest == GR_NO_SPAN ? lowest : gr_set_of(repair->areas, lowest);
}

grotto_status gr_lead_home(gr_repair *repair, const gr_ids *pit, uint32_t bottom, bool *made) {
    GR_TRY(find_landings(repair));
    const uint32_t area = lowest_area_in(repair, pit);
    *made = false;
    for (int attempt = 0; area != GR_NO_SPAN && attempt < PIT_TRIES && !*made; attempt++) {
        pairing pair = {.cost = INFINITY};
        for (gr_landing *from = repair->landings.items; from < repair->landings.items + repair->landings.count; from++)
            if (gr_set_of(repair->areas, from->span) == area)
                find_partner(repair, from, GR_AREA_HOME, &pair);
        if (pair.to)
            GR_TRY(make_way(repair, pair, true, made));
    }
    // A way that starts over the bottom leaves a shallower pit, for the next round to silt up.
    for (int attempt = 0; attempt < BOTTOM_TRIES && !*made; attempt++) {
        gr_landing from = {gr_span_point(&repair->floors, bottom), bottom, 0};
        pairing pair = {.cost = INFINITY};
        from.at.y += 0.5 * attempt * repair->clearances->scale;
        if (gr_contact_at(repair, from.at) != GR_CLASHES)
            find_partner(repair, &from, GR_AREA_HOME, &pair);
        if (pair.to)
            GR_TRY(make_way(repair, pair, true, made));
    }
    return GROTTO_OK;
}
