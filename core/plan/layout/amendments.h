// What the planner changes of its own choices after a refusal, before it plans again. Every choice ends up in the
// resolved spec, or is found again from it, so that gives the same cave.
#pragma once

#include "base/job.h"
#include "spec/spec.h"

// All zeros leaves every choice as it is.
typedef struct gr_amendments {
    bool stable;                    // place stably, whatever the spec says
    uint8_t *moves;                 // NULL, or how often each POI has been moved from its place in this layout
    uint8_t *exit_moves;            // NULL, or how often each POI's way out to an endless cave has
    bool *halls;                    // NULL, or whether each POI has lost the form that the seed gave it
    bool all_halls;                 // the seed gives none
    uint32_t layouts;               // that were given up. Each new one has more room between its chambers
    uint32_t widenings;             // margins added to bounds that the spec does not give
    uint32_t floods;                // times that the water drowned a route, each of which raises the lowest POIs
    uint32_t refusals;              // of this layout
    uint32_t repeats;               // of the last refusal
    const char *last_in_the_way[2]; // only compared
    double work;                    // spent on the plans that were refused, in stations tried
} gr_amendments;

typedef struct gr_refusal {
    grotto_error error;
    const gr_spec *resolved;   // as far as the plan got
    const char *in_the_way[2]; // as in gr_network
    bool of_an_exit;           // the POI that is in the way could not be joined to the endless cave
    double work;
} gr_refusal;

// Changes `amendments`, whose lists are in the job's scratch. GROTTO_IMPOSSIBLE if nothing is left that might help.
grotto_status gr_amend(gr_amendments *amendments, const gr_spec *given, const gr_refusal *refusal, const gr_job *job);
// Makes a refusal speak of what the spec gives, where it blames what the seed chose.
void gr_reword_refusal(const gr_spec *given, grotto_error *error);
