// Routes one link by trial and error. Each try draws a course, sizes it, gives it floor heights and tests it, and the
// first that fits is added to the network.
#include "plan/passages/router.h"

#include "base/error.h"
#include "base/hash.h"
#include "plan/biomes.h"
#include "plan/cells/gallery.h"
#include "plan/forms/forms.h"
#include "plan/passages/draft.h"
#include "plan/passages/overpass.h"
#include "plan/passages/rehearsal.h"
#include "plan/pieces/pieces.h"
#include "plan/profiles.h"

enum {
    MOST_CUSTOM_PROFILES = 256,
    MOST_EFFORT = 40000000,       // stations tried in one region
    MOST_REHEARSED_EFFORT = 5000, // for one link, since it may never have its turn
};

const gr_link_spec gr_plain_link = {.radius = NAN, .sinuosity = NAN, .length = NAN};

// Tries are made in rounds, each with looser rules than the last. Persistence only says how many rounds are allowed, so
// a link that succeeds gets the same course at any higher persistence. That is why a resolved spec, whose links all
// have the highest, gives the same cave.
static const struct round {
    gr_fit_rules rules;
    uint32_t tries;
    gr_persistence needs;
} rounds[] = {
    {{.keep_apart = true, .pinch = false}, 4, GR_IF_EASY},
    {{.keep_apart = true, .pinch = true}, 36, GR_IF_ROOM},
    {{.keep_apart = false, .pinch = true}, 600, GR_BY_ANY_MEANS},
};

static grotto_status find_section(gr_brief *brief) {
    gr_network *network = brief->network;
    const gr_link_spec *spec = brief->link->spec;
    if (spec->profile != GR_PROFILE_CURVES) {
        const gr_profile_kind seeded =
            brief->walked ? gr_seeded_profile(gr_passage_biome(network->setting, brief->link), gr_random(brief->key, 0))
                          : GR_PROFILE_PHREATIC;
        brief->section = &network->setting->sections[spec->profile == GR_PROFILE_SEEDED ? seeded : spec->profile];
        return GROTTO_OK;
    }
    for (uint32_t at = 0; at < network->custom_sections.count; at++) {
        brief->section = network->custom_sections.items[at].section;
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are all that sharing needs
        if (!memcmp(&network->custom_sections.items[at].curves, &spec->curves, sizeof spec->curves))
            return GROTTO_OK;
    }
    if (network->custom_sections.count == MOST_CUSTOM_PROFILES)
        return gr_fail_at(network->job->error, GROTTO_OVER_LIMIT, brief->link->pointer,
                          "A spec may have at most %d different profiles of its own.", MOST_CUSTOM_PROFILES);
    gr_section *section = GR_ALLOC(network->kept, gr_section, 1);
    if (!section || !GR_PUSH(network->working, &network->custom_sections, (gr_custom_section){spec->curves, section}))
        return gr_no_memory(network->job->error);
    gr_section_build(GR_PROFILE_CURVES, &spec->curves, section);
    brief->section = section;
    return GROTTO_OK;
}

// Passages are kept off the bounds, which would cut their walls flat, unless the bounds are too tight for that.
static gr_box room_for(const gr_brief *brief) {
    const gr_box bounds = brief->network->setting->spec->bounds;
    const gr_vec3 size = gr_sub(bounds.max, bounds.min);
    const double margin = 1.3 * brief->radius + brief->clearances->relief + 2;
    const gr_vec3 inset = {gr_min(margin, 0.4 * size.x), gr_min(margin, 0.4 * size.y), gr_min(margin, 0.4 * size.z)};
    gr_box room = {gr_add(bounds.min, inset), gr_sub(bounds.max, inset)};
    if (brief->walked)
        room.min.y = gr_min(room.min.y, bounds.min.y + brief->clearances->slab);
    const gr_land *ground = brief->network->setting->ground;
    const double ends = gr_max(brief->link->from.position.y, brief->link->to.position.y);
    if (ground)
        room.max.y = gr_clamp(gr_max(ends, ground->lowest_ceiling - brief->radius), room.min.y, room.max.y);
    return room;
}

static gr_vec3 end_pin(const gr_brief *brief, const gr_node *node) {
    return (gr_vec3){node->position.x, brief->walked ? node->floor : node->position.y, node->position.z};
}

