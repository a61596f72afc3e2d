// Places the POIs that have no position, breadth first along the links from those that do. Each takes the best of up to
// 48 seeded candidates, scored by the rock round it and by how well it meets its links' lengths.
#include "plan/layout/layout.h"

#include "base/error.h"
#include "base/trig.h"
#include "plan/terrain/hills.h"

static const double wanted_gap = 16; // metres between the walls of two chambers

typedef struct placer {
    const gr_spec *spec;
    const gr_job *job;
    gr_clearances clearances;
    gr_poi_spec *pois;
    uint32_t count;
    gr_box box;          // depths are measured from its top
    gr_index placed;     // round the POIs that have a position
    gr_ids placed_pois;  // their numbers, in the same order
    uint32_t *link_ends; // POI n's links are links_of[link_ends[n]] up to links_of[link_ends[n + 1]]
    uint32_t *links_of;
    gr_ids found;
    bool failed;  // memory ran out
    bool crowded; // a POI has more neighbours than the limit
} placer;

static bool list_pois(placer *place, gr_arena *arena) {
    const gr_spec *spec = place->spec;
    place->count = spec->pois_listed ? spec->poi_count : gr_seeded_count(spec, &place->clearances);
    place->pois = GR_ALLOC(arena, gr_poi_spec, place->count);
    for (uint32_t at = 0; place->pois && at < place->count; at++) {
        const char *name = spec->pois_listed ? spec->pois[at].name : gr_arena_printf(arena, "poi %u", at + 1);
        if (!name)
            return false;
        const gr_poi_spec seeded = gr_seeded_poi(spec, &place->clearances, name);
        place->pois[at] = spec->pois_listed ? spec->pois[at] : seeded;
        place->pois[at].radius = gr_is_given(place->pois[at].radius) ? place->pois[at].radius : seeded.radius;
    }
    return place->pois;
}

static bool list_links(placer *place) {
    const gr_spec *spec = place->spec;
    place->link_ends = GR_ZEROED(place->job->scratch, uint32_t, place->count + 1);
    place->links_of = GR_ALLOC(place->job->scratch, uint32_t, (size_t)2 * spec->link_count);
    if (!place->link_ends || !place->links_of)
        return false;
    for (uint32_t link = 0; link < spec->link_count; link++) {
        place->link_ends[spec->links[link].from]++;
        place->link_ends[spec->links[link].to]++;
    }
    for (uint32_t poi = 0; poi < place->count; poi++)
        place->link_ends[poi + 1] += place->link_ends[poi];
    for (uint32_t link = spec->link_count; link-- > 0;) {
        place->links_of[--place->link_ends[spec->links[link].from]] = link;
        place->links_of[--place->link_ends[spec->links[link].to]] = link;
    }
    return true;
}

static void note_placed(placer *place, uint32_t poi) {
    place->failed |= !gr_index_add(&place->placed, place->job->scratch, gr_poi_box(&place->pois[poi])) ||
                     !GR_PUSH(place->job->scratch, &place->placed_pois, poi);
}

// The rock between a chamber here and the nearest other, up to `enough`. Height counts for more than distance, since
// chambers are flat.
static double gap_at(placer *place, const gr_poi_spec *poi, double enough) {
    place->failed |=
        !gr_index_find(&place->placed, gr_box_grow(gr_poi_box(poi), enough), place->job->scratch, &place->found);
    place->crowded |= place->found.count > GR_MOST_NEIGHBOURS;
    for (uint32_t at = 0; at < place->found.count; at++) {
        const gr_poi_spec *other = &place->pois[place->placed_pois.items[place->found.items[at]]];
        gr_vec3 apart = gr_sub(other->position, poi->position);
        apart.y *= 1.3;
        if (other != poi)
            enough = gr_min(enough, gr_length(apart) - poi->radius - other->radius);
    }
    return enough;
}

static const gr_poi_spec *far_end(const placer *place, uint32_t poi, const gr_link_spec *link) {
    return &place->pois[link->from == poi ? link->to : link->from];
}

// Moves the point to `length` from the other, keeping its height if that is fixed.
static gr_vec3 at_distance(gr_vec3 point, gr_vec3 other, double length, bool fixed_height) {
    const gr_vec3 out = gr_sub(point, other);
    if (!fixed_height)
        return gr_add(other, gr_scale(gr_normalize(out), length));
    const double run = sqrt(gr_max(0, length * length - out.y * out.y));
    return gr_add(gr_add(other, gr_scale(gr_normalize(gr_flat(out)), run)), (gr_vec3){0, out.y, 0});
}

