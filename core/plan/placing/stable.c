// Stable placement. The graph is first sketched from its names and links alone, as if no POI had a position, a depth or
// a radius. Each POI then keeps its place in the sketch unless what the spec does say rules that out. So a change to
// one POI reaches only those that it crowds, or leaves too far behind.
#include "plan/placing/placer.h"

#include "base/error.h"
#include "plan/forms/forms.h"
#include "plan/terrain/hills.h"

// In metres, at a scale of 1.
static const double least_gap = 12;    // a POI with less rock round it moves
static const double longest_tie = 150; // as does one with no link shorter than this
static const double drawn_tie = 45;    // or than this, in a level that is mostly drawn by hand
static const double large_radius = 20; // over any that the seed gives
static const gr_vec3 shift_step = {64, 16, 64};

// About how long a passage between two chambers is.
static double way_between(const gr_placer *place, const gr_poi_spec *a, const gr_poi_spec *b) {
    const double climb = gr_is_given(a->depth) ? 0 : fabs(a->position.y - b->position.y) / place->clearances.grade;
    return gr_max(gr_flat_distance(a->position, b->position) - a->radius - b->radius, climb);
}

// Where most chambers are large, the sketch must know, or none could keep its place.
static gr_poi_spec *blank_pois(const gr_placer *place) {
    gr_poi_spec *pois = GR_ALLOC(place->job->scratch, gr_poi_spec, place->count);
    uint32_t large = 0;
    for (uint32_t at = 0; at < place->count; at++)
        large += place->pois[at].radius > large_radius * place->clearances.scale;
    for (uint32_t at = 0; pois && at < place->count; at++) {
        pois[at] = gr_seeded_poi(place->spec, &place->clearances, place->pois[at].name);
        gr_wish_for_form(place->spec, place->amendments, place->spec->pois_listed ? -1 : (int64_t)at, false, &pois[at]);
        if (!place->spec->pois_listed || (large > 1 && 2 * large > place->count))
            pois[at].radius = place->pois[at].radius;
    }
    return pois;
}

// Likewise where most have several dead ends, which need rock between the chambers.
static double room_for_branches(const gr_placer *place) {
    uint32_t branching = 0;
    for (uint32_t at = 0; at < place->count; at++)
        branching += place->pois[at].branches > 2;
    return branching > 1 && 2 * branching > place->count ? 1.75 : 1;
}

static double in_steps(double metres, double step) {
    return step * floor(metres / step + 0.5);
}

// The sketch stays where it is if any given position is near its place there. Otherwise it follows the nearest, in
// steps, so that a small change of that position seldom moves it.
static gr_vec3 choose_shift(const gr_placer *place) {
    const gr_spec *spec = place->spec;
    const double scale = place->clearances.scale;
    gr_vec3 shift = {0};
    double least = INFINITY;
    for (uint32_t at = 0; at < place->count; at++) {
        const gr_poi_spec *given = &place->pois[at], *sketched = &place->reserved[at];
        if (gr_is_placed(given) && way_between(place, given, sketched) < least) {
            least = way_between(place, given, sketched);
            shift = gr_sub(given->position, sketched->position);
        }
    }
    const bool inside = spec->has_bounds && !spec->endless && !spec->link_count;
    const double half = spec->link_count ? 0 : (place->box.max.x - place->box.min.x) / 2;
    if (inside || least <= gr_max(longest_tie * place->unit, 2 * half))
        return (gr_vec3){0};
    return (gr_vec3){in_steps(shift.x, ceil(shift_step.x * scale)), in_steps(shift.y, ceil(shift_step.y * scale)),
                     in_steps(shift.z, ceil(shift_step.z * scale))};
}

// Moves the box with the sketch, and raises a top that the spec does not give over the positions that it does.
static gr_box moved_box(const gr_placer *place, const gr_spec *sketched, gr_vec3 shift) {
    const gr_spec *spec = place->spec;
    if (spec->has_bounds && !spec->endless)
        return place->box;
    shift.y = spec->endless ? 0 : shift.y;
    gr_box box = {gr_add(place->box.min, shift), gr_add(place->box.max, shift)};
    bool pokes_out = false;
    for (const gr_poi_spec *poi = place->pois; poi < place->pois + place->count; poi++) {
        if (!gr_is_placed(poi) || spec->endless)
            continue;
        const double upper = (poi->position.y + gr_poi_box(poi).max.y) / 2;
        pokes_out |= !spec->terrain.enabled ? upper > box.max.y
                     : poi->kind == GR_POI_ENTRANCE
                         ? poi->position.y > gr_hills_height(sketched, poi->position) + shift.y
                         : gr_poi_box(poi).max.y > box.max.y;
    }
    if (pokes_out)
        box.max.y = gr_max(box.max.y, gr_placing_box(spec, &place->clearances, place->pois, place->count).max.y);
    return box;
}

