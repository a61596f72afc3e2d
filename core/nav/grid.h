// The nav stage: where the agent's centre can be, as a tile of triangles for each level 0 chunk, and paths over tiles.
//
// A tile is made as Recast makes one: spans of floor in a grid of columns, eroded by the agent's radius, grouped into
// regions, outlined and triangulated. Up to the outlines all is in integers, and depends on the place alone and not on
// the tile that asks, so neighbours agree on every vertex that they share.
//
// Across the map, lengths are in cells of the grid below. A column passes through the middle of its cell, and column 0
// through the chunk's corner. Heights are in units of GR_NAV_UNIT_STEPS lattice steps.
#pragma once

#include "base/chunk_grid.h"
#include "spec/spec.h"

enum {
    GR_NAV_UNIT_STEPS = 4,
    GR_NAV_CHUNK_UNITS = GR_CHUNK_STEPS / GR_NAV_UNIT_STEPS, // a chunk's height
};

typedef struct gr_nav_grid {
    double voxel_size;
    double cell_size, unit_size; // metres
    int32_t cell_steps;          // lattice steps in a cell: a power of two
    int32_t chunk_cells;
    int32_t block_cells; // the side of a block, a power of two; see regions.c
    double flatness;     // units: the farthest that the floor of merged blocks is from a plane

    int32_t radius;       // the agent's, in cells
    int32_t height, step; // the agent's, in units
    int32_t rim_height;   // the headroom that the rim of its capsule needs, in units
    int32_t climb;        // the most that two joined spans differ, in units; less than `rim_height`
    int32_t kerb;         // cells over which the shell may spread the face of one step
    double slope_cosine;
    double capsule_radius, skin; // units

    int32_t overhang;              // units above its chunk up to which a tile may have floor
    int32_t margin, height_margin; // how far off a span may decide whether another is in a tile, in cells and in units
    gr_vec3 prop_reach;            // metres outside its chunk within which a prop counts
} gr_nav_grid;

gr_nav_grid gr_nav_grid_of(const gr_spec *spec);

// Columns and heights from a chunk's corner, from `low` to `high` inclusive: X, Y and Z.
typedef struct gr_nav_window {
    int32_t low[3], high[3];
} gr_nav_window;

// All of a chunk's own columns and heights.
gr_nav_window gr_nav_whole_chunk(const gr_nav_grid *grid);
// What must be known to make a tile whose floors lie in these columns.
gr_nav_window gr_nav_window_round(const gr_nav_grid *grid, gr_nav_window floors);
gr_box gr_nav_window_box(const gr_nav_grid *grid, grotto_chunk_key key, gr_nav_window window);
