// Chooses an amendment from what a refusal points at. The smallest change goes first: a POI that was in the way is
// moved, then the bounds are widened, and only then is everything laid out again.
#include "plan/layout/amendments.h"

#include "base/error.h"
#include "spec/forms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MOVES = 3,    // of one POI in one layout
    MOST_REFUSALS = 8, // of one layout
    MOST_LAYOUTS = 8,
    MOST_WIDENINGS = 2,
    MOST_FLOODS = 4,
    MOST_REPEATS = 6, // of a refusal that POIs with given positions cause
    MOST_EXIT_MOVES = 12,
};

// In stations tried. Amendments may cost this much, which is well under a second, and as much again for each POI, link
// or dead end, so that a large cave gets as many as a small one.
static const double least_work = 1.5e6, work_for_each = 4000;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// The number after `list` in the pointer, or UINT32_MAX.
static uint32_t item_of(const char *pointer, const char *list) {
    return starts_with(pointer, list) ? (uint32_t)strtoul(pointer + strlen(list), NULL, 10) : UINT32_MAX;
}

static bool is_free(const gr_spec *given, uint32_t poi) {
    return !given->pois_listed || !gr_is_given(given->pois[poi].position.x);
}

static bool is_in_the_way(const gr_refusal *refusal, uint32_t poi) {
    const char *name = refusal->resolved->pois[poi].name;
    return name == refusal->in_the_way[0] || name == refusal->in_the_way[1];
}

static bool is_blamed(const gr_refusal *refusal, uint32_t poi) {
    const gr_spec *spec = refusal->resolved;
    const uint32_t link = item_of(refusal->error.pointer, "/links/");
    return is_in_the_way(refusal, poi) || poi == item_of(refusal->error.pointer, "/pois/") ||
           (link < spec->link_count && (spec->links[link].from == poi || spec->links[link].to == poi));
}

static double work_allowed(const gr_spec *given, const gr_refusal *refusal) {
    const gr_spec *spec = refusal->resolved;
    bool movable = false;
    double things = (double)spec->poi_count + spec->link_count;
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        things += spec->pois[poi].branches;
        movable |= is_free(given, poi) && is_blamed(refusal, poi);
    }
    // With no limit on the map, there is room for a POI somewhere.
    const bool hopeful = movable && (!given->has_bounds || given->endless);
    return (least_work + work_for_each * things) * (hopeful ? 12 : 1);
}

static grotto_status move_an_exit(gr_amendments *amendments, const gr_refusal *refusal, const gr_job *job) {
    const gr_spec *spec = refusal->resolved;
    if (!amendments->exit_moves && !(amendments->exit_moves = GR_ZEROED(job->scratch, uint8_t, spec->poi_count)))
        return gr_no_memory(job->error);
    for (uint32_t poi = 0; poi < spec->poi_count; poi++)
        if (spec->pois[poi].name == refusal->in_the_way[0] && amendments->exit_moves[poi]++ < MOST_EXIT_MOVES)
            return GROTTO_OK;
    return GROTTO_IMPOSSIBLE;
}

// False if none of the POIs to blame may move again.
static bool move_pois(gr_amendments *amendments, const gr_spec *given, const gr_refusal *refusal) {
    bool moved = false;
    for (uint32_t poi = 0; poi < refusal->resolved->poi_count; poi++) {
        if (is_free(given, poi) && is_blamed(refusal, poi) && amendments->moves[poi] < MOST_MOVES) {
            amendments->moves[poi]++;
            moved = true;
        }
    }
    return moved;
}

static grotto_status make_room(gr_amendments *amendments, const gr_spec *given, const gr_refusal *refusal,
                               bool any_free, const gr_job *job) {
    if (any_free && given->placement != GR_PLACE_STABLE && !amendments->stable) {
        amendments->stable = true;
        return GROTTO_OK;
    }
    if (!amendments->moves && !(amendments->moves = GR_ZEROED(job->scratch, uint8_t, refusal->resolved->poi_count)))
        return gr_no_memory(job->error);
    const bool widened = !given->has_bounds && amendments->widenings < MOST_WIDENINGS;
    amendments->widenings += widened;
    // Crowded hubs make a refusal costly. Moves seldom help them, and would use up the work before more room was tried.
    const bool hurried = any_free && !given->has_bounds && refusal->work > least_work;
    if (amendments->refusals++ < (hurried ? 1 : MOST_REFUSALS) && (move_pois(amendments, given, refusal) || widened))
        return GROTTO_OK;
    amendments->moves = NULL;
    amendments->refusals = 0;
    amendments->layouts += hurried ? 2 : 1;
    return any_free && amendments->layouts < MOST_LAYOUTS ? GROTTO_OK : GROTTO_IMPOSSIBLE;
}

