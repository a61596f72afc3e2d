// The course of a way, by hybrid A* (Dolgov and others 2008): a state has an exact place and heading, and only the
// best in each cell is expanded. Ground that is there costs least, a cutting or a tunnel more, and a bridge most.
#include "base/error.h"
#include "base/heap.h"
#include "base/trig.h"
#include "field/ways/repair.h"
#include "plan/noise.h"

enum {
    MOST_EXPANDED = 300,
    MOST_EXPANDED_IF_NEEDED = 1500,
    TABLE_SIZE = 2048, // of the cells that have been expanded; a power of two
    FIRST_HEADINGS = 12,
};

// Costs, as multiples of a step's length.
static const double per_tunnel = 0.5, per_bridge = 2.5, per_bend = 0.15, per_whim = 0.35;
static const double greed = 3; // the weight of the estimate; above 1, so that few states are expanded

typedef struct state {
    gr_vec3 at, heading;
    double cost;
    uint32_t parent, steps;
    bool must_be_level, arrived;
} state;

typedef struct search {
    gr_repair *repair;
    gr_vec3 goal;
    gr_box room;
    double stride;      // of a step, on the map
    gr_vec3 bends[2];   // turns of half and all of the most that a step may, as their cosine in X and sine in Z
    double last_cosine; // of the most that the last step may turn
    GR_LIST(state) states;
    gr_heap open;
    gr_ids found;
    uint64_t *expanded;
} search;

static gr_box corridor_box(const gr_clearances *clearances, gr_vec3 floor) {
    return (gr_box){gr_sub(floor, (gr_vec3){clearances->lane, clearances->slab, clearances->lane}),
                    gr_add(floor, (gr_vec3){clearances->lane, clearances->headroom, clearances->lane})};
}

static bool crosses_itself(const search *run, const state *next) {
    const gr_clearances *clearances = run->repair->clearances;
    const double apart = 2 * clearances->lane + run->stride / 2, clear = clearances->headroom + 2 * clearances->slab;
    for (const state *old = next; old->steps;) {
        old = &run->states.items[old->parent];
        if (fabs(old->at.y - next->at.y) < clear && (next->steps - old->steps) * run->stride > 2 * apart &&
            gr_flat_distance(old->at, next->at) < apart)
            return true;
    }
    return false;
}

static double ground_cost(const search *run, gr_vec3 at, gr_vec3 heading) {
    const gr_repair *repair = run->repair;
    const gr_clearances *clearances = repair->clearances;
    const gr_vec3 side = gr_scale((gr_vec3){-heading.z, 0, heading.x}, clearances->lane);
    double cost = 0;
    for (int across = -1; across <= 1; across++) {
        const gr_vec3 place = gr_add(at, gr_scale(side, across));
        if (gr_sample_grid_is_air(&repair->grid, gr_sub(place, (gr_vec3){0, clearances->slab, 0})))
            cost += per_bridge / 3;
        else if (!gr_sample_grid_is_air(&repair->grid, gr_add(place, (gr_vec3){0, clearances->headroom / 2, 0})))
            cost += per_tunnel / 3;
    }
    return cost;
}

// A lower bound on what is left, and something for facing away from the goal.
static double estimate(const search *run, const state *from) {
    const gr_clearances *clearances = run->repair->clearances;
    const gr_vec3 ahead = gr_flat(gr_sub(run->goal, from->at));
    const double distance = gr_length(ahead), away = 1 - gr_dot(ahead, from->heading) / gr_max(distance, 1e-6);
    return gr_max(gr_way_length(clearances, from->at, run->goal), distance + 1.5 * away * clearances->turn);
}

static bool add_step(search *run, uint32_t parent, gr_vec3 at, gr_vec3 heading, double extra, bool arrives) {
    const state *from = &run->states.items[parent];
    if (!arrives && !gr_box_contains(run->room, at))
        return true;
    const double cost = from->cost + gr_flat_distance(from->at, at) * (1 + extra + ground_cost(run, at, heading));
    const state next = {at, heading, cost, parent, from->steps + 1, .arrived = arrives};
    gr_arena *scratch = run->repair->job->scratch;
    return GR_PUSH(scratch, &run->states, next) &&
           gr_heap_push(scratch, &run->open, cost + (arrives ? 0 : greed * estimate(run, &next)),
                        run->states.count - 1);
}

