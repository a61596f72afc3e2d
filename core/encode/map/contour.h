// Outlines on a raster, by marching squares.
#pragma once

#include "encode/map/relief.h"
#include "encode/map/svg.h"

// Appends to a path's data the closed outlines of all that is above the level. Holes wind the other way.
void gr_draw_contours(gr_buffer *svg, const gr_view *view, const gr_raster *raster, float level, gr_arena *scratch);
// Appends the lines along which neighbouring samples differ by more than `drop`.
void gr_draw_drops(gr_buffer *svg, const gr_view *view, const gr_raster *raster, float drop, gr_arena *scratch);
