// One passage while it is given its events: where there is space for them, and what has been built so far.
#pragma once

#include "plan/events/room.h"

typedef struct gr_passage_survey {
    gr_network *network;
    gr_passage *passage;
    uint64_t key;
    double unit;                  // see site.h
    const gr_chamber *ends[2];    // NULL for an end that is no chamber
    gr_station *stations, *trial; // the passage's own; and the copy that a try changes
    double *arcs;                 // each station's distance along the passage, on the map
    bool *taken;                  // the station is in a chamber or an event, or near a door, a drop, a corner or a via
    uint32_t first, last;         // the first and the last that were not, at the start; `first` is more if none
    GR_LIST(gr_event) events;     // in order along it
    GR_LIST(gr_feature) features;
    gr_slices air;
    gr_neighbours near;
    bool failed; // memory ran out
} gr_passage_survey;

// What is to be tried at a station.
typedef struct gr_event_attempt {
    const gr_event_method *method;
    gr_event_kind kind;
    uint32_t middle;
    int way;
    double size;
    bool asked;
} gr_event_attempt;

// Everything is in the job's scratch until gr_finish_survey. Both return false when memory runs out.
bool gr_start_survey(gr_network *network, gr_passage *passage, gr_passage_survey *survey);
bool gr_finish_survey(gr_passage_survey *survey);

gr_rock_type gr_rock_at_station(const gr_passage_survey *survey, uint32_t station);
// Builds it, and keeps it if it suits the site and has room.
bool gr_try_event(gr_passage_survey *survey, gr_event_attempt attempt);
