// A drop is a walked passage with one cliff in its floor. The upper corridor ends at a lip, which juts into a pit whose
// corridor is as much higher as its floor is lower. So the way down is promised as firmly as any walk.
#include "plan/passages/draft.h"

#include "base/hash.h"

enum {
    FULL_FALL_TRIES = 20, // later ones take any fall that is allowed
    APPROACH = 3,         // segments before the lip, which leave room for a door
};

// How far the foot is from the lip on the map, in lanes. Their corridors then overlap by more than the agent's width.
static const double longest_leap = 1.3;

uint32_t gr_choose_fall_leg(const gr_brief *brief) {
    uint32_t best = 0;
    double most = -INFINITY;
    for (uint32_t leg = 0; leg + 1 < brief->pin_count; leg++) {
        const gr_vec3 from = brief->pins[leg], to = brief->pins[leg + 1];
        const double room = gr_flat_distance(from, to) + (from.y - to.y) / brief->clearances->grade;
        best = room > most ? leg : best;
        most = gr_max(most, room);
    }
    return best;
}

// The fall takes as much of the leg's descent as it may, and is a real cliff even on a leg that climbs.
double gr_choose_fall(const gr_brief *brief, uint32_t attempt) {
    const gr_spec *spec = brief->network->setting->spec;
    const double least = gr_least_fall(spec), most = gr_most_fall(spec);
    const double descent = brief->pins[brief->fall_leg].y - brief->pins[brief->fall_leg + 1].y;
    const double wanted = gr_min(most, gr_max(descent, gr_max(least, 1.5 * brief->clearances->headroom)));
    if (attempt < FULL_FALL_TRIES)
        return wanted;
    return gr_random_between(gr_hash_text(brief->key, "fall"), attempt, (least + wanted) / 2, wanted);
}

// Stations may be a little nearer than their spacing.
static uint32_t segments_for(const gr_brief *brief, double metres) {
    return (uint32_t)ceil(metres / (0.85 * brief->clearances->spacing));
}

// The pit reaches past the lip's rounded end by more than the agent's width.
static uint32_t pit_segments(const gr_brief *brief) {
    const gr_clearances *clearances = brief->clearances;
    return segments_for(brief, 2 * clearances->lane - gr_min(longest_leap * clearances->lane, clearances->spacing));
}

// The floor stays level as far as the pit's own rounded end reaches.
static uint32_t runout_segments(const gr_brief *brief) {
    return segments_for(brief, brief->clearances->lane);
}

double gr_pit_run(const gr_brief *brief) {
    return (1 + pit_segments(brief) + 2 * runout_segments(brief)) * brief->clearances->spacing;
}

// One pin may be right under another, so each is looked for after the last.
static uint32_t station_of_pin(const gr_brief *brief, const gr_draft *draft, uint32_t pin) {
    uint32_t at = 0;
    for (uint32_t passed = 0; passed < pin && at + 1 < draft->count;) {
        const gr_draft_station *next = &draft->stations[++at];
        passed += next->pinned && gr_flat_distance(next->at, brief->pins[passed + 1]) == 0;
    }
    return at;
}

bool gr_place_pit(const gr_brief *brief, gr_draft *draft) {
    gr_draft_station *stations = draft->stations;
    const uint32_t length = 1 + pit_segments(brief), after = length + runout_segments(brief);
    const uint32_t last = station_of_pin(brief, draft, brief->fall_leg + 1);
    double farthest = -INFINITY;
    for (uint32_t at = station_of_pin(brief, draft, brief->fall_leg) + APPROACH; at + after <= last; at++) {
        const double clear = gr_min(gr_clear_of_ends(brief->link, stations[at - 1].at),
                                    gr_clear_of_ends(brief->link, stations[at + length].at));
        if (clear > farthest) {
            farthest = clear;
            draft->lip = at;
        }
    }
    if (!draft->lip)
        return false;
    draft->pit_end = draft->lip + length;
    gr_draft_station *lip = &stations[draft->lip], *foot = lip + 1;
    const double leap = gr_flat_distance(lip->at, foot->at);
    lip->at = gr_mix(foot->at, lip->at, gr_min(1, longest_leap * brief->clearances->lane / leap));
    lip->corner = foot->corner = stations[draft->pit_end].corner = true;
    return true;
}
