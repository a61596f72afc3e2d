// Which chambers get a form from the seed. A wish is made before a POI is placed, so that it can be given room, and is
// settled afterwards.
#include "base/error.h"
#include "plan/forms/forms.h"
#include "plan/growth/growth.h"
#include "plan/layout/layout.h"
#include "plan/volumes/volumes.h"

enum {
    FIRST_LANDFORM = GR_FORM_HALL + 1,
    MOST_LINKS = 5, // of a chamber that the seed gives a form, branches included
};

static const double least_seeded_radius = 11; // metres; smaller landforms are cramped
static const double least_plot = 54;          // the side of the square that each POI needs, for any to have a form
static const double landing_room = 4;         // metres round a landform in which its passages leave it

// The form of this rank, in an order that the key draws. Ranks wrap round.
static gr_form_kind form_of_rank(uint64_t key, int64_t rank) {
    for (gr_form_kind kind = (gr_form_kind)FIRST_LANDFORM;; kind++) {
        const uint64_t draw = gr_hash_text(key, gr_form_name(kind));
        int64_t earlier = 0;
        for (gr_form_kind other = (gr_form_kind)FIRST_LANDFORM; other < GR_FORM_KINDS; other++)
            earlier += gr_hash_text(key, gr_form_name(other)) < draw;
        if (earlier == rank % (GR_FORM_KINDS - FIRST_LANDFORM) || kind + 1 == GR_FORM_KINDS)
            return kind;
    }
}

// A POI that says how high it is, or has a part to play, is a hall. So is every room of a cave that volumes or a map
// dig through.
static bool is_left_to_the_seed(const gr_spec *spec, const gr_poi_spec *poi) {
    return poi->form == GR_FORM_SEEDED && !gr_is_given(poi->height) && poi->kind == GR_POI_CHAMBER && !poi->open &&
           !gr_has_volumes(spec) && !gr_growth_draws_a_cave(spec);
}

// Taking turns spreads the share evenly, so that every cave gets both halls and several different forms.
static gr_form_kind wished_form(const gr_spec *spec, uint64_t own, int64_t turn) {
    if (turn < 0)
        return gr_random(own, 0) < spec->landforms ? form_of_rank(own, 0) : GR_FORM_SEEDED;
    const uint64_t key = gr_hash_text(spec->seed, "forms");
    const double before = gr_random(key, 0) + (double)turn * spec->landforms;
    return floor(before + spec->landforms) > floor(before) ? form_of_rank(key, (int64_t)before) : GR_FORM_SEEDED;
}

// Bounds that the spec gives may leave too little of the map for each POI.
static bool is_roomy(const gr_spec *spec, const gr_clearances *clearances) {
    const gr_vec3 size = gr_scale(gr_sub(spec->bounds.max, spec->bounds.min), 1 / (least_plot * clearances->scale));
    return !spec->has_bounds || spec->endless ||
           (gr_min(size.x, size.z) >= 1.5 &&
            size.x * size.z >= (spec->pois_listed ? spec->poi_count : gr_seeded_count(spec, clearances)));
}

void gr_wish_for_form(const gr_spec *spec, const gr_amendments *amendments, int64_t turn, bool has_radius,
                      gr_poi_spec *poi) {
    const gr_clearances clearances = gr_clearances_of(spec);
    const uint64_t own = gr_hash_text(gr_node_key(spec, poi->name), "form");
    const bool placed = gr_is_given(poi->position.x);
    gr_scale_form(&clearances, poi);
    if (!amendments->all_halls && is_left_to_the_seed(spec, poi) && is_roomy(spec, &clearances) &&
        (!(has_radius || placed) || poi->radius >= least_seeded_radius * clearances.scale)) {
        poi->form = wished_form(spec, own, turn);
        poi->form_wished = poi->form != GR_FORM_SEEDED;
    }
    const gr_landform_type *form = gr_form_of(poi->form);
    if (form && !has_radius && !(poi->form_wished && placed))
        poi->radius = gr_to_centimetres(
            gr_min(64, clearances.scale * gr_random_between(own, 1, form->seeded_radii[0], form->seeded_radii[1])));
}

// What a landform must keep clear of: a POI, or a leg of a link whose line the spec draws.
typedef struct claim {
    gr_vec3 from, to;
    const gr_poi_spec *poi; // NULL for a leg
    double reach;           // of its landform; 0 without one
} claim;