// Steps in one direction: up, down, towards the goal's height, and along the ground or else level.
static bool add_steps(search *run, uint32_t parent, gr_vec3 turn, bool bends) {
    const state from = run->states.items[parent];
    const gr_repair *repair = run->repair;
    const gr_vec3 heading = {from.heading.x * turn.x - from.heading.z * turn.z, 0,
                             from.heading.x * turn.z + from.heading.z * turn.x};
    const gr_vec3 ahead = gr_add(from.at, gr_scale(heading, run->stride));
    const double most = from.must_be_level ? 0 : (bends ? 0.75 : 0.9) * repair->clearances->grade * run->stride;
    const uint32_t ground = gr_span_near(&repair->floors, ahead, most);
    const double rises[4] = {ground == GR_NO_SPAN ? 0 : gr_span_point(&repair->floors, ground).y - ahead.y,
                             gr_clamp(run->goal.y - ahead.y, -most, most), most, -most};
    // A smooth field of extra cost makes a tunnel wander, as water would.
    const double whim = 1 + gr_noise2(repair->key, ahead.x / (3 * run->stride), ahead.z / (3 * run->stride));
    for (int at = 0; at < 4; at++)
        if ((at == 0 || (rises[at] != rises[0] && (at == 1 || rises[at] != rises[1]))) &&
            !add_step(run, parent, gr_add(ahead, (gr_vec3){0, rises[at], 0}), heading,
                      per_bend * bends + per_whim * whim, false))
            return false;
    return true;
}

static gr_vec3 turn_of(double degrees) {
    return (gr_vec3){gr_cos(degrees), 0, gr_sin(degrees)};
}

static bool expand(search *run, uint32_t parent) {
    const state from = run->states.items[parent];
    const gr_vec3 ahead = gr_flat(gr_sub(run->goal, from.at));
    const double distance = gr_length(ahead), grade = from.must_be_level ? 0.04 : 0.7 * run->repair->clearances->grade;
    bool complete = true;
    if (distance > 0.3 * run->stride && distance < gr_min(1.5 * run->stride, 4) &&
        fabs(run->goal.y - from.at.y) <= grade * distance &&
        (!from.steps || gr_dot(ahead, from.heading) > distance * run->last_cosine))
        complete = add_step(run, parent, run->goal, gr_normalize(ahead), 0, true);
    for (int turn = 0; !from.steps && turn < FIRST_HEADINGS; turn++)
        complete = complete && add_steps(run, parent, turn_of(turn * (360.0 / FIRST_HEADINGS)), false);
    complete = complete && (!from.steps || add_steps(run, parent, (gr_vec3){1, 0, 0}, false));
    for (int turn = 0; from.steps && turn < 4; turn++) {
        const gr_vec3 bend = run->bends[turn / 2];
        complete = complete && add_steps(run, parent, (gr_vec3){bend.x, 0, turn % 2 ? bend.z : -bend.z}, turn >= 2);
    }
    return complete;
}

// The slot of the state's cell in the table: it holds the cell's key if that has been expanded, or else 0.
static uint64_t *slot_of(const search *run, const state *own, uint64_t *key) {
    const double side = 0.6 * run->stride, layer = side * run->repair->clearances->grade;
    const gr_vec3 offset = gr_sub(own->at, run->goal), heading = own->heading;
    const uint64_t octant =
        (heading.x > 0 ? 1U : 0) | (heading.z > 0 ? 2U : 0) | (fabs(heading.x) > fabs(heading.z) ? 4U : 0);
    *key = 1 | gr_hash_cell(octant + (offset.y == 0 ? 8 : 0), (int64_t)floor(offset.x / side),
                            (int64_t)floor(offset.y / layer), (int64_t)floor(offset.z / side));
    uint64_t slot = *key >> 32;
    while (run->expanded[slot &= TABLE_SIZE - 1] && run->expanded[slot] != *key)
        slot++;
    return &run->expanded[slot];
}

// The costly tests wait until a state is about to be expanded, which few are.
static grotto_status check_state(search *run, state *own, bool *allowed) {
    const gr_repair *repair = run->repair;
    const gr_clearances *clearances = repair->clearances;
    const gr_contact contact = gr_contact_at(repair, own->at);
    const double rise = fabs(own->at.y - run->states.items[own->parent].at.y);
    own->must_be_level = contact == GR_JOINS;
    *allowed = contact != GR_CLASHES && (contact == GR_CLEAR || rise < 0.06 * run->stride) &&
               !crosses_itself(run, own) &&
               own->at.y + clearances->headroom < gr_ceiling_over(repair->ground, own->at, clearances->lane);
    if (*allowed &&
        !gr_index_find(&repair->keep_out, corridor_box(clearances, own->at), repair->job->scratch, &run->found))
        return gr_no_memory(repair->job->error);
    *allowed = *allowed && !run->found.count;
    return GROTTO_OK;
}