// A walked passage is on the floor where its via point is inside a walked chamber.
static bool pin_via(const gr_brief *brief, gr_vec3 via, gr_neighbours *near, gr_vec3 *pin) {
    *pin = gr_sub(via, (gr_vec3){0, brief->walked && !brief->link->via_on_floor ? gr_via_half_height(brief) : 0, 0});
    if (!gr_network_find(brief->network, &(gr_slice){.at = via}, 0, near))
        return false;
    for (uint32_t at = 0; brief->walked && at < near->slices.count; at++) {
        const gr_slice *room = near->slices.items[at];
        if (room->walked && !room->to && via.y >= room->at.y && via.y <= room->at.y + room->core.above &&
            gr_flat_distance(via, room->at) < 0.7 * room->body.radius)
            pin->y = room->at.y;
    }
    return true;
}

// A via point right beside the last pin or the end adds nothing to a curve but a kink. Sets `strays` if one that is
// left out might then be in rock.
static bool lay_pins(gr_brief *brief, bool *strays) {
    const double in_air = gr_crawl_radius(brief->clearances) / 8;
    const double least = brief->angular && !brief->walked ? in_air : brief->clearances->lane;
    brief->pin_count = 0;
    const gr_link *link = brief->link;
    const gr_vec3 end = end_pin(brief, &link->to);
    gr_neighbours near = {0};
    brief->pins[brief->pin_count++] = end_pin(brief, &link->from);
    for (uint32_t via = 0; via < link->spec->via_count; via++) {
        gr_vec3 *pin = &brief->pins[brief->pin_count];
        if (!pin_via(brief, link->spec->via[via], &near, pin))
            return false;
        const double apart = gr_min(gr_distance(*pin, pin[-1]), gr_distance(*pin, end));
        brief->pin_count += apart > least;
        *strays |= !brief->walked && apart <= least && apart > in_air;
    }
    brief->pins[brief->pin_count++] = end;
    return true;
}

// The diagram whose cells the link goes through; with no entry if it does not.
static gr_diagram cells_for(const gr_network *network, const gr_link *link) {
    return gr_is_a_gallery(link->spec) ? gr_diagram_of(network->setting->spec, &network->setting->clearances)
                                       : (gr_diagram){0};
}

static grotto_status lay_guides(gr_brief *brief, bool *strays) {
    const gr_link *link = brief->link;
    const gr_job *job = brief->network->job;
    brief->pins = GR_ALLOC(job->scratch, gr_vec3, link->spec->via_count + 2);
    brief->guides = GR_ZEROED(job->scratch, gr_points, link->spec->via_count + 1);
    if (!brief->pins || !brief->guides || !lay_pins(brief, strays))
        return gr_no_memory(job->error);
    const uint32_t legs = brief->pin_count - 1;
    brief->fall_leg = gr_is_a_drop(brief) ? gr_choose_fall_leg(brief) : 0;
    if (link->guide) {
        brief->guides[0] = *link->guide;
        return GROTTO_OK;
    }
    for (uint32_t at = 0; at < legs; at++) {
        gr_leg leg = {
            .from = brief->pins[at],
            .to = brief->pins[at + 1],
            .from_via = at > 0,
            .to_via = at + 1 < legs,
            .room = brief->room,
            .sinuosity = brief->sinuosity,
            .grade = brief->walked ? brief->clearances->grade : INFINITY,
            .scale = brief->clearances->scale,
            .lift = brief->walked ? gr_floor_lift(&brief->network->setting->rock, brief->clearances->scale) : 0,
            .key = gr_hash(brief->key, 10 + at),
            .rock = &brief->network->setting->rock,
        };
        if (!leg.from_via && gr_has_stub(&link->from))
            leg.from = gr_stub_end(brief->clearances, &link->from, leg.from);
        if (!leg.to_via && gr_has_stub(&link->to))
            leg.to = gr_stub_end(brief->clearances, &link->to, leg.to);
        if (!leg.from_via)
            leg.from = gr_lead_in_end(gr_lead_in_at(brief, 0), leg.from);
        if (!leg.to_via)
            leg.to = gr_lead_in_end(gr_lead_in_at(brief, 1), leg.to);
        const gr_diagram cells = cells_for(brief->network, link);
        GR_TRY(cells.entry
                   ? gr_guide_through_cells(brief->network, &cells, link, &leg, &brief->guides[at])
                   : gr_find_guide(brief->network, gr_route_methods[link->spec->route], &leg, &brief->guides[at]));
    }
    return GROTTO_OK;
}

