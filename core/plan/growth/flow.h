// Water in the bedrock's fissures. Above the water table it runs downhill, and below it pressure drives it.
#pragma once

#include "base/heap.h"
#include "plan/growth/bedrock.h"

typedef struct gr_groundwater_sample {
    double inflow; // from outside the rock; set by the caller, as is `is_outlet`
    bool is_outlet;
    bool flooded;   // below the water table, with a way under water to an outlet
    double through; // all the water that passes
    double head;    // where it is flooded, the pressure; elsewhere the height from which water drains to the table
} gr_groundwater_sample;

typedef struct gr_groundwater {
    const gr_bedrock *rock;
    gr_groundwater_sample *samples;
    double *conductances; // by fissure; set by the caller
    double *flows;        // by fissure, positive from its first end to its second

    // The samples that have a way to an outlet, in drainage order: each comes after one that it drains to. The flooded
    // ones come first.
    gr_ids order;
    uint32_t flooded_count;
    uint32_t *ranks; // places in `order`
    double *work;
    gr_heap open;
} gr_groundwater;

// Both return false when memory runs out. The second marks the samples below Y = `table` as flooded and finds the
// drainage order; call it once the outlets and conductances are set.
bool gr_groundwater_create(gr_groundwater *water, const gr_bedrock *rock, gr_arena *arena);
bool gr_groundwater_flood(gr_groundwater *water, double table, gr_arena *arena);

// Finds the flows for the present conductances. As much water leaves each sample as enters it.
bool gr_groundwater_run(gr_groundwater *water, gr_arena *arena);

// Stops every flow below `least_flow`, unless it is the largest out of its sample, and sends that water down the other
// fissures. Those that still flow become passages.
void gr_groundwater_confine(gr_groundwater *water, double least_flow);
