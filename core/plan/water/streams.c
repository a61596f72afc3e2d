// Chooses the chains of passages that streams go down, and the side of the walk that each takes.
#include "plan/water/planner.h"

#include "base/crew.h"
#include "base/hash.h"

enum {
    MOST_LEGS = 4,
    MOST_AT_ONCE = 64, // chains that are surveyed before any is cut
    MOST_RETRIES = 6,  // chains that are tried in a region to which chance gave no stream
};

static const double usual_chance = 0.2; // that a passage which is still dry starts a chain

typedef struct chooser {
    gr_water_planner *planner;
    uint32_t passage_count; // without the openings to the sky and the landforms' walks, which come last
    bool *taken;            // for each passage
    gr_ids near;
} chooser;

static bool can_carry(const gr_passage *passage) {
    return passage->traverse == GR_WALK && !passage->door && !passage->lip;
}

static gr_vec3 floor_at_end(gr_stream_leg leg, bool downstream) {
    return gr_station_floor(&leg.passage->stations[downstream != leg.backwards ? leg.passage->station_count - 1 : 0]);
}

static gr_vec3 node_at_end(gr_stream_leg leg, bool downstream) {
    return downstream != leg.backwards ? leg.passage->end : leg.passage->start;
}

static gr_stream_leg leg_down(const gr_passage *passage) {
    const gr_stream_leg leg = {passage, .backwards = false};
    return (gr_stream_leg){passage, .backwards = floor_at_end(leg, true).y > floor_at_end(leg, false).y};
}

// Finds the chamber at one end of a leg, and the free passage that carries on from there with the greatest drop.
static gr_stream_leg look_past(chooser *choice, gr_stream_leg *leg, bool downstream) {
    gr_water_planner *planner = choice->planner;
    const gr_region *region = planner->region;
    const gr_vec3 node = node_at_end(*leg, downstream);
    const gr_box box = gr_box_around(gr_raised(floor_at_end(*leg, downstream), 0.5), 0.5);
    planner->out_of_memory |=
        !gr_index_find_in_order(region->index, box, planner->network->job->scratch, &choice->near);
    gr_stream_leg best = {0};
    double greatest = -1;
    for (uint32_t at = 0; at < choice->near.count; at++) {
        const uint32_t id = choice->near.items[at];
        if (id < region->chamber_count) {
            if (gr_distance(region->chambers[id].position, node) == 0)
                *(downstream ? &leg->to : &leg->from) = &region->chambers[id];
            continue;
        }
        const uint32_t index = region->stretches[id - region->chamber_count].passage;
        const gr_stream_leg next = leg_down(&region->passages[index]);
        const double drop = floor_at_end(next, false).y - floor_at_end(next, true).y;
        if (index < choice->passage_count && !choice->taken[index] && can_carry(next.passage) &&
            gr_distance(node_at_end(next, !downstream), node) == 0 && drop > greatest) {
            greatest = drop;
            best = next;
        }
    }
    return best;
}

// The chain through a passage: at most one leg above it, and the rest below.
static uint32_t make_chain(chooser *choice, uint32_t passage, gr_stream_leg legs[MOST_LEGS]) {
    const gr_passage *passages = choice->planner->region->passages;
    gr_stream_leg leg = leg_down(&passages[passage]);
    const gr_stream_leg above = look_past(choice, &leg, false);
    uint32_t count = 0;
    for (leg = above.passage ? above : leg; leg.passage && count < MOST_LEGS; count++) {
        choice->taken[leg.passage - passages] = true;
        legs[count] = leg;
        look_past(choice, &legs[count], false);
        leg = look_past(choice, &legs[count], true);
    }
    return count;
}

// The number of clear waypoints of one liquid from the first on.
static uint32_t run_length(const gr_water_planner *planner, const gr_waypoint *points, uint32_t count) {
    const gr_setting *setting = planner->network->setting;
    const gr_liquid liquid = gr_fluid_at(setting, points[0].at).liquid;
    uint32_t length = 0;
    while (length < count && points[length].is_clear && !(liquid == GR_LAVA && points[length].is_ford) &&
           (length % 4 || gr_fluid_at(setting, points[length].at).liquid == liquid))
        length++;
    return length;
}

// Levels each stream that the route has room for, and with `side` also cuts it. Returns a score, which favours a few
// long streams over many short ones.
static double follow(gr_water_planner *planner, gr_waypoints route, double side, uint64_t key) {
    double score = 0;
    for (uint32_t at = 0, end = 0; at + GR_SHORTEST_STREAM <= route.count;) {
        gr_waypoint *points = route.items + at;
        if (at >= end)
            end = at + run_length(planner, points, route.count - at);
        const uint32_t length = end - at < GR_SHORTEST_STREAM ? 0 : gr_level_stream(planner, points, end - at, key);
        if (length < GR_SHORTEST_STREAM) {
            at++;
            continue;
        }
        score += length * sqrt(length);
        if (side != 0)
            gr_cut_stream(planner, points, length, side, key);
        at += length + 6; // which leaves rock between a sink and the next inlet
    }
    return score;
}

