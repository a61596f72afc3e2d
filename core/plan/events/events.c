// Chooses the events. The free part of a passage is cut into equal slots, and each takes the first kind that fits it,
// in an order that the seed draws by the kinds' weights.
#include "base/error.h"
#include "plan/events/survey.h"
#include "plan/passages/overpass.h"
#include "plan/volumes/volumes.h"

#define EVENT_ROW(NAME, name) &gr_##name##_event,
static const gr_event_method *const methods[] = {GR_EVENTS(EVENT_ROW)};
enum {
    KINDS = GR_EVENT_WINDOW // those before it have rows
};

// In units. A passage is counted as longer than it is, for the chambers at its ends.
static const double usual_gap = 33, ends_length = 15, least_gap = 16, variety_gap = 5;
static const double sizes[] = {1, 0.7};

// Tries the stations from `first` to `last`, the middle ones first.
static bool place(gr_passage_survey *survey, gr_event_kind kind, uint32_t first, uint32_t last, bool asked) {
    const uint32_t middle = (first + last) / 2, stride = asked ? 1 : 2;
    const int way = gr_hash(survey->key, middle) & 1 ? 1 : -1;
    const bool is_lopsided = methods[kind]->before != methods[kind]->after;
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        for (uint32_t tried = 0; first <= last && tried / 2 * stride <= last - middle; tried++) {
            const uint32_t at = tried % 2 ? middle + (tried / 2 + 1) * stride : middle - tried / 2 * stride;
            if (at >= first && at <= last &&
                (gr_try_event(survey, (gr_event_attempt){methods[kind], kind, at, way, sizes[size], asked}) ||
                 (is_lopsided &&
                  gr_try_event(survey, (gr_event_attempt){methods[kind], kind, at, -way, sizes[size], asked}))))
                return true;
        }
    }
    return false;
}

static uint32_t slot_start(const gr_passage_survey *survey, uint32_t slot, uint32_t slots) {
    return survey->first + (uint32_t)((uint64_t)(survey->last + 1 - survey->first) * slot / slots);
}

static bool place_earliest(gr_passage_survey *survey, gr_event_kind kind, uint32_t first) {
    for (; first <= survey->last; first += 3)
        if (place(survey, kind, first, first + 2 < survey->last ? first + 2 : survey->last, true))
            return true;
    return false;
}

// Each has its own slot if it can, and otherwise the first place past the one before.
static grotto_status place_asked(gr_passage_survey *survey) {
    const gr_link_spec *link = survey->passage->link;
    const gr_event_list *asked = &link->events;
    uint32_t next = survey->first;
    for (uint32_t at = 0; at < asked->count; at++) {
        const gr_event_kind kind = asked->kinds[at];
        const uint32_t start = slot_start(survey, at, asked->count), end = slot_start(survey, at + 1, asked->count);
        if (survey->first > survey->last || !(place(survey, kind, start > next ? start : next, end - 1, true) ||
                                              place_earliest(survey, kind, next) || survey->failed)) {
            char pointer[48];
            snprintf(pointer, sizeof pointer, "/links/%td/events/%u", link - survey->network->setting->spec->links, at);
            return gr_fail_at(
                survey->network->job->error, GROTTO_IMPOSSIBLE, pointer,
                "The link from \"%.50s\" to \"%.50s\" has no room for its %s, which needs %.0f m of "
                "passage with rock round it. Move the POIs apart, widen the bounds, or ask for fewer events.",
                survey->passage->from, survey->passage->to, gr_event_name(kind),
                (methods[kind]->before + methods[kind]->after) * survey->unit);
        }
        for (uint32_t made = 0; made < survey->events.count; made++)
            next = survey->events.items[made].kind == GR_EVENT_WINDOW ? next : survey->events.items[made].last + 1;
    }
    return GROTTO_OK;
}

