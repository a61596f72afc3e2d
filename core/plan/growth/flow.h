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

    // Samples that can drain, each after one that it can drain to: the flooded, and then the rest.
    gr_ids order;
    uint32_t flooded_count;
    uint32_t *ranks; // places in `order`
    double *work;
    gr_heap open;
} gr_groundwater;

// Both return false when memory runs out. The second is for once the outlets and conductances are set.
bool gr_groundwater_create(gr_groundwater *water, const gr_bedrock *rock, gr_arena *arena);
bool gr_groundwater_flood(gr_groundwater *water, double table, gr_arena *arena);

// Finds the flows for the present conductances. As much water leaves each sample as enters it.
bool gr_groundwater_run(gr_groundwater *water, gr_arena *arena);

// Stops every flow under the least, unless it is its sample's largest, and sends its water by the others. What still
// flows is the cave.
void gr_groundwater_confine(gr_groundwater *water, double least_flow);