static bool wants_room(const char *pointer) {
    return starts_with(pointer, "/pois") || starts_with(pointer, "/links") || starts_with(pointer, "/loops") ||
           starts_with(pointer, "/terrain/sinkholes");
}

static grotto_status amend_layout(gr_amendments *amendments, const gr_spec *given, const gr_refusal *refusal,
                                  const gr_job *job) {
    const gr_spec *spec = refusal->resolved;
    amendments->work += refusal->work;
    if (amendments->work > work_allowed(given, refusal))
        return GROTTO_IMPOSSIBLE;
    if (refusal->of_an_exit)
        return move_an_exit(amendments, refusal, job);
    amendments->exit_moves = NULL; // the resolved spec does not hold them, and so finds them from none
    bool any_free = false;
    for (uint32_t poi = 0; poi < spec->poi_count; poi++)
        any_free |= is_free(given, poi);
    if (wants_room(refusal->error.pointer))
        return make_room(amendments, given, refusal, any_free, job);
    amendments->stable = true;
    const bool drowned = starts_with(refusal->error.pointer, "/water/level") && !spec->endless;
    return drowned && any_free && amendments->floods++ < MOST_FLOODS ? GROTTO_OK : GROTTO_IMPOSSIBLE;
}

// Whether a link has a fixed end, and what was in its way is fixed too.
static bool is_pinned(const gr_spec *given, const gr_refusal *refusal) {
    const gr_spec *spec = refusal->resolved;
    const uint32_t link = item_of(refusal->error.pointer, "/links/");
    if (link >= given->link_count || !refusal->in_the_way[0])
        return false;
    bool pinned = !is_free(given, spec->links[link].from) || !is_free(given, spec->links[link].to);
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        const gr_poi_spec *own = &spec->pois[poi];
        if (is_in_the_way(refusal, poi))
            pinned &= !is_free(given, poi) && (!own->form_wished || own->form == GR_FORM_HALL);
    }
    return pinned;
}

// Whether the same fixed POIs have stopped a link too often in a row, wherever the others were put.
static bool is_stuck(gr_amendments *amendments, const gr_spec *given, const gr_refusal *refusal) {
    const bool is_repeat = !memcmp(amendments->last_in_the_way, refusal->in_the_way, sizeof refusal->in_the_way);
    amendments->repeats = is_repeat && is_pinned(given, refusal) ? amendments->repeats + 1 : 0;
    memcpy(amendments->last_in_the_way, refusal->in_the_way, sizeof refusal->in_the_way);
    return amendments->repeats >= MOST_REPEATS;
}

// The seed's forms never cause a refusal: one that is to blame becomes a hall, and before giving up, all do.
grotto_status gr_amend(gr_amendments *amendments, const gr_spec *given, const gr_refusal *refusal, const gr_job *job) {
    const gr_spec *spec = refusal->resolved;
    if (is_stuck(amendments, given, refusal))
        return GROTTO_IMPOSSIBLE;
    bool any_wished = false, any_lost = false;
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        any_wished |= spec->pois[poi].form_wished;
        if (!spec->pois[poi].form_wished || spec->pois[poi].form == GR_FORM_HALL || !is_blamed(refusal, poi))
            continue;
        if (!amendments->halls && !(amendments->halls = GR_ZEROED(job->scratch, bool, spec->poi_count)))
            return gr_no_memory(job->error);
        any_lost = amendments->halls[poi] = true;
    }
    if (any_lost && amendments->work + refusal->work <= work_allowed(given, refusal)) {
        amendments->work += refusal->work;
        return GROTTO_OK;
    }
    const grotto_status status = amend_layout(amendments, given, refusal, job);
    if (status != GROTTO_IMPOSSIBLE || !any_wished)
        return status;
    *amendments = (gr_amendments){.all_halls = true};
    return GROTTO_OK;
}

void gr_reword_refusal(const gr_spec *given, grotto_error *error) {
    // A POI that the seed chose is not in the spec for an error to point at, and it fails only for want of room.
    if (!given->pois_listed && starts_with(error->pointer, "/pois/"))
        snprintf(error->pointer, sizeof error->pointer, "/bounds");
    const uint32_t at = item_of(error->pointer, "/links/");
    if (at >= given->link_count || !given->has_bounds || given->links[at].via_count)
        return;
    const gr_link_spec *link = &given->links[at];
    if (is_free(given, link->from) && is_free(given, link->to))
        snprintf(error->detail, sizeof error->detail,
                 "No way of placing the POIs left room for all their links, such as that from \"%.50s\" to \"%.50s\". "
                 "Widen the bounds, or ask for fewer or smaller POIs and links.",
                 given->pois[link->from].name, given->pois[link->to].name);
}