// Its size swells and shrinks along it, from the least that holds the corridor at its ends.
static grotto_status add_way(const search *run, const state *last, gr_passage *way) {
    const gr_repair *repair = run->repair;
    const gr_clearances *clearances = repair->clearances;
    const uint64_t key = gr_hash(repair->key, repair->ways.passages.count);
    gr_station *stations = GR_ALLOC(repair->kept, gr_station, last->steps + 1);
    if (!stations)
        return gr_no_memory(repair->job->error);
    *way = (gr_passage){.start = run->states.items[0].at,
                        .end = last->at,
                        .traverse = GR_WALK,
                        .stations = stations,
                        .station_count = last->steps + 1,
                        .section = &repair->def->setting->sections[key % 3 ? GR_PROFILE_PHREATIC : GR_PROFILE_VADOSE]};
    const state *own = last;
    for (uint32_t at = way->station_count; at-- > 0; own = &run->states.items[own->parent]) {
        const double swell = at == 0 || own == last ? 0 : 0.45 * clearances->scale;
        const double half_height = clearances->headroom / 2 + 0.3 + swell * (1 + gr_noise1(key, 0.4 * at));
        stations[at] = (gr_station){.centre = gr_add(own->at, (gr_vec3){0, half_height, 0}),
                                    .half_width = clearances->lane + 0.3 + swell * (1 + gr_noise1(~key, 0.45 * at)),
                                    .half_height = half_height};
    }
    return GROTTO_OK;
}

static grotto_status find_way(gr_repair *repair, gr_vec3 from, gr_vec3 to, int most_expanded, gr_passage *way) {
    const gr_clearances *clearances = repair->clearances;
    gr_arena *scratch = repair->job->scratch;
    search run = {repair, to, .stride = gr_clamp(1.7 * clearances->lane, 2.5, 3.6)};
    const double bend = run.stride / clearances->turn * (180 / M_PI);
    run.bends[0] = turn_of(bend / 2);
    run.bends[1] = turn_of(bend);
    run.last_cosine = gr_cos(1.2 * bend);
    run.room = gr_box_grow(repair->def->box, repair->def->margin > 0 ? 0 : -clearances->lane - clearances->wall);
    run.room.min.y = repair->def->box.min.y + clearances->voxel / 2;
    run.room.max.y = repair->def->box.max.y - clearances->headroom - clearances->voxel;
    run.expanded = GR_ZEROED(scratch, uint64_t, TABLE_SIZE);
    if (!run.expanded ||
        !GR_PUSH(scratch, &run.states, (state){from, gr_normalize(gr_flat(gr_sub(to, from))), .cost = 0}) ||
        !gr_heap_push(scratch, &run.open, 0, 0))
        return gr_no_memory(repair->job->error);
    for (int expanded = 0; run.open.count && expanded < most_expanded;) {
        const uint32_t at = gr_heap_pop(&run.open);
        state *own = &run.states.items[at];
        uint64_t key = 0, *slot = slot_of(&run, own, &key);
        bool allowed = own->arrived || !*slot;
        if (allowed)
            GR_TRY(check_state(&run, own, &allowed));
        if (allowed && own->arrived)
            return add_way(&run, own, way);
        if (allowed && !expand(&run, at))
            return gr_no_memory(repair->job->error);
        *slot = allowed ? key : *slot;
        expanded += allowed;
    }
    return GROTTO_OK;
}

static void resample_round(gr_repair *repair, const gr_passage *way) {
    const gr_level *level = repair->grid.level;
    for (const gr_station *station = way->stations; station < way->stations + way->station_count; station++) {
        const double size = gr_max(GR_MITRE_REACH * station->half_width, station->half_height + level->underside);
        gr_sample_grid_invalidate(&repair->grid,
                                  gr_box_around(station->centre, size + repair->clearances->relief + level->band + 1));
    }
    repair->changed |= way->station_count > 0;
}

void gr_abandon_ways(gr_repair *repair, bool (*is_lost)(const void *context, uint32_t span), const void *context) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < repair->ways.passages.count; at++) {
        const gr_passage way = repair->ways.passages.items[at];
        bool lost = false;
        for (uint32_t station = 0; !lost && station < way.station_count; station++) {
            const uint32_t span =
                gr_span_near(&repair->floors, gr_station_floor(&way.stations[station]), repair->floors.pitch);
            lost = span != GR_NO_SPAN && repair->floors.spans.items[span].promised && is_lost(context, span);
        }
        if (lost)
            resample_round(repair, &way);
        else
            repair->ways.passages.items[kept++] = way;
    }
    repair->ways.passages.count = kept;
}

grotto_status gr_route_way(gr_repair *repair, gr_vec3 from, gr_vec3 to, bool needed, bool *made) {
    const gr_job *job = repair->job;
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    gr_passage way = {.station_count = 0};
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    GR_TRY(find_way(repair, from, to, needed ? MOST_EXPANDED_IF_NEEDED : MOST_EXPANDED, &way));
    gr_arena_rewind(job->scratch, mark);
    *made = way.station_count;
    resample_round(repair, &way);
    bool complete = !*made || GR_PUSH(repair->working, &repair->ways.passages, way);
    for (uint32_t at = 0; complete && at < way.station_count; at++)
        complete = gr_index_add(&repair->keep_out, job->scratch,
                                corridor_box(repair->clearances, gr_station_floor(&way.stations[at])));
    return complete ? GROTTO_OK : gr_no_memory(job->error);
}