// Returns a penalty, in metres, for how far the POI's links are from their lengths. With `move`, it also pulls the POI
// to each given length in turn.
static double meet_lengths(const placer *place, uint32_t index, bool move) {
    gr_poi_spec *poi = &place->pois[index];
    double strain = 0;
    for (uint32_t at = place->link_ends[index]; at < place->link_ends[index + 1] && at < place->link_ends[index] + 16;
         at++) {
        const gr_link_spec *link = &place->spec->links[place->links_of[at]];
        const gr_vec3 other = far_end(place, index, link)->position;
        if (!gr_is_given(other.x))
            continue;
        if (gr_is_given(link->length) && move)
            poi->position = at_distance(poi->position, other, link->length, gr_is_given(poi->depth));
        const double distance = gr_distance(poi->position, other);
        strain += gr_is_given(link->length) ? 8 * gr_max(0, fabs(distance - link->length) - 0.05)
                                            : 0.15 * gr_max(0, distance - 70 * place->clearances.scale);
    }
    return strain;
}

static gr_box inner_box(const placer *place, const gr_poi_spec *poi) {
    const gr_box own = gr_poi_box(poi);
    const gr_vec3 size = gr_sub(place->box.max, place->box.min), half = gr_scale(gr_sub(own.max, own.min), 0.5);
    const double out = 1.2 * half.x + 4 * place->clearances.scale, up = half.y + 2 * place->clearances.scale;
    const gr_vec3 inset = {gr_min(out, size.x / 2), gr_min(up, size.y / 2), gr_min(out, size.z / 2)};
    return (gr_box){gr_add(place->box.min, inset), gr_sub(place->box.max, inset)};
}

static void propose(placer *place, uint32_t index, const gr_poi_spec *parent, uint64_t key) {
    gr_poi_spec *poi = &place->pois[index];
    poi->position = (gr_vec3){0};
    gr_box inner = inner_box(place, poi);
    if (parent) {
        const double bearing = gr_random_between(key, 0, 0, 360);
        const double out = poi->radius + parent->radius +
                           place->clearances.scale * gr_random_between(key, 1, 1.1 * wanted_gap, 2.6 * wanted_gap);
        const double rise = out * place->clearances.grade * gr_random_between(key, 2, -0.32, 0.2);
        poi->position = gr_add(parent->position, (gr_vec3){out * gr_cos(bearing), rise, out * gr_sin(bearing)});
        if (!place->spec->has_bounds || place->spec->endless)
            inner = (gr_box){{-INFINITY, inner.min.y, -INFINITY}, {INFINITY, inner.max.y, INFINITY}};
        if (!place->spec->has_bounds)
            inner.min.y = -INFINITY;
    } else {
        poi->position.x = gr_random_between(key, 0, inner.min.x, inner.max.x);
        poi->position.z = gr_random_between(key, 1, inner.min.z, inner.max.z);
        poi->position.y = gr_seeded_level(place->spec, &place->clearances, place->box, poi->position, key);
    }
    if (gr_is_given(poi->depth))
        inner.min.y = inner.max.y = place->box.max.y - poi->depth;
    for (int round = 0; round < (parent ? 24 : 1); round++) {
        meet_lengths(place, index, true);
        poi->position = gr_box_nearest(inner, poi->position);
        if (gr_is_given(poi->depth) && place->spec->terrain.enabled)
            poi->position.y = gr_hills_height(place->spec, poi->position) - poi->depth;
    }
    const gr_vec3 exact = poi->position;
    poi->position = (gr_vec3){gr_to_centimetres(exact.x), gr_to_centimetres(exact.y), gr_to_centimetres(exact.z)};
}

static void place_poi(placer *place, uint32_t index, const gr_poi_spec *parent) {
    gr_poi_spec *poi = &place->pois[index];
    const uint64_t key = gr_hash_text(gr_node_key(place->spec, poi->name), "place");
    const double enough = wanted_gap * place->clearances.scale;
    gr_vec3 best = {0};
    double best_score = -INFINITY;
    for (uint64_t attempt = 0; attempt < 48 && best_score < enough; attempt++) {
        propose(place, index, parent, gr_hash(key, attempt));
        const double score = gap_at(place, poi, enough) - meet_lengths(place, index, false);
        if (score > best_score) {
            best_score = score;
            best = poi->position;
        }
    }
    poi->position = best;
    note_placed(place, index);
}