// Whether most POIs have a position that owes nothing to the sketch.
static bool is_drawn_by_hand(const gr_placer *place) {
    uint32_t drawn = 0;
    for (uint32_t at = 0; at < place->count; at++)
        drawn += gr_is_placed(&place->pois[at]) &&
                 gr_flat_distance(place->pois[at].position, place->reserved[at].position) > GR_WANTED_GAP * place->unit;
    return drawn > 1 && 2 * drawn >= place->count;
}

// A POI whose placed neighbours are all too far from it follows the first, keeping the step that the sketch has.
static void follow_links(gr_placer *place, uint32_t index, double longest) {
    const gr_poi_spec *poi = &place->pois[index], *sketched = &place->reserved[index];
    uint32_t leader = index;
    for (uint32_t at = place->link_ends[index]; at < place->link_ends[index + 1]; at++) {
        const uint32_t other = gr_far_end(place, index, at);
        if (!gr_is_placed(&place->pois[other]))
            continue;
        const double usual = way_between(place, sketched, &place->reserved[other]) + least_gap * place->unit;
        if (way_between(place, poi, &place->pois[other]) <= gr_max(longest, usual))
            return;
        leader = leader == index ? other : leader;
    }
    const gr_vec3 step = gr_sub(sketched->position, place->reserved[leader].position);
    gr_fit_position(place, index, gr_add(place->pois[leader].position, step), 0);
}

// `score` is what the POI had in the sketch. Where even that was poor, moving it would not help.
static void settle(gr_placer *place, uint32_t index, double score, double longest) {
    const uint32_t moves = place->amendments->moves ? place->amendments->moves[index] : 0;
    const double enough = least_gap * place->unit;
    gr_fit_position(place, index, place->reserved[index].position, 0);
    follow_links(place, index, longest);
    if (moves)
        gr_nudge_position(place, index, GR_WANTED_GAP * place->unit * (1 + 0.25 * moves), moves);
    else if (gr_gap_round(place, index, enough) - gr_link_strain(place, index) < score - 0.1)
        gr_nudge_position(place, index, enough, 0);
    gr_note_placed(place, index, &place->pois[index]);
}

static grotto_status settle_all(gr_placer *place, const double *scores) {
    const bool drawn = is_drawn_by_hand(place);
    const uint32_t *order = gr_order_pois(place, drawn);
    place->failed |= !order;
    for (uint32_t at = 0; at < place->count; at++)
        if (!gr_is_placed(&place->pois[at]))
            gr_note_placed(place, at, &place->reserved[at]);
    for (uint32_t at = 0; at < place->count && !place->failed && !place->crowded; at++) {
        GR_TRY(gr_check_cancel(place->job->cancel, place->job->error));
        if (!gr_is_placed(&place->pois[order[at]]))
            settle(place, order[at], scores[order[at]], (drawn ? drawn_tie : longest_tie) * place->unit);
    }
    return place->failed ? gr_no_memory(place->job->error) : GROTTO_OK;
}

grotto_status gr_place_stably(gr_placer *place, gr_spec *spec) {
    const gr_job *job = place->job;
    gr_spec sketched = *spec;
    place->unit *= room_for_branches(place);
    gr_placer sketch = *place;
    sketch.spec = &sketched;
    sketch.placed = (gr_index){0};
    sketch.placed_pois = sketch.found = (gr_ids){0};
    place->reserved = sketch.pois = blank_pois(place);
    double *scores = GR_ALLOC(job->scratch, double, place->count);
    if (!sketch.pois || !scores)
        return gr_no_memory(job->error);
    place->box = sketch.box = gr_placing_box(spec, &place->clearances, sketch.pois, place->count);
    if (spec->terrain.enabled)
        GR_TRY(gr_place_hills(&sketched, &place->clearances, &sketch.box, job->error));
    GR_TRY(gr_sketch_pois(&sketch));
    for (uint32_t at = 0; at < place->count; at++)
        scores[at] = gr_gap_round(&sketch, at, least_gap * place->unit) - gr_link_strain(&sketch, at);
    place->failed |= sketch.failed;

    const gr_vec3 shift = choose_shift(place);
    for (uint32_t at = 0; at < place->count; at++)
        sketch.pois[at].position = gr_add(sketch.pois[at].position, shift);
    place->box = moved_box(place, &sketched, shift);
    if (spec->terrain.enabled)
        GR_TRY(gr_place_hills(spec, &place->clearances, &place->box, job->error));
    return settle_all(place, scores);
}
