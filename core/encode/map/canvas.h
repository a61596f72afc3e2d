// Drawing on the sheet. Places are in pixels from its top left corner, and are written as whole tenths of a pixel.
#pragma once

#include "base/vec.h"
#include "encode/text.h"

typedef struct gr_pixel {
    double x, y;
} gr_pixel;

// The plan or the elevation: two of the world's axes, to scale, in a frame on the sheet.
typedef struct gr_view {
    int axes[2];  // across and down, except that Y runs up
    gr_box world; // what the frame holds
    double scale; // pixels a metre
    gr_pixel corner, size;
} gr_view;

// A place along the view's first or second axis.
double gr_view_across(const gr_view *view, double metres);
double gr_view_down(const gr_view *view, double metres);
gr_pixel gr_view_pixel(const gr_view *view, gr_vec3 point);
bool gr_view_holds(const gr_view *view, gr_pixel spot);

static inline int gr_tenths(double pixels) {
    return (int)floor(pixels * 10 + 0.5);
}

// The least of 1, 2, 5, 10, 20 and so on that is at least this.
double gr_round_step(double least);

// Appends a line through the spots to a path's data, leaving out those that it would pass within a hair of anyway.
void gr_draw_polyline(gr_buffer *svg, const gr_pixel *spots, size_t count);
void gr_draw_line(gr_buffer *svg, const char *style, gr_pixel from, gr_pixel to);
void gr_draw_rectangle(gr_buffer *svg, const char *attributes, gr_pixel corner, gr_pixel size);
// `style` is a list of classes. The format is gr_print's, and holds none of the user's text.
#define gr_draw_text(svg, style, spot, ...)                                                                            \
    (gr_open_text(svg, style, spot), gr_print(svg, __VA_ARGS__), gr_buffer_text(svg, "</text>\n"))
void gr_open_text(gr_buffer *svg, const char *style, gr_pixel spot);

// Escapes a user's text, and cuts it short with an ellipsis if it would be wider than `ems`.
void gr_write_name(gr_buffer *svg, const char *name, double ems);
// How wide that is, in ems, at most: the viewer chooses the font.
double gr_name_width(const char *name, double ems);
