// The page being drawn, and the parts of the drawing.
#pragma once

#include "encode/map/relief.h"
#include "encode/map/svg.h"

enum {
    GR_PAGE_WIDTH = 1200,
    GR_PAGE_MARGIN = 64,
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

void gr_draw_heading(const gr_map_page *page);
// The frame, its caption and its grid with coordinates.
void gr_draw_frame(const gr_map_page *page, const gr_view *view);
// The scale bar, the north arrow and the key, from this far down.
void gr_draw_legend(const gr_map_page *page, double top);
// Marks every node, and names as many as there is room for.
void gr_draw_nodes(const gr_map_page *page, const gr_view *view, const gr_raster *air);
// Appends to a path's data.
void gr_draw_marker(gr_buffer *svg, gr_poi_kind kind, gr_page_point position, double size);
