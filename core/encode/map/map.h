// A cave drawn as surveyors draw one: a plan, and under it a projected elevation at the same scale. North is -Z.
#pragma once

#include "encode/map/relief.h"

// A failed allocation sticks in `svg`.
void gr_map_write(const gr_spec *spec, const gr_graph *graph, const gr_relief *relief, gr_arena *scratch,
                  gr_buffer *svg);