typedef struct settler {
    const gr_spec *spec;
    const gr_job *job;
    gr_clearances clearances;
    GR_LIST(claim) claims;
    gr_index index;
    gr_ids near;
    uint32_t *loads; // of each POI: its links and branches, or more than MOST_LINKS if one needs it to be a hall
} settler;

static bool add_claim(settler *settle, claim made, gr_box box) {
    return GR_PUSH(settle->job->scratch, &settle->claims, made) &&
           gr_index_add(&settle->index, settle->job->scratch, box);
}

static bool claim_link(settler *settle, const gr_link_spec *link) {
    const gr_poi_spec *pois = settle->spec->pois;
    const bool drawn = link->via_count || gr_route_methods[link->route]->exact;
    const uint32_t load = drawn || link->traverse == GR_ANY ? MOST_LINKS + 1 : 1;
    settle->loads[link->from] += load;
    settle->loads[link->to] += load;
    bool complete = true;
    for (uint32_t leg = 0; complete && drawn && leg <= link->via_count; leg++) {
        const claim made = {leg ? link->via[leg - 1] : pois[link->from].position,
                            leg < link->via_count ? link->via[leg] : pois[link->to].position, NULL, 0};
        complete = add_claim(settle, made, gr_box_union(gr_box_around(made.from, 0), gr_box_around(made.to, 0)));
    }
    return complete;
}

static gr_box box_of(const gr_frame *frame, double out, double up) {
    const gr_vec3 at = frame->middle;
    return (gr_box){{at.x - frame->reach - out, frame->bottom - up, at.z - frame->reach - out},
                    {at.x + frame->reach + out, frame->top + up, at.z + frame->reach + out}};
}

// A wish may end as any form, so it claims room for all. The resolved spec then claims no more, and so is not refused.
static bool claim_poi(settler *settle, const gr_poi_spec *poi) {
    gr_poi_spec other = *poi;
    other.form = GR_FORM_HALL;
    gr_box box = gr_box_grow(gr_poi_box(&other), 0.3 * poi->radius + 2);
    claim made = {poi->position, poi->position, poi, 0};
    for (other.form = FIRST_LANDFORM; gr_form_of(poi->form) && other.form < GR_FORM_KINDS; other.form++) {
        gr_frame frame;
        if ((poi->form_wished || other.form == poi->form) &&
            gr_frame_form(settle->spec, &settle->clearances, &other, &frame)) {
            box = gr_box_union(box, box_of(&frame, 0, settle->clearances.headroom));
            made.reach = gr_max(made.reach, frame.reach);
        }
    }
    return add_claim(settle, made, box);
}

static bool list_claims(settler *settle) {
    const gr_spec *spec = settle->spec;
    settle->loads = GR_ZEROED(settle->job->scratch, uint32_t, spec->poi_count);
    bool complete = settle->loads;
    for (const gr_poi_spec *poi = spec->pois; complete && poi < spec->pois + spec->poi_count; poi++) {
        settle->loads[poi - spec->pois] = poi->branches;
        complete = claim_poi(settle, poi);
    }
    for (uint32_t at = 0; complete && at < spec->link_count; at++)
        complete = claim_link(settle, &spec->links[at]);
    return complete;
}

// How far from its middle a neighbour needs the rock. A form that the spec gives may touch a hall's outskirts.
static double room_of(const claim *other, bool wished) {
    if (!other->poi)
        return 0;
    if (wished)
        return gr_max(other->reach, GR_CHAMBER_SPREAD * other->poi->radius + 2);
    return gr_max(other->poi->form_wished ? 0 : other->reach, 0.5 * other->poi->radius);
}

// Sets `blocker` to a claim that is in the way, or to NULL. False when memory runs out.
static bool find_blocker(settler *settle, const gr_poi_spec *poi, const gr_frame *frame, const claim **blocker) {
    const double reach = frame->reach + landing_room * frame->scale;
    const gr_vec3 at = poi->position;
    const gr_box box = box_of(frame, landing_room * frame->scale, settle->clearances.headroom);
    if (!gr_index_find_in_order(&settle->index, box, settle->job->scratch, &settle->near))
        return false;
    *blocker = NULL;
    for (uint32_t found = 0; !*blocker && found < settle->near.count; found++) {
        const claim *other = &settle->claims.items[settle->near.items[found]];
        if (other->poi == poi || (!other->poi && !poi->form_wished))
            continue;
        const gr_vec3 nearest =
            gr_mix(other->from, other->to, gr_nearest_share(gr_flat(other->from), gr_flat(other->to), gr_flat(at)));
        if (gr_flat_distance(nearest, at) < reach + room_of(other, poi->form_wished))
            *blocker = other;
    }
    return true;
}

