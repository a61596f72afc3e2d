// A pool and the samples round it, in which its water is followed to see whether the rock still holds it.
#pragma once

#include "dressing/water/pools.h"
#include "pipeline/digging/view.h"

// One cell of a sheet of water. Its samples are at its corners.
typedef struct gr_pool_cell {
    double flooded; // the level of the GROTTO_FLOOD that covers it, or minus infinity
    uint8_t owner;  // the basin whose sheet has it, or the count of basins
    uint8_t near;   // a bit for each basin within the spread
    bool is_bare;   // water was followed into it, and no sheet shows that
} gr_pool_cell;

// It lives in the job's scratch arena.
typedef struct gr_pool_map {
    const gr_pool *pool;
    gr_box box;                    // round all that its water may run into
    double levels[GR_MOST_BASINS]; // under the pool's bottom for a basin that is dry
    gr_view today, unedited;
    gr_sample_at first;
    int32_t width, depth, layers; // samples along X, Z and Y
    gr_pool_cell *cells;          // with X running fastest, each at the index of its lowest corner
    uint32_t *visits, search;     // for each sample, the last search that reached it
} gr_pool_map;

gr_box gr_pool_map_box(const gr_pool *pool, double cell);
grotto_status gr_pool_map_open(const gr_draft *draft, const gr_pool *pool, gr_pool_map *map);
// Brings the cells' `flooded` and the levels up to date with the draft.
grotto_status gr_pool_map_read_marks(gr_pool_map *map);
gr_vec3 gr_pool_cell_middle(const gr_pool_map *map, int32_t index);

typedef enum gr_water_state {
    GR_WATER_HELD,
    GR_WATER_LEAKS,
    GR_WATER_NONE, // the level is under the basin's bed
} gr_water_state;

// Follows one basin's water as it would stand at this level, and sets `is_bare` for the dug cells that it reaches.
grotto_status gr_follow_water(gr_pool_map *map, uint32_t basin, double level, gr_water_state *state);
