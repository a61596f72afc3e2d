// An entry of `ores`: deposits that are all alike.
#pragma once

#include "spec/spec.h"

enum {
    GR_MAX_DEPOSITS = 4096,       // in a bounded cave, or in an endless cave's own POIs
    GR_MAX_REGION_DEPOSITS = 256, // in each region of an endless cave
};

typedef enum gr_ore_form {
    GR_VEIN,
    GR_POCKET,
} gr_ore_form;

// The strata that a deposit keeps to: all that are made of one material, or the one at an index of geology.strata.
typedef struct gr_stratum_choice {
    enum {
        GR_ANY_STRATUM,
        GR_STRATUM_BY_MATERIAL,
        GR_STRATUM_BY_INDEX
    } by;
    uint32_t number;
} gr_stratum_choice;

struct gr_ore_spec {
    uint32_t material;
    uint32_t count; // in all; or in each of `pois`; or in each region of an endless cave
    double volume;  // of each, in cubic metres
    gr_ore_form form;
    const uint32_t *pois; // indices
    uint32_t poi_count;
    const double *depth; // the least and the most, if `depth_count` is not 0
    uint32_t depth_count;
    gr_stratum_choice stratum;
    bool hidden;
    uint32_t biome; // the number of the one that it stays in; 0 if it may be in any
    uint32_t index; // in the list that it came from
};

// Whether every region has deposits of it. Those of any other entry are placed once, with the plan.
static inline bool gr_is_regional(const gr_spec *spec, const gr_ore_spec *ore) {
    return spec->endless && !ore->poi_count;
}

const char *gr_ore_form_name(gr_ore_form form);
// The deposits of each region, or else those that are placed once.
uint64_t gr_deposit_count(const gr_spec *spec, bool regional);
// Holds the spec's ores to the limits above.
typedef struct gr_reader gr_reader;
grotto_status gr_check_ores(gr_reader *reader, const gr_spec *spec);
