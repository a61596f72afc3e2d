#include "encode/map/canvas.h"

#include <string.h>

enum {
    LONGEST_SHORTCUT = 24, // spots that one stroke may skip, which keeps thinning linear
};

static const double HAIR = 0.25; // pixels

double gr_view_across(const gr_view *view, double metres) {
    return view->corner.x + (metres - gr_axis(view->world.min, view->axes[0])) * view->scale;
}

double gr_view_down(const gr_view *view, double metres) {
    return view->corner.y +
           (view->axes[1] == 1 ? view->world.max.y - metres : metres - view->world.min.z) * view->scale;
}

gr_pixel gr_view_pixel(const gr_view *view, gr_vec3 point) {
    return (gr_pixel){gr_view_across(view, gr_axis(point, view->axes[0])),
                      gr_view_down(view, gr_axis(point, view->axes[1]))};
}

bool gr_view_holds(const gr_view *view, gr_pixel spot) {
    return spot.x >= view->corner.x && spot.x <= view->corner.x + view->size.x && spot.y >= view->corner.y &&
           spot.y <= view->corner.y + view->size.y;
}

double gr_round_step(double least) {
    double decade = 1;
    while (5 * decade < least)
        decade *= 10;
    return decade >= least ? decade : 2 * decade >= least ? 2 * decade : 5 * decade;
}

static gr_vec3 as_vector(gr_pixel spot) {
    return (gr_vec3){spot.x, spot.y, 0};
}

static bool can_skip_between(const gr_pixel *first, const gr_pixel *last) {
    const gr_vec3 a = as_vector(*first), b = as_vector(*last);
    for (const gr_pixel *spot = first + 1; spot < last; spot++)
        if (gr_distance(as_vector(*spot), gr_mix(a, b, gr_nearest_share(a, b, as_vector(*spot)))) > HAIR)
            return false;
    return true;
}

void gr_draw_polyline(gr_buffer *svg, const gr_pixel *spots, size_t count) {
    gr_print(svg, "M%d %d", gr_tenths(spots[0].x), gr_tenths(spots[0].y));
    for (size_t from = 0, to = 1; to < count; from = to++) {
        while (to + 1 < count && to - from < LONGEST_SHORTCUT && can_skip_between(&spots[from], &spots[to + 1]))
            to++;
        gr_print(svg, from ? " %d %d" : "l%d %d", gr_tenths(spots[to].x) - gr_tenths(spots[from].x),
                 gr_tenths(spots[to].y) - gr_tenths(spots[from].y));
    }
}

void gr_draw_line(gr_buffer *svg, const char *style, gr_pixel from, gr_pixel to) {
    gr_print(svg, "<path class=\"%s\" d=\"", style);
    gr_draw_polyline(svg, (gr_pixel[]){from, to}, 2);
    gr_buffer_text(svg, "\"/>\n");
}

void gr_draw_rectangle(gr_buffer *svg, const char *attributes, gr_pixel corner, gr_pixel size) {
    gr_print(svg, "<rect %s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n", attributes, gr_tenths(corner.x),
             gr_tenths(corner.y), gr_tenths(size.x), gr_tenths(size.y));
}

void gr_open_text(gr_buffer *svg, const char *style, gr_pixel spot) {
    gr_print(svg, "<text class=\"%s\" x=\"%d\" y=\"%d\">", style, gr_tenths(spot.x), gr_tenths(spot.y));
}

// Of the character that starts at this byte, in a wide sans-serif.
static double letter_width(char byte) {
    const unsigned char code = (unsigned char)byte;
    if (code >= 0x80)
        return code < 0xC0 ? 0 : code < 0xE0 ? 0.8 : code < 0xF0 ? 1.05 : 1.35;
    if (strchr(" !'(),-./:;I[]fijlrt|", byte))
        return 0.4;
    return strchr("%@MWmw", byte) ? 1 : code >= 'a' || (code >= '0' && code <= '9') ? 0.64 : 0.8;
}

// How many bytes are shown, and how wide they are with the ellipsis, if there is one.
static size_t measure(const char *name, double ems, double *width) {
    size_t length = 0;
    for (*width = 0; name[length] && (letter_width(name[length]) == 0 || *width + 2 < ems); length++)
        *width += letter_width(name[length]);
    *width += name[length] != '\0';
    return length;
}

double gr_name_width(const char *name, double ems) {
    double width = 0;
    measure(name, ems, &width);
    return width;
}

void gr_write_name(gr_buffer *svg, const char *name, double ems) {
    double width = 0;
    const char *end = name + measure(name, ems, &width);
    for (const char *at = name; at < end; at++) {
        if (*at == '<' || *at == '>' || *at == '&') {
            gr_buffer_text(svg, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        } else if (!strncmp(at, "\xEF\xBF\xBE", 3) || !strncmp(at, "\xEF\xBF\xBF", 3)) { // not allowed in XML
            gr_buffer_text(svg, "\uFFFD");
            at += 2;
        } else {
            gr_buffer_append(svg, at, 1);
        }
    }
    gr_buffer_text(svg, *end ? "\u2026" : "");
}
