#include "plan/events/survey.h"

#include "geology/biomes.h"

static const double step_reach = 36; // units each way over which a step may gather its height

static bool find_end(gr_passage_survey *survey, int end) {
    const gr_network *network = survey->network;
    const gr_passage *passage = survey->passage;
    const gr_station *station = &passage->stations[end ? passage->station_count - 1 : 0];
    if (!gr_index_find(&network->obstacles.index,
                       gr_box_around(end ? passage->end : passage->start, station->half_width), network->job->scratch,
                       &survey->near.ids))
        return false;
    // Chambers go in before passages, so the two lists count alike.
    for (uint32_t at = 0; at < survey->near.ids.count; at++) {
        const uint32_t id = survey->near.ids.items[at];
        if (id < network->chambers.count &&
            !strcmp(network->chambers.items[id].name, end ? passage->to : passage->from))
            survey->ends[end] = &network->chambers.items[id];
    }
    return true;
}

static void take_round(gr_passage_survey *survey, uint32_t station, uint32_t reach) {
    for (uint32_t at = station > reach ? station - reach : 0;
         at <= station + reach && at < survey->passage->station_count; at++)
        survey->taken[at] = true;
}

static bool is_near_a_via(const gr_passage_survey *survey, const gr_station *station) {
    const gr_link_spec *link = survey->passage->link;
    for (uint32_t via = 0; link && via < link->via_count; via++)
        if (gr_distance(link->via[via], station->centre) < survey->network->setting->clearances.spacing)
            return true;
    return false;
}

static void find_free_stations(gr_passage_survey *survey) {
    const gr_passage *passage = survey->passage;
    const uint32_t last = passage->station_count - 1;
    const gr_slice *slices = survey->network->obstacles.slices.items + passage->first_slice;
    take_round(survey, 0, passage->landforms[0] ? 2 : 0); // a port's landing must stay level
    take_round(survey, last, passage->landforms[1] ? 2 : 0);
    for (uint32_t at = 1; at <= last; at++) {
        const gr_station *station = &passage->stations[at];
        survey->taken[at] |= gr_is_within_chamber(survey->ends[0], station) ||
                             gr_is_within_chamber(survey->ends[1], station) || is_near_a_via(survey, station);
        // A door, a lip and a pit are a zone of their own.
        if (station->corner || (slices[at].zone.id != slices[0].zone.id && slices[at].zone.id != slices[last].zone.id))
            take_round(survey, at, 2);
    }
    survey->first = last;
    for (uint32_t at = 0; at <= last; at++) {
        survey->first = survey->taken[at] || at > survey->first ? survey->first : at;
        survey->last = survey->taken[at] ? survey->last : at;
    }
}

bool gr_start_survey(gr_network *network, gr_passage *passage, gr_passage_survey *survey) {
    const gr_clearances *clearances = &network->setting->clearances;
    gr_arena *scratch = network->job->scratch;
    const uint32_t count = passage->station_count;
    *survey = (gr_passage_survey){
        .network = network,
        .passage = passage,
        .key = gr_hash_text(gr_hash_text(gr_hash_text(network->setting->spec->seed, "events"), passage->from),
                            passage->to),
        .unit = gr_event_unit(clearances),

        .stations = (gr_station *)passage->stations, // the router made them, and nothing shares them yet
        .trial = gr_arena_copy(scratch, passage->stations, count, sizeof(gr_station)),
        .arcs = GR_ZEROED(scratch, double, count),
        .taken = GR_ZEROED(scratch, bool, count),
    };
    if (!survey->trial || !survey->arcs || !survey->taken || !find_end(survey, 0) || !find_end(survey, 1))
        return false;
    for (uint32_t at = 1; at < count; at++)
        survey->arcs[at] =
            survey->arcs[at - 1] + gr_flat_distance(passage->stations[at - 1].centre, passage->stations[at].centre);
    find_free_stations(survey);
    return true;
}

bool gr_finish_survey(gr_passage_survey *survey) {
    gr_passage *passage = survey->passage;
    gr_arena *kept = survey->network->kept;
    passage->events = gr_arena_copy(kept, survey->events.items, survey->events.count, sizeof(gr_event));
    passage->features = gr_arena_copy(kept, survey->features.items, survey->features.count, sizeof(gr_feature));
    passage->event_count = survey->events.count;
    passage->feature_count = survey->features.count;
    return !survey->failed && passage->events && passage->features;
}

gr_rock_type gr_rock_at_station(const gr_passage_survey *survey, uint32_t station) {
    return gr_biome_at(survey->network->setting->biomes, survey->stations[station].centre)->geology.rock;
}

