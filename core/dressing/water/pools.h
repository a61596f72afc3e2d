// The basins of a pool, each of which drains by itself.
#pragma once

#include "plan/water/waters.h"

#define GR_SHEET_MARGIN 0.75 // cells outside a basin up to which a cell's middle is in its sheet of water

// Of the basins that come within `margin` metres of a point of the map, the one that is deepest there; otherwise
// `count`. So two that overlap meet along the sill between them.
uint32_t gr_basin_under(const gr_basin *basins, uint32_t count, gr_vec3 point, double margin);
// The Y of a basin's water after the drains among these edits.
double gr_basin_level(const gr_pool *pool, uint32_t basin, grotto_edits edits);
// Whether the GROTTO_FLOOD at `index` has water over a point of the map. A later drain from its level takes that away.
bool gr_flood_covers(grotto_edits edits, size_t index, gr_vec3 point);

// For levels that may have been stored as text.
static inline bool gr_is_same_level(double a, double b) {
    return fabs(a - b) < 0.001;
}

// Whether the pool has this level when it is full, or may have once it is partly drained.
static inline bool gr_pool_may_stand_at(const gr_pool *pool, double level) {
    return gr_is_same_level(level, pool->level) || (level < pool->level && level > pool->bottom - 0.001);
}

// Metres out from a basin, and down from its bed, past which a dug hollow leads away.
static inline double gr_pool_spread(double cell) {
    return gr_max(3, 2 * cell);
}
