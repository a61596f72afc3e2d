// The places where water makes a sound, and lava gives light.
#pragma once

#include "plan/water/waters.h"

typedef enum gr_source_kind {
    GR_SOURCE_FALL,   // at its foot
    GR_SOURCE_STREAM, // on the surface, about every 6 m
    GR_SOURCE_POOL,   // on the surface, in the middle of each basin
} gr_source_kind;

typedef struct gr_water_source {
    gr_source_kind kind;
    gr_liquid liquid;
    gr_vec3 position;
    double radius; // of the water there
    double height; // of a fall
    uint64_t key;  // differs for each
    // The key of its pool or watercourse, and for a stream or a fall its transect.
    uint64_t body;
    uint32_t transect;
} gr_water_source;

typedef GR_LIST(gr_water_source) gr_water_sources;

// Appends, in the job's scratch, those above the water table whose position is in the box or on its low faces.
grotto_status gr_find_water_sources(const gr_plan *plan, gr_box box, const gr_job *job, gr_water_sources *sources);
