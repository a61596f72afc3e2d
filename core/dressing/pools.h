// The basins of a pool, each of which drains by itself.
#pragma once

#include "plan/plan.h"

// Of the basins that come within `margin` metres of a point of the map, the one that is deepest there; otherwise
// `count`. So two that overlap meet along the sill between them.
uint32_t gr_basin_under(const gr_basin *basins, uint32_t count, gr_vec3 point, double margin);
// The Y of a basin's water after the drains among these edits. `level` is that of its pool when full.
double gr_basin_level(const gr_basin *basin, double level, grotto_edits edits);
