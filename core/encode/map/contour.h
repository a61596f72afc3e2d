// Outlines on a raster, by marching squares.
#pragma once

#include "encode/map/canvas.h"
#include "encode/map/relief.h"

// Appends to a path's data the closed outlines of all that is above the level. Holes wind the other way.
void gr_draw_contours(gr_buffer *svg, const gr_view *view, const gr_raster *raster, float level, gr_arena *scratch);