static gr_verdict try_once(const gr_brief *brief, gr_fit_rules rules, uint32_t attempt, gr_draft *draft,
                           const gr_slice **blocker) {
    gr_verdict verdict = gr_draw_course(brief, attempt, draft);
    brief->network->effort += draft->count + 16;
    if (verdict != GR_FITS)
        return verdict;
    gr_size_draft(brief, draft);
    if ((brief->link->spec->gate || brief->link->spec->door) && !draft->door)
        return GR_TANGLED;
    for (uint32_t at = 0; at < draft->count; at++)
        draft->stations[at].fullness = rules.pinch ? 0 : 1;
    verdict = brief->walked ? gr_grade_draft(brief, rules, draft, blocker) : GR_FITS;
    return verdict == GR_FITS ? gr_fit_draft(brief, rules, draft, blocker) : verdict;
}

static grotto_status commit(const gr_brief *brief, const gr_draft *draft) {
    gr_network *network = brief->network;
    const gr_link *link = brief->link;
    gr_arena *arena = network->rehearsing ? network->kept : network->job->scratch;
    gr_station *stations = GR_ALLOC(arena, gr_station, draft->count);
    gr_slice *slices = GR_ALLOC(arena, gr_slice, draft->count);
    if (!stations || !slices)
        return gr_no_memory(network->job->error);
    for (uint32_t at = 0; at < draft->count; at++) {
        stations[at] = gr_draft_station_at(brief, draft, at);
        slices[at] = gr_draft_slice(brief, draft, at);
    }
    const gr_passage passage = {
        .from = link->from.name,
        .to = link->to.name,
        .start = link->from.position,
        .end = link->to.position,
        .traverse = brief->walked ? GR_WALK : GR_ANY,
        .gate = link->spec->gate,
        .door = draft->door,
        .lip = draft->lip,
        .stations = stations,
        .station_count = draft->count,
        .doors = {link->from.door, link->to.door},
        .section = brief->section,
        .designed = gr_is_given(link->spec->radius) || link->spec->profile != GR_PROFILE_SEEDED ||
                    link->spec->min_width > 0 || link->spec->min_height > 0,
    };
    if (!network->rehearsing)
        return gr_network_add_passage(network, passage, slices);
    network->rehearsing->trying->passage = passage;
    network->rehearsing->trying->slices = slices;
    return GROTTO_CANCELLED;
}

// `verdicts` counts how the tries ended.
static grotto_status refuse(const gr_brief *brief, const uint32_t verdicts[], const gr_slice *blocker) {
    const gr_link *link = brief->link;
    char cause[256] = "it has no room to wind inside the bounds. Widen the bounds, bring its ends nearer in height";
    brief->network->in_the_way[0] = blocker ? blocker->from : NULL;
    brief->network->in_the_way[1] = blocker ? blocker->to : NULL;
    if (blocker && 4 * verdicts[GR_BLOCKED] > verdicts[GR_OUT_OF_BOUNDS] + verdicts[GR_TOO_STEEP]) {
        if (blocker->to)
            snprintf(cause, sizeof cause, "the passage from \"%.50s\" to \"%.50s\" is in the way. Move them apart",
                     blocker->from, blocker->to);
        else
            snprintf(cause, sizeof cause, "\"%.50s\" is in the way. Move the POIs apart, make them smaller",
                     blocker->from);
    } else if (link->spec->via_count) {
        snprintf(cause, sizeof cause, "it cannot pass through its via points inside the bounds. Spread them out");
    }
    const char *last_resort = link->spec->gate   ? "or drop the gate"
                              : link->spec->door ? "or leave out the door"
                              : brief->walked    ? "or give the link \"traverse\": \"any\""
                                                 : "or lead the link round with via points";
    return gr_fail_at(brief->network->job->error, GROTTO_IMPOSSIBLE, link->pointer,
                      "The link from \"%.50s\" to \"%.50s\" cannot be %s: %s, %s.", link->from.name, link->to.name,
                      gr_is_a_drop(brief) ? "made a drop"
                      : brief->walked     ? "made walkable"
                                          : "dug",
                      cause, last_resort);
}

// A straight way that nobody walks is a survey line or a shaft. It bends only to keep a promise.
static bool is_exact(const gr_brief *brief) {
    return !brief->walked && gr_route_methods[brief->link->spec->route]->exact;
}