// `barred` has a bit for each kind that may not be chosen.
static void fill_slot(gr_passage_survey *survey, uint32_t first, uint32_t last, uint32_t barred) {
    const gr_section *section = survey->passage->section;
    const gr_rock_type rock = gr_rock_at_station(survey, (first + last) / 2);
    double weights[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        weights[kind] = barred >> kind & 1
                            ? 0
                            : methods[kind]->weights[rock] *
                                  (section->half_height > 0.95 * section->half_width ? methods[kind]->in_canyons : 1);
    for (uint64_t round = 0; round < KINDS; round++) {
        double total = 0;
        for (int kind = 0; kind < KINDS; kind++)
            total += weights[kind];
        double draw = total * gr_random(gr_hash(survey->key, first), round);
        int kind = 0;
        while (kind < KINDS && (draw -= weights[kind]) >= 0)
            kind++;
        if (kind == KINDS || place(survey, (gr_event_kind)kind, first, last, false))
            return;
        weights[kind] = 0;
    }
}

// `beside` has, for each chamber, a bit for each kind that is the first event on some way out of it.
static uint32_t *kinds_beside(const gr_passage_survey *survey, uint32_t *beside, int end) {
    const gr_network *network = survey->network;
    return beside +
           (survey->ends[end] ? survey->ends[end] - network->chambers.items : (ptrdiff_t)network->chambers.count + end);
}

static void place_seeded(gr_passage_survey *survey, uint32_t *beside) {
    const double length = (survey->arcs[survey->last] - survey->arcs[survey->first]) / survey->unit;
    const double rate = survey->network->setting->spec->passages.events;
    const uint32_t slots =
        (uint32_t)((length + ends_length) * rate / usual_gap + gr_random_between(survey->key, 0, 0.3, 0.7));
    for (uint32_t slot = 0; slot < slots; slot++) {
        uint32_t first = slot_start(survey, slot, slots), last = slot_start(survey, slot + 1, slots) - 1;
        // Any slot may turn out to be the last that is filled.
        uint32_t barred = *kinds_beside(survey, beside, 1) * (slots - slot <= 2);
        const gr_event *before = NULL;
        for (const gr_event *event = survey->events.items; event < survey->events.items + survey->events.count;
             event++) {
            const double gap = least_gap * survey->unit / gr_max(rate, 1);
            before = event->station < first ? event : before;
            while (first <= last && fabs(survey->arcs[first] - survey->arcs[event->station]) < gap)
                first++;
            while (first <= last && fabs(survey->arcs[last] - survey->arcs[event->station]) < gap)
                last--;
        }
        barred |= before ? 1U << before->kind : *kinds_beside(survey, beside, 0);
        if (first <= last)
            fill_slot(survey, first, last, barred);
    }
}

static void add_variety(gr_passage_survey *survey) {
    double next = survey->arcs[survey->first];
    for (uint32_t at = survey->first; at <= survey->last; at++) {
        if (survey->arcs[at] >= next &&
            gr_try_event(survey, (gr_event_attempt){&gr_variety, .middle = at, .way = 1, .size = 1}))
            next = survey->arcs[at] + variety_gap * survey->unit * gr_random_between(survey->key, at, 0.7, 1.5);
    }
}

static void open_window(gr_passage_survey *survey) {
    const gr_vec3 at = survey->passage->overlook->at;
    uint32_t nearest = 0;
    for (uint32_t station = 1; station < survey->passage->station_count; station++)
        if (gr_distance(gr_station_floor(&survey->stations[station]), at) <
            gr_distance(gr_station_floor(&survey->stations[nearest]), at))
            nearest = station;
    gr_try_event(survey, (gr_event_attempt){&gr_window_event, GR_EVENT_WINDOW, nearest, 1, 1, true});
}

static grotto_status furnish(gr_network *network, gr_passage *passage, uint32_t *beside) {
    const gr_spec *spec = network->setting->spec;
    const gr_event_list *asked = passage->link ? &passage->link->events : &(gr_event_list){0};
    // Volumes open the rock anywhere, and would leave little of a feature or of what holds it up.
    const bool seeded = !passage->designed && !asked->listed && !gr_has_volumes(spec);
    const bool varied = spec->passages.variety && spec->walls.roughness > 0;
    if (passage->traverse != GR_WALK ||
        !(passage->overlook || asked->count || (seeded && (spec->passages.events > 0 || varied))))
        return GROTTO_OK;
    gr_passage_survey survey;
    if (!gr_start_survey(network, passage, &survey))
        return gr_no_memory(network->job->error);
    if (passage->overlook)
        open_window(&survey);
    if (asked->count)
        GR_TRY(place_asked(&survey));
    beside[network->chambers.count] = beside[network->chambers.count + 1] = 0;
    if (seeded && survey.first <= survey.last) {
        place_seeded(&survey, beside);
        if (varied)
            add_variety(&survey);
    }
    for (int end = 0; end < 2 && survey.events.count; end++)
        *kinds_beside(&survey, beside, end) |= 1U << survey.events.items[end ? survey.events.count - 1 : 0].kind;
    return gr_finish_survey(&survey) ? GROTTO_OK : gr_no_memory(network->job->error);
}

grotto_status gr_add_events(gr_network *network) {
    const gr_job *job = network->job;
    uint32_t *beside = GR_ZEROED(job->scratch, uint32_t, network->chambers.count + 2); // and two for other ends
    if (!beside)
        return gr_no_memory(job->error);
    // What was asked for has first claim on the room. Windows come next, so that the passages under them keep clear.
    for (int turn = 0; turn < 3; turn++) {
        for (uint32_t at = 0; at < network->passages.count; at++) {
            gr_passage *passage = &network->passages.items[at];
            if (turn != (passage->link && passage->link->events.count ? 0 : passage->overlook ? 1 : 2))
                continue;
            GR_TRY(gr_check_cancel(job->cancel, job->error));
            const gr_arena_mark mark = gr_arena_save(job->scratch);
            GR_TRY(furnish(network, passage, beside));
            gr_arena_rewind(job->scratch, mark);
        }
    }
    return GROTTO_OK;
}