static bool is_in_bounds(const settler *settle, const gr_frame *frame) {
    const double out = frame->reach + settle->clearances.lane;
    const gr_box bounds = settle->spec->bounds;
    return gr_box_contains(bounds, gr_add(frame->middle, (gr_vec3){out, 0, out})) &&
           gr_box_contains(bounds, gr_sub(frame->middle, (gr_vec3){out, 0, out}));
}

static grotto_status check_room(settler *settle, uint32_t index, grotto_error *error) {
    const gr_poi_spec *poi = &settle->spec->pois[index];
    char pointer[40];
    snprintf(pointer, sizeof pointer, "/pois/%u/form", index);
    gr_frame frame;
    if (!gr_frame_form(settle->spec, &settle->clearances, poi, &frame))
        return gr_fail_at(error, GROTTO_IMPOSSIBLE, pointer,
                          "\"%.80s\" has too little rock above or below it for its form, which needs a height of %.0f "
                          "m. Move it, make the bounds higher, or choose another form.",
                          poi->name, ceil(frame.form->least_height * frame.scale + 4));
    if (!is_in_bounds(settle, &frame))
        return gr_fail_at(error, GROTTO_IMPOSSIBLE, pointer,
                          "\"%.80s\" is too near the bounds for its form: keep it %.0f m from their sides.", poi->name,
                          ceil(frame.reach + settle->clearances.lane));
    const claim *blocker = NULL;
    if (!find_blocker(settle, poi, &frame, &blocker))
        return gr_no_memory(settle->job->error);
    if (!blocker)
        return GROTTO_OK;
    return gr_fail_at(
        error, GROTTO_IMPOSSIBLE, pointer,
        "\"%.60s\" is too near \"%.60s\", whose form needs the rock for %.0f m all round. Move them apart.",
        blocker->poi ? blocker->poi->name : "A link", poi->name, ceil(frame.reach + landing_room * frame.scale));
}

// A wish that has no room gives way to another form, which may need less height, and then to a hall.
static grotto_status settle_wish(settler *settle, uint32_t index, gr_poi_spec *poi) {
    const uint64_t key = gr_hash_text(gr_node_key(settle->spec, poi->name), "other forms");
    const bool free = settle->loads[index] <= MOST_LINKS && poi->kind == GR_POI_CHAMBER &&
                      poi->radius >= least_seeded_radius * settle->clearances.scale;
    for (int rank = 0; free && rank <= GR_FORM_KINDS - FIRST_LANDFORM; rank++) {
        grotto_error ignored;
        const bool suits = !gr_form_of(poi->form)->holds_water || settle->spec->water.enabled;
        const grotto_status status = suits ? check_room(settle, index, &ignored) : GROTTO_IMPOSSIBLE;
        if (status != GROTTO_IMPOSSIBLE)
            return status;
        poi->form = form_of_rank(key, rank);
    }
    poi->form = GR_FORM_HALL;
    return GROTTO_OK;
}

grotto_status gr_settle_forms(const gr_spec *spec, const gr_amendments *amendments, gr_poi_spec *pois,
                              const gr_job *job) {
    bool any = false;
    for (uint32_t at = 0; at < spec->poi_count; at++) {
        any |= gr_form_of(pois[at].form) != NULL;
        if ((pois[at].form == GR_FORM_SEEDED && spec->landforms > 0) || (amendments->halls && amendments->halls[at]))
            pois[at].form = GR_FORM_HALL;
    }
    settler settle = {.spec = spec, .job = job, .clearances = gr_clearances_of(spec)};
    if (any && !list_claims(&settle))
        return gr_no_memory(job->error);
    for (uint32_t at = 0; any && at < spec->poi_count; at++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        if (gr_form_of(pois[at].form))
            GR_TRY(pois[at].form_wished ? settle_wish(&settle, at, &pois[at]) : check_room(&settle, at, job->error));
    }
    return GROTTO_OK;
}
