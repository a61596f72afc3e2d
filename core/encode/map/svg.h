// SVG shapes and text, and the projection from the world to the page.
//
// Positions are in pixels from the page's top left corner. The file's unit is a tenth of a pixel, so that it holds only
// integers.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

typedef struct gr_page_point {
    double x, y;
} gr_page_point;

// The plan or the elevation: two of the world's axes, to scale, in a frame on the page.
typedef struct gr_view {
    int axes[2];                // the world's axes that run right and down the page, except that Y runs up
    gr_box world;               // what the frame holds
    double scale;               // pixels a metre
    gr_page_point corner, size; // of the frame
} gr_view;

// The page's x or y for a world coordinate on the view's first or second axis.
double gr_view_across(const gr_view *view, double metres);
double gr_view_down(const gr_view *view, double metres);
gr_page_point gr_view_project(const gr_view *view, gr_vec3 point);
bool gr_view_holds(const gr_view *view, gr_page_point position);

static inline int gr_tenths(double pixels) {
    return (int)floor(pixels * 10 + 0.5);
}

// The least of 1, 2, 5, 10, 20 and so on that is at least this.
double gr_round_step(double least);

// Appends a line through the points to a path's data. It skips points that are within a quarter of a pixel of it.
void gr_draw_polyline(gr_buffer *svg, const gr_page_point *points, size_t count);
void gr_draw_line(gr_buffer *svg, const char *style, gr_page_point from, gr_page_point to);
void gr_draw_rectangle(gr_buffer *svg, const char *attributes, gr_page_point corner, gr_page_point size);
// `style` is a list of classes. The text is printf's, and is not escaped: a user's goes through gr_write_name.
__attribute__((format(printf, 4, 5))) void gr_draw_text(gr_buffer *svg, const char *style, gr_page_point position,
                                                        const char *format, ...);
void gr_open_text(gr_buffer *svg, const char *style, gr_page_point position);

// Escapes a user's text, and cuts it short with an ellipsis if it would be wider than `ems`.
void gr_write_name(gr_buffer *svg, const char *name, double ems);
// An upper bound on the width of that text, in ems, since the viewer chooses the font.
double gr_name_width(const char *name, double ems);