// The farthest station that way from `from` which is within so many metres, and has only free ones up to it.
static uint32_t reach_from(const gr_passage_survey *survey, uint32_t from, int way, double metres, bool over_taken) {
    uint32_t at = from;
    for (uint32_t next = 0; (next = way > 0 ? at + 1 : at - 1) < survey->passage->station_count; at = next)
        if ((survey->taken[next] && !over_taken) || fabs(survey->arcs[next] - survey->arcs[from]) > metres)
            break;
    return at;
}

static void keep_event(gr_passage_survey *survey, const gr_event *event) {
    survey->failed |= !GR_PUSH(survey->network->job->scratch, &survey->events, *event);
    for (uint32_t at = survey->events.count;
         !survey->failed && --at > 0 && survey->events.items[at - 1].first > event->first;) {
        survey->events.items[at] = survey->events.items[at - 1];
        survey->events.items[at - 1] = *event;
    }
    for (uint32_t at = event->first; at <= event->last; at++)
        survey->taken[at] = true;
}

static void keep_site(gr_passage_survey *survey, const gr_event_site *site, bool has_own_floors) {
    gr_network *network = survey->network;
    gr_arena *scratch = network->job->scratch;
    for (uint32_t at = 0; at < site->feature_count; at++)
        survey->failed |= !GR_PUSH(scratch, &survey->features, site->features[at]);
    for (uint32_t at = 0; at < survey->air.count && !survey->failed; at++) {
        gr_slice air = survey->air.items[at];
        // The index cannot move a station's own slice, so the new one stands beside it.
        gr_slice *own = &network->obstacles.slices.items[air.opens_from - 1];
        own->at = air.walked ? air.at : own->at;
        air.has_own_floor = has_own_floors && !air.walked;
        survey->failed = !gr_obstacles_add(&network->obstacles, network->working, &air);
    }
}

bool gr_try_event(gr_passage_survey *survey, gr_event_attempt attempt) {
    const gr_event_method *method = attempt.method;
    const uint32_t middle = attempt.middle;
    const double back = (attempt.way > 0 ? method->before : method->after) * survey->unit,
                 on = (attempt.way > 0 ? method->after : method->before) * survey->unit;
    // A window's room was set aside when its passage was routed.
    const bool reserved = method == &gr_window_event;
    gr_event_site site; // too large to clear for every try
    site.event = (gr_event){attempt.kind, reach_from(survey, middle, -1, back, true),
                            reach_from(survey, middle, 1, on, true), middle, .focus = survey->stations[middle].centre};
    site.loose_first =
        reach_from(survey, middle, -1, step_reach * attempt.size * attempt.size * survey->unit, reserved);
    site.loose_last = reach_from(survey, middle, 1, step_reach * attempt.size * attempt.size * survey->unit, reserved);
    if (survey->failed || (survey->taken[middle] && !reserved) || site.event.first < site.loose_first ||
        site.event.last > site.loose_last)
        return false;
    site.network = survey->network;
    site.clearances = &survey->network->setting->clearances;
    site.passage = survey->passage;
    site.ends = survey->ends;
    site.stations = survey->trial;
    site.arcs = survey->arcs;
    site.middle = middle;
    site.way = attempt.way;
    site.unit = survey->unit;
    site.size = attempt.size;
    site.asked = attempt.asked;
    site.rock = gr_rock_at_station(survey, middle);
    site.key =
        gr_hash(gr_hash_text(survey->key, method == &gr_variety ? "variety" : gr_event_name(attempt.kind)), middle);
    site.draws = site.feature_count = 0;

    bool fits = method->build(&site);
    for (uint32_t at = 0; fits && !method->has_own_floors && at < site.feature_count; at++)
        if (site.features[at].kind == GR_HOLLOW)
            gr_spare_floor(&site, &site.features[at]);
    survey->failed = fits && !(gr_list_site_air(&site, &survey->air) &&
                               (reserved || gr_test_room(&site, &survey->air, &survey->near, &fits)));
    fits &= !survey->failed;
    gr_station *to = fits ? survey->stations : survey->trial, *from = fits ? survey->trial : survey->stations;
    memcpy(to + site.loose_first, from + site.loose_first, (site.loose_last + 1 - site.loose_first) * sizeof *to);
    if (fits)
        keep_site(survey, &site, method->has_own_floors);
    if (fits && method != &gr_variety)
        keep_event(survey, &site.event);
    return fits;
}
