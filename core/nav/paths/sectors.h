// A coarse picture of where the cave may have floor, drawn from its graph, shapes and digs without sampling any rock.
// It is a grid of cells a few metres wide, drawn a sector at a time.
#pragma once

#include "nav/paths/map.h"

enum {
    GR_SECTOR_SIDE = 16, // cells
    GR_SECTOR_CELLS = GR_SECTOR_SIDE * GR_SECTOR_SIDE * GR_SECTOR_SIDE,
};

typedef struct gr_coarse_cell {
    float cost;   // for guide.c: metres to the goal, or 0 if it has not been reached
    uint8_t open; // a bit for each eighth of its height at which it may have floor
    bool settled;
    int8_t way[2]; // at a drop, the X and Z of the direction that the agent cannot go against
} gr_coarse_cell;

typedef struct gr_sector {
    grotto_chunk_key key; // counted in sectors
    gr_coarse_cell cells[GR_SECTOR_CELLS];
} gr_sector;

// Of the cell with these indices, counted from the world's origin or from its sector's corner.
static inline uint32_t gr_coarse_index(grotto_chunk_key cell) {
    const int32_t mask = GR_SECTOR_SIDE - 1;
    return (uint32_t)((cell.x & mask) + GR_SECTOR_SIDE * ((cell.z & mask) + GR_SECTOR_SIDE * (cell.y & mask)));
}

static inline gr_vec3 gr_coarse_centre(grotto_chunk_key cell, double cell_size) {
    return gr_scale((gr_vec3){cell.x + 0.5, cell.y + 0.5, cell.z + 0.5}, cell_size);
}

// The sector comes with its key, and its cells zeroed.
grotto_status gr_draw_sector(const gr_plan *plan, const gr_nav_map *map, double cell_size, gr_sector *sector);