static grotto_status search(const gr_brief *brief, uint32_t most_tries) {
    const gr_job *job = brief->network->job;
    const bool exact = is_exact(brief);
    uint32_t verdicts[GR_OUT_OF_MEMORY + 1] = {0};
    const gr_slice *first_blocker = NULL;
    for (const struct round *round = rounds; round < rounds + sizeof rounds / sizeof *rounds; round++) {
        if (round->needs > brief->link->persistence || (exact && round->rules.keep_apart))
            continue;
        for (uint32_t attempt = 0; attempt < round->tries && attempt < most_tries; attempt++) {
            GR_TRY(gr_check_cancel(job->cancel, job->error));
            if (brief->network->rehearsing && brief->network->effort > MOST_REHEARSED_EFFORT)
                return GROTTO_CANCELLED;
            if (brief->network->effort > MOST_EFFORT)
                return gr_fail_at(job->error, GROTTO_OVER_LIMIT, brief->link->pointer,
                                  "Routing the links passed its limit of %d stations tried. Give them more room.",
                                  MOST_EFFORT);
            const gr_arena_mark mark = gr_arena_save(job->scratch);
            const gr_slice *blocker = NULL;
            gr_draft draft;
            const gr_verdict verdict = try_once(brief, round->rules, attempt, &draft, &blocker);
            if (verdict == GR_FITS)
                return commit(brief, &draft);
            if (verdict == GR_OUT_OF_MEMORY)
                return gr_no_memory(job->error);
            verdicts[verdict]++;
            first_blocker = verdict == GR_BLOCKED && (attempt == 0 || !first_blocker) ? blocker : first_blocker;
            gr_arena_rewind(job->scratch, mark);
        }
    }
    return refuse(brief, verdicts, first_blocker);
}

// A curve through the via points is best, but some lines turn too sharply for any, and are then dug with corners.
static grotto_status find_a_way(gr_brief *brief) {
    const gr_link *link = brief->link;
    const bool true_to_line = link->spec->via_count && !brief->walked &&
                              gr_generator_of(brief->network->setting->spec->generator)->true_lines;
    const uint32_t tries = link->most_tries ? link->most_tries : UINT32_MAX;
    bool strays = false;
    GR_TRY(lay_guides(brief, &strays));
    if (brief->network->rehearsing && !brief->network->rehearsing->trying)
        return GROTTO_CANCELLED;
    if (!(true_to_line && strays)) {
        const grotto_status status = search(brief, true_to_line && is_exact(brief) ? 1 : tries);
        if (status != GROTTO_IMPOSSIBLE || !(true_to_line || (link->may_corner && link->spec->via_count)))
            return status;
    }
    brief->angular = true;
    GR_TRY(lay_guides(brief, &strays));
    return search(brief, tries);
}

static grotto_status route(gr_network *network, const gr_link *link) {
    if (link->from.piece || link->to.piece)
        return gr_route_to_piece(network, link);
    if (link->from.landform || link->to.landform)
        return gr_route_through_ports(network, link);
    const gr_link_spec *spec = link->spec;
    if (spec->overlooks)
        return gr_route_overpass(network, link);
    gr_brief brief = {
        .network = network,
        .clearances = &network->setting->clearances,
        .link = link,
        .walked = spec->traverse != GR_ANY,
        .follows_rock = (link->follows_rock || gr_route_methods[spec->route]->follows_rock) &&
                        gr_has_planes_to_follow(&network->setting->rock),
        .key = gr_hash(link->from.key, link->to.key),
        .sinuosity = gr_is_given(spec->sinuosity) ? spec->sinuosity : gr_route_methods[spec->route]->sinuosity,
    };
    brief.radius =
        gr_is_given(spec->radius) ? spec->radius : brief.clearances->scale * gr_random_between(brief.key, 1, 2, 3.2);
    brief.sinuosity = cells_for(network, link).entry ? 0 : brief.sinuosity; // a gallery winds only from cell to cell
    brief.room = room_for(&brief);
    GR_TRY(find_section(&brief));
    const gr_arena_mark mark = gr_arena_save(network->job->scratch);
    const grotto_status status = find_a_way(&brief);
    gr_arena_rewind(network->job->scratch, mark);
    return status;
}

grotto_status gr_route_link(gr_network *network, const gr_link *link) {
    if (network->rehearsing)
        return gr_rehearse_route(network, link, route);
    const gr_known_route *known = gr_find_known_route(network, link);
    return known && network->effort + known->effort <= MOST_EFFORT ? gr_take_known_route(network, link, known)
                                                                   : route(network, link);
}
