// Lays out a graph from nothing. A POI goes beside the one that leads to it, and brings the rest of its ring (the POIs
// that share loops with it) along, drawn as a whole. POIs that nothing leads to are scattered over the box.
#include "plan/placing/placer.h"

#include "base/error.h"
#include "base/trig.h"

enum {
    TURNS = 12, // tried for a ring
    PULLS = 24,
};

// A point of a ring's drawing, turned about the first and set down beside that POI.
static gr_vec3 ring_position(const gr_placer *sketch, const gr_ids *members, const gr_vec3 *points, uint32_t at,
                             double turn) {
    const gr_vec3 start = sketch->pois[members->items[0]].position, out = gr_sub(points[at], points[0]);
    const double cosine = gr_cos(turn), sine = gr_sin(turn);
    gr_vec3 position = gr_add(start, (gr_vec3){cosine * out.x - sine * out.z, 0, sine * out.x + cosine * out.z});
    const uint64_t key = gr_hash(gr_node_key(sketch->spec, sketch->pois[members->items[at]].name), 8);
    position.y = gr_lerp(start.y, gr_seeded_level(sketch->spec, &sketch->clearances, sketch->box, position, key), 0.7);
    // Its links to those already placed should need no spirals.
    const uint32_t poi = members->items[at];
    for (uint32_t link = sketch->link_ends[poi]; link < sketch->link_ends[poi + 1]; link++) {
        const gr_poi_spec *other = &sketch->pois[gr_far_end(sketch, poi, link)];
        const double rise = 0.25 * sketch->clearances.grade * gr_flat_distance(position, other->position);
        if (gr_is_placed(other))
            position.y = gr_clamp(position.y, other->position.y - rise, other->position.y + rise);
    }
    return position;
}

// The turn at which the ring runs least into other chambers and the bounds.
static double choose_turn(gr_placer *sketch, const gr_ids *members, const gr_vec3 *points) {
    const uint64_t key = gr_node_key(sketch->spec, sketch->pois[members->items[0]].name) + sketch->amendments->layouts;
    const double first = gr_random_between(key, 9, 0, 360), enough = 2 * GR_WANTED_GAP * sketch->unit;
    double best = first, least = INFINITY;
    for (int step = 0; step < TURNS && least > 0; step++) {
        const double turn = first + 360.0 * step / TURNS;
        double cost = 0;
        for (uint32_t at = 1; at < members->count; at++) {
            gr_poi_spec *poi = &sketch->pois[members->items[at]];
            const gr_vec3 wanted = ring_position(sketch, members, points, at, turn);
            gr_fit_position(sketch, members->items[at], wanted, 0);
            cost += enough - gr_gap_round(sketch, members->items[at], enough) +
                    floor(gr_flat_distance(wanted, poi->position));
            poi->position.x = NAN;
        }
        best = cost < least ? turn : best;
        least = gr_min(least, cost);
    }
    return best;
}

static void clear_and_note(gr_placer *sketch, uint32_t poi, bool may_move) {
    const double enough = GR_WANTED_GAP * sketch->unit;
    if (may_move && gr_gap_round(sketch, poi, enough) - gr_link_strain(sketch, poi) < 0.9 * enough)
        gr_nudge_position(sketch, poi, enough, 0);
    gr_note_placed(sketch, poi, &sketch->pois[poi]);
}

// The first member is placed already.
static void add_ring(gr_placer *sketch, const gr_ids *members) {
    const gr_vec3 *points = gr_draw_ring(sketch, members);
    sketch->failed |= !points;
    const double turn = points ? choose_turn(sketch, members, points) : 0;
    for (uint32_t at = 1; points && at < members->count; at++) {
        gr_fit_position(sketch, members->items[at], ring_position(sketch, members, points, at, turn), PULLS);
        clear_and_note(sketch, members->items[at], true);
    }
}

// The box grows with the POIs that are placed, not with those to come, so adding one moves no other. A linked graph
// starts near the middle, which leaves it room on all sides.
static void add_root(gr_placer *sketch, uint32_t poi) {
    const gr_spec *spec = sketch->spec;
    const gr_box whole = sketch->box;
    const gr_vec3 middle = gr_mix(whole.min, whole.max, 0.5);
    const bool central = !sketch->placed_pois.count && sketch->link_ends[poi + 1] > sketch->link_ends[poi];
    const bool confined = spec->has_bounds && !spec->endless;
    if (central || !confined) {
        const double half = central ? 2 * GR_WANTED_GAP * sketch->clearances.scale
                                    : gr_placing_half(spec, &sketch->clearances, sketch->placed_pois.count + 1) *
                                          (sketch->unit / sketch->clearances.scale);
        const gr_box part = {{middle.x - half, whole.min.y, middle.z - half},
                             {middle.x + half, whole.max.y, middle.z + half}};
        sketch->box = confined ? gr_box_intersection(whole, part) : part;
    }
    gr_choose_position(sketch, poi, NULL);
    sketch->box = whole;
    // Seeded POIs shrink to fit instead.
    clear_and_note(sketch, poi, spec->pois_listed && !confined);
}

static void add_poi(gr_placer *sketch, uint32_t poi) {
    for (uint32_t at = sketch->link_ends[poi]; at < sketch->link_ends[poi + 1]; at++) {
        const gr_poi_spec *parent = &sketch->pois[gr_far_end(sketch, poi, at)];
        if (gr_is_placed(parent)) {
            gr_choose_position(sketch, poi, parent);
            clear_and_note(sketch, poi, true);
            return;
        }
    }
    add_root(sketch, poi);
}

grotto_status gr_sketch_pois(gr_placer *sketch) {
    const gr_job *job = sketch->job;
    const uint32_t *order = gr_order_pois(sketch, false), *rings = order ? gr_find_rings(sketch, order) : NULL;
    gr_ids *members = GR_ZEROED(job->scratch, gr_ids, sketch->count);
    sketch->failed = !rings || !members;
    for (uint32_t at = 0; at < sketch->count && !sketch->failed; at++)
        sketch->failed = !GR_PUSH(job->scratch, &members[rings[order[at]]], order[at]);
    for (uint32_t at = 0; at < sketch->count && !sketch->failed && !sketch->crowded; at++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        const uint32_t poi = order[at];
        if (gr_is_placed(&sketch->pois[poi]))
            continue;
        add_poi(sketch, poi);
        if (members[poi].count > 2 && members[poi].count <= GR_LARGEST_RING)
            add_ring(sketch, &members[poi]);
    }
    if (sketch->failed)
        return gr_no_memory(job->error);
    return sketch->crowded ? gr_refuse_crowd(job->error, "/pois") : GROTTO_OK;
}
