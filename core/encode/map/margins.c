// All that surrounds the cave: heading, frames, grids, scale bar, north arrow and key.
#include "base/decimal.h"
#include "encode/map/page.h"

#include <inttypes.h>

enum {
    LEFT = GR_PAGE_MARGIN,
    RIGHT = GR_PAGE_WIDTH - GR_PAGE_MARGIN,
};

static double total_length(const gr_map_page *page) {
    double length = 0;
    for (size_t i = 0; i < page->graph->passage_count; i++) {
        const gr_graph_passage *passage = &page->graph->passages[i];
        for (size_t j = 1; j < passage->point_count; j++)
            if (gr_box_contains(page->relief->box, passage->points[j].at))
                length += gr_distance(passage->points[j - 1].at, passage->points[j].at);
    }
    return length;
}

void gr_draw_heading(const gr_map_page *page) {
    gr_buffer *svg = page->svg;
    const gr_spec *spec = page->spec;
    gr_open_text(svg, "title", (gr_page_point){LEFT, 56});
    gr_write_name(svg, spec->name ? spec->name : "Unnamed cave", 36);
    gr_buffer_text(svg, "</text>\n");
    gr_open_text(svg, "note", (gr_page_point){LEFT, 78});
    if (page->graph->passage_count)
        gr_buffer_printf(svg, "Length %s m \u00B7 ", gr_decimal(round(total_length(page))).text);
    if (gr_box_is_empty(page->extent))
        gr_buffer_text(svg, "Solid rock");
    else
        gr_buffer_printf(svg, "Vertical range %s m", gr_decimal(round(page->extent.max.y - page->extent.min.y)).text);
    gr_buffer_text(svg, " \u00B7 Seed ");
    if (spec->seed_text)
        gr_write_name(svg, spec->seed_text, 40);
    else
        gr_buffer_printf(svg, "%" PRIu64, spec->seed);
    gr_buffer_text(svg, "</text>\n");
}

// A line at each multiple of `step` along one of the view's axes.
static void draw_grid(const gr_map_page *page, const gr_view *view, int direction, double step) {
    const int axis = view->axes[direction];
    const gr_page_point near = view->corner, far = {near.x + view->size.x, near.y + view->size.y};
    const int64_t last = (int64_t)floor(gr_axis(view->world.max, axis) / step);
    for (int64_t i = (int64_t)ceil(gr_axis(view->world.min, axis) / step); i <= last; i++) {
        const double metres = (double)i * step;
        if (direction == 0) {
            const double x = gr_view_across(view, metres);
            gr_draw_line(page->svg, "grid", (gr_page_point){x, near.y}, (gr_page_point){x, far.y});
            gr_draw_text(page->svg, "note small middle", (gr_page_point){x, far.y + 14}, "%s", gr_decimal(metres).text);
            continue;
        }
        const double y = gr_view_down(view, metres), depth = page->spec->bounds.max.y - metres;
        gr_draw_line(page->svg, "grid", (gr_page_point){near.x, y}, (gr_page_point){far.x, y});
        gr_draw_text(page->svg, "note small end", (gr_page_point){near.x - 6, y + 4}, "%s", gr_decimal(metres).text);
        if (axis == 1 && depth >= 0)
            gr_draw_text(page->svg, "note small", (gr_page_point){far.x + 6, y + 4}, "%s m",
                         gr_decimal(round(depth)).text);
    }
}

void gr_draw_frame(const gr_map_page *page, const gr_view *view) {
    const bool plan = view == &page->plan;
    const double step = gr_round_step(70 / view->scale), caption_y = view->corner.y - 9;
    draw_grid(page, view, 0, step);
    draw_grid(page, view, 1, plan ? step : gr_round_step(28 / view->scale));
    gr_draw_rectangle(page->svg, "class=\"frame\"", view->corner, view->size);
    gr_draw_text(page->svg, "caption", (gr_page_point){LEFT, caption_y}, "%s",
                 plan            ? "PLAN"
                 : view->axes[0] ? "ELEVATION, LOOKING EAST"
                                 : "ELEVATION, LOOKING NORTH");
    gr_draw_text(page->svg, "note small end", (gr_page_point){RIGHT, caption_y}, "%s across; %s",
                 view->axes[0] ? "Z" : "X", plan ? "Z down the page" : "Y on the left, depth on the right");
}

