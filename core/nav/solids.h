// What one chunk holds that the agent stands on or bumps into, on the navigation grid and from the chunk's corner. Its
// own tile and those round it are made from this.
#pragma once

#include "dressing/dressing.h"
#include "mesh/mesh.h"
#include "nav/grid.h"

typedef enum gr_nav_surface {
    GR_NAV_GENTLE, // faces up, within the agent's slope
    GR_NAV_STEEP,  // faces up
    GR_NAV_CEILING,
} gr_nav_surface;

// Where a column passes through the shell.
typedef struct gr_nav_crossing {
    int16_t x, y, z;
    uint16_t surface;
} gr_nav_crossing;

// An upright prism of eight sides round a slice of a prop. The bounds are inclusive.
typedef struct gr_nav_obstacle {
    int16_t low[4], high[4]; // of its columns' X, Z, X + Z and X - Z
    int32_t bottom, top;
} gr_nav_obstacle;

enum {
    GR_NAV_RUN = 64
};

typedef GR_LIST(gr_nav_crossing) gr_nav_crossings;
typedef GR_LIST(gr_nav_obstacle) gr_nav_obstacles;

typedef struct gr_nav_solids {
    gr_nav_crossings crossings;
    gr_nav_obstacles obstacles;
    const gr_nav_window *runs; // of one chunk's solids: the bounds of each GR_NAV_RUN crossings, to skip them by
} gr_nav_solids;

// These append to a list, and return false when memory runs out.
bool gr_nav_cross_shell(const gr_nav_grid *grid, const gr_mesh *shell, gr_arena *arena, gr_nav_crossings *crossings);
bool gr_nav_slice_prop(const gr_nav_grid *grid, const gr_spec *spec, grotto_chunk_key key, const gr_prop *prop,
                       gr_arena *arena, gr_nav_obstacles *obstacles);
// Obstacles that lie along a triangle, to a sixteenth of a voxel. Its corners are in lattice steps.
bool gr_nav_band_triangle(const gr_nav_grid *grid, const gr_vec3 corners[3], gr_arena *arena,
                          gr_nav_obstacles *obstacles);
// These two keep the agent out of lava, and out of water that is too deep to wade, unless the cave is flooded. `table`
// is the water table's height above the chunk's corner, in metres.
bool gr_nav_bar_liquid(const gr_nav_grid *grid, const gr_spec *spec, gr_liquid liquid, const gr_mesh *surface,
                       double table, gr_arena *arena, gr_nav_obstacles *obstacles);
bool gr_nav_bar_table(const gr_nav_grid *grid, const gr_spec *spec, double table, gr_arena *arena,
                      gr_nav_obstacles *obstacles);

// Fills in one window for each run, the last of which may be short.
void gr_nav_bound_runs(const gr_nav_crossings *crossings, gr_nav_window *runs);

// The box round a prop, or false if it can bar no floor.
bool gr_nav_prop_box(const gr_spec *spec, const gr_prop *prop, gr_box *box);

// The columns of a sampled chunk in which it may have floor. False if there are none.
bool gr_nav_find_floors(const gr_nav_grid *grid, gr_volume volume, gr_nav_window *floors);
