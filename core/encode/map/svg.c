#include "encode/map/svg.h"

#include "base/decimal.h"

#include <string.h>

enum {
    LONGEST_SHORTCUT = 24, // points that one segment may skip, so that simplifying a line takes linear time
};

static const double TOLERANCE = 0.25; // pixels

double gr_view_across(const gr_view *view, double metres) {
    return view->corner.x + (metres - gr_axis(view->world.min, view->axes[0])) * view->scale;
}

double gr_view_down(const gr_view *view, double metres) {
    return view->corner.y +
           (view->axes[1] == 1 ? view->world.max.y - metres : metres - view->world.min.z) * view->scale;
}

gr_page_point gr_view_project(const gr_view *view, gr_vec3 point) {
    return (gr_page_point){gr_view_across(view, gr_axis(point, view->axes[0])),
                           gr_view_down(view, gr_axis(point, view->axes[1]))};
}

bool gr_view_holds(const gr_view *view, gr_page_point position) {
    return position.x >= view->corner.x && position.x <= view->corner.x + view->size.x &&
           position.y >= view->corner.y && position.y <= view->corner.y + view->size.y;
}

double gr_round_step(double least) {
    double decade = 1;
    while (5 * decade < least)
        decade *= 10;
    return decade >= least ? decade : 2 * decade >= least ? 2 * decade : 5 * decade;
}

static gr_vec3 as_vector(gr_page_point position) {
    return (gr_vec3){position.x, position.y, 0};
}

static bool can_skip_between(const gr_page_point *first, const gr_page_point *last) {
    const gr_vec3 a = as_vector(*first), b = as_vector(*last);
    for (const gr_page_point *position = first + 1; position < last; position++)
        if (gr_distance(as_vector(*position), gr_mix(a, b, gr_nearest_share(a, b, as_vector(*position)))) > TOLERANCE)
            return false;
    return true;
}

// Without printf, since outlines are most of a map's bytes.
static void write_pair(gr_buffer *svg, char command, int x, int y) {
    char *out = gr_buffer_reserve(svg, 2 * (size_t)GR_NUMBER_ROOM);
    if (!out)
        return;
    *out++ = command;
    out = gr_put_signed(out, x);
    *out++ = ' ';
    gr_buffer_commit(svg, gr_put_signed(out, y));
}

void gr_draw_polyline(gr_buffer *svg, const gr_page_point *points, size_t count) {
    write_pair(svg, 'M', gr_tenths(points[0].x), gr_tenths(points[0].y));
    for (size_t from = 0, to = 1; to < count; from = to++) {
        while (to + 1 < count && to - from < LONGEST_SHORTCUT && can_skip_between(&points[from], &points[to + 1]))
            to++;
        write_pair(svg, from ? ' ' : 'l', gr_tenths(points[to].x) - gr_tenths(points[from].x),
                   gr_tenths(points[to].y) - gr_tenths(points[from].y));
    }
}

void gr_draw_line(gr_buffer *svg, const char *style, gr_page_point from, gr_page_point to) {
    gr_buffer_printf(svg, "<path class=\"%s\" d=\"", style);
    gr_draw_polyline(svg, (gr_page_point[]){from, to}, 2);
    gr_buffer_text(svg, "\"/>\n");
}

void gr_draw_rectangle(gr_buffer *svg, const char *attributes, gr_page_point corner, gr_page_point size) {
    gr_buffer_printf(svg, "<rect %s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n", attributes, gr_tenths(corner.x),
                     gr_tenths(corner.y), gr_tenths(size.x), gr_tenths(size.y));
}

void gr_open_text(gr_buffer *svg, const char *style, gr_page_point position) {
    gr_buffer_printf(svg, "<text class=\"%s\" x=\"%d\" y=\"%d\">", style, gr_tenths(position.x), gr_tenths(position.y));
}

void gr_draw_text(gr_buffer *svg, const char *style, gr_page_point position, const char *format, ...) {
    gr_open_text(svg, style, position);
    va_list arguments;
    va_start(arguments, format);
    gr_buffer_vprintf(svg, format, arguments);
    va_end(arguments);
    gr_buffer_text(svg, "</text>\n");
}

// In ems, of the UTF-8 character that starts at this byte, in a wide sans-serif; 0 for a continuation byte.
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