static void draw_north_arrow(gr_buffer *svg, gr_page_point tip) {
    const int x = gr_tenths(tip.x), y = gr_tenths(tip.y);
    gr_buffer_printf(svg, "<path class=\"rule\" d=\"M%d %dl100 420-100-100-100 100z\"/>\n", x, y);
    gr_buffer_printf(svg, "<path fill=\"#2b2622\" d=\"M%d %dv320l-100 100z\"/>\n", x, y);
    gr_draw_text(svg, "caption middle", (gr_page_point){tip.x + 1, tip.y - 7}, "N");
}

static void draw_scale_bar(const gr_map_page *page, gr_page_point corner) {
    const double part = gr_round_step(24 / page->plan.scale), width = part * page->plan.scale;
    gr_draw_text(page->svg, "note", (gr_page_point){corner.x, corner.y - 9}, "Scale");
    for (int i = 0; i < 5; i += 2)
        gr_draw_rectangle(page->svg, "fill=\"#2b2622\"", (gr_page_point){corner.x + i * width, corner.y},
                          (gr_page_point){width, 7});
    gr_draw_rectangle(page->svg, "id=\"scale\" class=\"frame\"", corner, (gr_page_point){5 * width, 7});
    for (int i = 0; i <= 5; i += i == 1 ? 4 : 1)
        gr_draw_text(page->svg, "small middle", (gr_page_point){corner.x + i * width, corner.y + 22}, "%s%s",
                     gr_decimal(i * part).text, i == 5 ? " m" : "");
}

static void draw_tints(const gr_map_page *page, gr_page_point corner) {
    const gr_tints *tints = &page->tints;
    const double width = gr_min((RIGHT - corner.x) / tints->count, 60);
    const int64_t first = (int64_t)round(tints->lowest / tints->step), every = width < 40 ? 2 : 1;
    gr_draw_text(page->svg, "note", (gr_page_point){corner.x, corner.y - 9}, "Height of the floor (Y), in metres");
    for (int band = 0; band <= tints->count; band++) {
        const double x = corner.x + band * width;
        if (band < tints->count)
            gr_draw_rectangle(page->svg, gr_tint_fill(tints, band).attribute, (gr_page_point){x, corner.y},
                              (gr_page_point){width, 9});
        if ((first + band) % every == 0)
            gr_draw_text(page->svg, "small middle", (gr_page_point){x, corner.y + 22}, "%s",
                         gr_decimal(tints->lowest + band * tints->step).text);
    }
    gr_draw_rectangle(page->svg, "class=\"frame\"", corner, (gr_page_point){width * tints->count, 9});
}

static void draw_key(gr_buffer *svg, gr_page_point position) {
    static const char *const lines[][2] = {
        {"walk", "walkable"}, {"any", "open air only"}, {"rule", "drop"}, {"gate", "gate"}};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        gr_draw_line(svg, lines[i][0], position, (gr_page_point){position.x + 22, position.y});
        gr_draw_text(svg, "note", (gr_page_point){position.x + 30, position.y + 4}, "%s", lines[i][1]);
        position.x += 52 + 11 * gr_name_width(lines[i][1], INFINITY);
    }
    for (gr_poi_kind kind = GR_POI_CHAMBER; kind <= GR_POI_OUTLET; kind++) {
        gr_buffer_text(svg, "<path class=\"node\" d=\"");
        gr_draw_marker(svg, kind, position, 3);
        gr_buffer_text(svg, "\"/>\n");
        gr_draw_text(svg, "note", (gr_page_point){position.x + 12, position.y + 4}, "%s", gr_poi_kind_name(kind));
        position.x += 40 + 11 * gr_name_width(gr_poi_kind_name(kind), INFINITY);
    }
}

void gr_draw_legend(const gr_map_page *page, double top) {
    draw_north_arrow(page->svg, (gr_page_point){RIGHT - 12, 46});
    draw_scale_bar(page, (gr_page_point){LEFT, top + 34});
    draw_tints(page, (gr_page_point){560, top + 34});
    draw_key(page->svg, (gr_page_point){LEFT, top + 92});
}
