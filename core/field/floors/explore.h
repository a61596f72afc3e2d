// Sampling only where the agent might get to, which is a small part of a cave. The flood takes it for a point that
// climbs better than it does, so it misses nothing.
#pragma once

#include "field/floors/grid.h"

// Makes a new grid sparse: all rock until it is explored. False when memory runs out.
bool gr_sample_grid_make_sparse(gr_sample_grid *grid, gr_arena *arena);

// Where to start from.
typedef struct gr_explore_def {
    const gr_plan *plan;
    const gr_land *ground; // over the grid; NULL without a terrain
    const gr_vec3 *points; // on floors
    const gr_plug *plugs;  // that are new since the grid was explored: it samples them, and goes on from round them
    uint32_t point_count, plug_count;
    bool rim; // every floor at the grid's sides
} gr_explore_def;

// Walks, slides and falls as far as it can. It marks the floors that it reaches, and samples the stale bricks round
// them. It stops at floors that are marked already.
grotto_status gr_explore(gr_sample_grid *grid, const gr_explore_def *def, const gr_job *job);