// Refuses more POIs than the bounds could ever hold with passages between them, before any time goes on placing them.
static grotto_status check_room(const placer *place) {
    const gr_vec3 size = gr_scale(gr_sub(place->box.max, place->box.min), 1 / (10 * place->clearances.scale));
    const double most = 8 + floor(size.x * size.z * gr_max(size.y, 1));
    if (place->count - place->placed_pois.count <= most)
        return GROTTO_OK;
    return gr_fail_at(place->job->error, GROTTO_OVER_LIMIT, "/pois",
                      "These bounds have room for at most %.0f POIs with no position. Widen them, or ask for fewer.",
                      most);
}

// `placed_pois` is the queue of a breadth-first walk over the links.
static grotto_status place_the_rest(placer *place) {
    for (uint32_t head = 0, next_root = 0; !place->failed && !place->crowded && place->placed_pois.count < place->count;
         head++) {
        GR_TRY(gr_check_cancel(place->job->cancel, place->job->error));
        if (head == place->placed_pois.count) {
            while (gr_is_given(place->pois[next_root].position.x))
                next_root++;
            place_poi(place, next_root, NULL);
        }
        const uint32_t parent = place->failed ? 0 : place->placed_pois.items[head];
        for (uint32_t at = place->link_ends[parent]; at < place->link_ends[parent + 1] && !place->crowded; at++) {
            const gr_poi_spec *child = far_end(place, parent, &place->spec->links[place->links_of[at]]);
            if (!gr_is_given(child->position.x))
                place_poi(place, (uint32_t)(child - place->pois), &place->pois[parent]);
        }
    }
    return place->failed ? gr_no_memory(place->job->error) : GROTTO_OK;
}

// Shrinks the seeded radii that crowd a neighbour or the bounds. Radii that the spec gives are kept.
static bool settle_sizes(placer *place) {
    const gr_spec *spec = place->spec;
    double *radii = GR_ALLOC(place->job->scratch, double, place->count);
    const gr_vec3 size = gr_sub(place->box.max, place->box.min);
    const double widest = spec->has_bounds && !spec->endless ? 0.35 * gr_min(size.x, size.z) : INFINITY;
    for (uint32_t at = 0; radii && at < place->count; at++) {
        const gr_poi_spec *poi = &place->pois[at];
        radii[at] = poi->radius;
        if (place->crowded || (spec->pois_listed && gr_is_given(spec->pois[at].radius)))
            continue;
        const double enough = 8 * place->clearances.scale, crowding = enough - gap_at(place, poi, enough);
        radii[at] = gr_to_centimetres(gr_max(2, gr_min(radii[at] - 0.6 * crowding, widest)));
    }
    for (uint32_t at = 0; radii && at < place->count; at++) {
        place->pois[at].radius = radii[at];
        place->pois[at].depth = NAN;
    }
    return radii && !place->failed;
}

grotto_status gr_place_pois(gr_spec *spec, gr_arena *arena, const gr_job *job, gr_placed *placed) {
    placer place = {.spec = spec, .job = job, .clearances = gr_clearances_of(spec)};
    if (!list_pois(&place, arena) || !list_links(&place))
        return gr_no_memory(job->error);
    place.box = gr_placing_box(spec, &place.clearances, place.pois, place.count);
    if (spec->terrain.enabled)
        GR_TRY(gr_place_hills(spec, &place.clearances, &place.box, job->error));
    for (uint32_t at = 0; at < place.count; at++) {
        if (gr_is_given(place.pois[at].position.x))
            note_placed(&place, at);
    }
    GR_TRY(check_room(&place));
    GR_TRY(place_the_rest(&place));
    if (!settle_sizes(&place))
        return gr_no_memory(job->error);
    if (place.crowded)
        return gr_refuse_crowd(job->error, "/pois");
    GR_TRY(gr_fit_bounds(spec, &place.clearances, place.pois, place.count, place.box, job->error));
    if (spec->terrain.enabled)
        gr_choose_entrance(spec, place.pois, place.count);
    *placed = (gr_placed){place.pois, !spec->pois_listed};
    spec->pois = place.pois;
    spec->poi_count = place.count;
    spec->pois_listed = true;
    spec->seeded_pois = NAN;
    return GROTTO_OK;
}
