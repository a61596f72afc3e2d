// The sheet being drawn, and the parts of the drawing.
#pragma once

#include "encode/map/canvas.h"
#include "encode/map/relief.h"

enum {
    GR_SHEET_WIDTH = 1200,
    GR_SHEET_MARGIN = 64,
};

// Heights in equal bands, a colour each.
typedef struct gr_tints {
    double lowest, step;
    int count;
} gr_tints;

typedef struct gr_map_page {
    gr_buffer *svg;
    gr_arena *scratch;
    const gr_spec *spec;
    const gr_graph *graph;
    const gr_relief *relief;
    gr_box extent; // of the air
    gr_view plan, elevation;
    gr_tints tints;
} gr_map_page;

typedef struct gr_fill {
    char attribute[sizeof "fill=\"#000000\""];
} gr_fill;

gr_fill gr_tint_fill(const gr_tints *tints, int band);

void gr_draw_heading(const gr_map_page *sheet);
// The frame, its caption and its grid with coordinates.
void gr_draw_frame(const gr_map_page *sheet, const gr_view *view);
// The scale bar, the north arrow and the key, from this far down.
void gr_draw_legend(const gr_map_page *sheet, double top);
// Marks every node, and names as many as there is room for.
void gr_draw_nodes(const gr_map_page *sheet, const gr_view *view, const gr_raster *air);
// Appends to a path's data.
void gr_draw_marker(gr_buffer *svg, gr_poi_kind kind, gr_pixel spot, double size);
