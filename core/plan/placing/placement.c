// Gives every POI a position and a radius, and the spec its bounds. Placing in turn is here: it goes breadth first
// along the links from the POIs that have a position. Stable placement is in stable.c.
#include "plan/placing/placer.h"

#include "base/error.h"
#include "plan/forms/forms.h"
#include "plan/terrain/hills.h"

static double spread_of(const gr_placer *place) {
    return 1 + 0.25 * place->amendments->layouts;
}

static bool list_pois(gr_placer *place, gr_arena *arena) {
    const gr_spec *spec = place->spec;
    place->count = spec->pois_listed ? spec->poi_count : gr_seeded_count(spec, &place->clearances);
    place->pois = GR_ALLOC(arena, gr_poi_spec, place->count);
    for (uint32_t at = 0; place->pois && at < place->count; at++) {
        const char *name = spec->pois_listed ? spec->pois[at].name : gr_arena_printf(arena, "poi %u", at + 1);
        if (!name)
            return false;
        gr_poi_spec seeded = gr_seeded_poi(spec, &place->clearances, name);
        // Given bounds cannot grow, so each new layout has smaller chambers instead.
        if (place->amendments->layouts && spec->has_bounds && !spec->endless)
            seeded.radius = gr_to_centimetres(gr_max(4 * place->clearances.scale, seeded.radius / spread_of(place)));
        place->pois[at] = spec->pois_listed ? spec->pois[at] : seeded;
        place->pois[at].radius = gr_is_given(place->pois[at].radius) ? place->pois[at].radius : seeded.radius;
        gr_wish_for_form(spec, place->amendments, spec->pois_listed ? -1 : (int64_t)at,
                         spec->pois_listed && gr_is_given(spec->pois[at].radius), &place->pois[at]);
    }
    return place->pois;
}

static bool list_links(gr_placer *place) {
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

// Refuses more POIs than the bounds could ever hold with passages between them, before any time goes on placing them.
static grotto_status check_room(const gr_placer *place) {
    const gr_vec3 size = gr_scale(gr_sub(place->box.max, place->box.min), 1 / (10 * place->clearances.scale));
    const double most = 8 + floor(size.x * size.z * gr_max(size.y, 1));
    if (place->count - place->placed_pois.count <= most)
        return GROTTO_OK;
    return gr_fail_at(place->job->error, GROTTO_OVER_LIMIT, "/pois",
                      "These bounds have room for at most %.0f POIs with no position. Widen them, or ask for fewer.",
                      most);
}

static void place_poi(gr_placer *place, uint32_t index, const gr_poi_spec *parent) {
    gr_choose_position(place, index, parent);
    gr_note_placed(place, index, &place->pois[index]);
}

// `placed_pois` is the queue of a breadth-first walk over the links.
static grotto_status place_in_turn(gr_placer *place) {
    for (uint32_t head = 0, next_root = 0; !place->failed && !place->crowded && place->placed_pois.count < place->count;
         head++) {
        GR_TRY(gr_check_cancel(place->job->cancel, place->job->error));
        if (head == place->placed_pois.count) {
            while (gr_is_placed(&place->pois[next_root]))
                next_root++;
            place_poi(place, next_root, NULL);
        }
        const uint32_t parent = place->failed ? 0 : place->placed_pois.items[head];
        for (uint32_t at = place->link_ends[parent]; at < place->link_ends[parent + 1] && !place->crowded; at++)
            if (!gr_is_placed(&place->pois[gr_far_end(place, parent, at)]))
                place_poi(place, gr_far_end(place, parent, at), &place->pois[parent]);
    }
    return place->failed ? gr_no_memory(place->job->error) : GROTTO_OK;
}

static grotto_status place_the_rest(gr_placer *place, gr_spec *spec) {
    for (uint32_t at = 0; at < place->count; at++)
        if (gr_is_placed(&place->pois[at]))
            gr_note_placed(place, at, &place->pois[at]);
    const bool stable = spec->placement == GR_PLACE_STABLE && place->placed_pois.count < place->count;
    gr_spec unchanged = *spec; // stable placement chooses the terrain's level itself
    place->box = gr_placing_box(spec, &place->clearances, place->pois, place->count);
    if (spec->terrain.enabled)
        GR_TRY(gr_place_hills(stable ? &unchanged : spec, &place->clearances, &place->box, place->job->error));
    GR_TRY(check_room(place));
    return stable ? gr_place_stably(place, spec) : place_in_turn(place);
}

// Shrinks the seeded radii that crowd a neighbour or the bounds. Radii that the spec gives are kept.
static bool settle_sizes(gr_placer *place) {
    const gr_spec *spec = place->spec;
    double *radii = GR_ALLOC(place->job->scratch, double, place->count);
    const gr_vec3 size = gr_sub(place->box.max, place->box.min);
    const double widest = spec->has_bounds && !spec->endless ? 0.35 * gr_min(size.x, size.z) : INFINITY;
    for (uint32_t at = 0; radii && at < place->count; at++) {
        radii[at] = place->pois[at].radius;
        if (place->crowded || (spec->pois_listed && gr_is_given(spec->pois[at].radius)))
            continue;
        const double enough = 8 * place->clearances.scale, crowding = enough - gr_gap_round(place, at, enough);
        radii[at] = gr_to_centimetres(gr_max(2, gr_min(radii[at] - 0.6 * crowding, widest)));
    }
    for (uint32_t at = 0; radii && at < place->count; at++) {
        place->pois[at].radius = radii[at];
        place->pois[at].depth = NAN;
    }
    return radii && !place->failed;
}

grotto_status gr_place_pois(gr_spec *spec, const gr_amendments *amendments, gr_arena *arena, const gr_job *job,
                            gr_placed *placed) {
    gr_placer place = {.spec = spec, .job = job, .amendments = amendments, .clearances = gr_clearances_of(spec)};
    place.unit = place.clearances.scale * (spec->has_bounds && !spec->endless ? 1 : spread_of(&place));
    if (!list_pois(&place, arena) || !list_links(&place))
        return gr_no_memory(job->error);
    GR_TRY(place_the_rest(&place, spec));
    if (!settle_sizes(&place))
        return gr_no_memory(job->error);
    if (place.crowded)
        return gr_refuse_crowd(job->error, "/pois");
    GR_TRY(
        gr_fit_bounds(spec, &place.clearances, place.pois, place.count, place.box, amendments->widenings, job->error));
    if (spec->terrain.enabled)
        gr_choose_entrance(spec, place.pois, place.count);
    *placed = (gr_placed){place.pois, !spec->pois_listed};
    spec->pois = place.pois;
    spec->poi_count = place.count;
    spec->pois_listed = true;
    spec->seeded_pois = NAN;
    return GROTTO_OK;
}