typedef struct chain {
    gr_stream_leg legs[MOST_LEGS];
    uint32_t count;
    uint64_t key;
    // What its survey finds: the better side of the walk, and the route there. The side is 0 until then.
    double side;
    gr_waypoints route;
    gr_reading reading;
} chain;

static void survey_chain(gr_water_planner *planner, chain *one) {
    const gr_waypoints left = gr_route_stream(planner, one->legs, one->count, -1, one->key),
                       right = gr_route_stream(planner, one->legs, one->count, 1, one->key);
    one->side = follow(planner, left, 0, one->key) > follow(planner, right, 0, one->key) ? -1 : 1;
    one->route = one->side < 0 ? left : right;
}

typedef struct chains {
    gr_water_planner *planner;
    chain items[MOST_AT_ONCE];
    uint32_t count;
} chains;

// On any thread. If memory runs out, the chain is left to its turn.
static grotto_status survey_ahead(void *work, uint32_t index, gr_arena *kept, const gr_job *job) {
    chains *lot = work;
    chain *one = &lot->items[index];
    gr_network network = *lot->planner->network;
    network.job = job;
    gr_start_reading(&network, &one->reading);
    gr_water_planner planner = *lot->planner;
    planner.network = &network;
    planner.near = (gr_neighbours){0};
    survey_chain(&planner, one);
    one->route.items = gr_arena_copy(kept, one->route.items, one->route.count, sizeof *one->route.items);
    one->side = planner.out_of_memory || !one->route.items ? 0 : one->side;
    return GROTTO_OK;
}

// A stream avoids those before it, so a survey that was made ahead counts only if none of them has come near.
static void cut_chains(chains *lot) {
    gr_water_planner *planner = lot->planner;
    const gr_job *job = planner->network->job;
    gr_arena ahead = {0};
    if (gr_is_worth_sharing(job, lot->count))
        gr_for_each(job, lot->count, survey_ahead, lot, &ahead); // the caller sees whether the job was cancelled
    for (chain *one = lot->items; one < lot->items + lot->count; one++) {
        const gr_arena_mark mark = gr_arena_save(job->scratch);
        if (one->side == 0 || !gr_reading_holds(planner->network, one->reading))
            survey_chain(planner, one);
        follow(planner, one->route, one->side, one->key);
        gr_rewind_water(planner, mark);
    }
    gr_arena_free(&ahead);
    lot->count = 0;
}

uint64_t gr_stream_key(const gr_spec *spec, const gr_passage *passage) {
    return gr_hash_text(gr_hash_text(gr_hash_text(spec->seed, "streams"), passage->from), passage->to);
}

void gr_plan_streams(gr_water_planner *planner) {
    const gr_network *network = planner->network;
    const gr_region *region = planner->region;
    uint32_t routed = region->passage_count;
    while (routed > 0 && region->passages[routed - 1].walk_of)
        routed--;
    chooser choice = {planner, routed - network->openings.count,
                      .taken = GR_ZEROED(network->working, bool, region->passage_count)};
    planner->out_of_memory |= !choice.taken;
    const uint32_t before = planner->courses.count;
    const uint32_t at_once = gr_is_worth_working_ahead(network, 2 * MOST_AT_ONCE) ? MOST_AT_ONCE : 1;
    chains lot = {planner, .count = 0};
    for (uint32_t round = 0, retries = 0; round < 2; round++) {
        for (uint32_t at = 0; at < choice.passage_count && !planner->out_of_memory; at++) {
            const gr_passage *passage = &region->passages[at];
            if (choice.taken[at] || !can_carry(passage))
                continue;
            const uint64_t key = gr_stream_key(network->setting->spec, passage);
            const double wanted =
                gr_water_spec_at(network->setting, passage->stations[passage->station_count / 2].centre)->streams;
            if (round == 0 ? gr_random(key, 0) >= usual_chance * wanted
                           : wanted < 1 || planner->courses.count > before || retries++ >= MOST_RETRIES)
                continue;
            chain *one = &lot.items[lot.count++];
            *one = (chain){.key = key};
            one->count = make_chain(&choice, at, one->legs);
            if (lot.count == at_once || round > 0)
                cut_chains(&lot);
        }
        cut_chains(&lot);
    }
}
