// All that surrounds the cave: heading, frames, grids, scale bar, north arrow and key.
#include "encode/map/sheet.h"

enum {
    LEFT = GR_SHEET_MARGIN,
    RIGHT = GR_SHEET_WIDTH - GR_SHEET_MARGIN,
};

static double total_length(const gr_map_page *sheet) {
    double length = 0;
    for (size_t i = 0; i < sheet->graph->passage_count; i++) {
        const gr_graph_passage *passage = &sheet->graph->passages[i];
        for (size_t j = 1; j < passage->point_count; j++)
            if (gr_box_contains(sheet->relief->box, passage->points[j].at))
                length += gr_distance(passage->points[j - 1].at, passage->points[j].at);
    }
    return length;
}

void gr_draw_heading(const gr_map_page *sheet) {
    gr_buffer *svg = sheet->svg;
    const gr_spec *spec = sheet->spec;
    gr_open_text(svg, "title", (gr_pixel){LEFT, 56});
    gr_write_name(svg, spec->name ? spec->name : "Unnamed cave", 36);
    gr_buffer_text(svg, "</text>\n");
    gr_open_text(svg, "note", (gr_pixel){LEFT, 78});
    if (sheet->graph->passage_count)
        gr_print(svg, "Length %f m \u00B7 ", round(total_length(sheet)));
    if (gr_box_is_empty(sheet->extent))
        gr_buffer_text(svg, "Solid rock");
    else
        gr_print(svg, "Vertical range %f m", round(sheet->extent.max.y - sheet->extent.min.y));
    gr_buffer_text(svg, " \u00B7 Seed ");
    if (spec->seed_text)
        gr_write_name(svg, spec->seed_text, 40);
    else
        gr_print(svg, "%lu", spec->seed);
    gr_buffer_text(svg, "</text>\n");
}

// A line at each multiple of `step` along one of the view's axes.
static void draw_grid(const gr_map_page *sheet, const gr_view *view, int direction, double step) {
    const int axis = view->axes[direction];
    const gr_pixel near = view->corner, far = {near.x + view->size.x, near.y + view->size.y};
    const int64_t last = (int64_t)floor(gr_axis(view->world.max, axis) / step);
    for (int64_t i = (int64_t)ceil(gr_axis(view->world.min, axis) / step); i <= last; i++) {
        const double metres = (double)i * step;
        if (direction == 0) {
            const double x = gr_view_across(view, metres);
            gr_draw_line(sheet->svg, "grid", (gr_pixel){x, near.y}, (gr_pixel){x, far.y});
            gr_draw_text(sheet->svg, "note small middle", ((gr_pixel){x, far.y + 14}), "%f", metres);
            continue;
        }
        const double y = gr_view_down(view, metres), depth = sheet->spec->bounds.max.y - metres;
        gr_draw_line(sheet->svg, "grid", (gr_pixel){near.x, y}, (gr_pixel){far.x, y});
        gr_draw_text(sheet->svg, "note small end", ((gr_pixel){near.x - 6, y + 4}), "%f", metres);
        if (axis == 1 && depth >= 0)
            gr_draw_text(sheet->svg, "note small", ((gr_pixel){far.x + 6, y + 4}), "%f m", round(depth));
    }
}

void gr_draw_frame(const gr_map_page *sheet, const gr_view *view) {
    const bool plan = view == &sheet->plan;
    const double step = gr_round_step(70 / view->scale), caption_y = view->corner.y - 9;
    draw_grid(sheet, view, 0, step);
    draw_grid(sheet, view, 1, plan ? step : gr_round_step(28 / view->scale));
    gr_draw_rectangle(sheet->svg, "class=\"frame\"", view->corner, view->size);
    gr_draw_text(sheet->svg, "caption", ((gr_pixel){LEFT, caption_y}), "%s",
                 plan            ? "PLAN"
                 : view->axes[0] ? "ELEVATION, LOOKING EAST"
                                 : "ELEVATION, LOOKING NORTH");
    gr_draw_text(sheet->svg, "note small end", ((gr_pixel){RIGHT, caption_y}), "%s across; %s",
                 view->axes[0] ? "Z" : "X", plan ? "Z down the page" : "Y on the left, depth on the right");
}

static void draw_north_arrow(gr_buffer *svg, gr_pixel tip) {
    const int x = gr_tenths(tip.x), y = gr_tenths(tip.y);
    gr_print(svg, "<path class=\"rule\" d=\"M%d %dl100 420-100-100-100 100z\"/>\n", x, y);
    gr_print(svg, "<path fill=\"#2b2622\" d=\"M%d %dv320l-100 100z\"/>\n", x, y);
    gr_draw_text(svg, "caption middle", ((gr_pixel){tip.x + 1, tip.y - 7}), "N");
}

static void draw_scale_bar(const gr_map_page *sheet, gr_pixel corner) {
    const double part = gr_round_step(24 / sheet->plan.scale), width = part * sheet->plan.scale;
    gr_draw_text(sheet->svg, "note", ((gr_pixel){corner.x, corner.y - 9}), "Scale");
    for (int i = 0; i < 5; i += 2)
        gr_draw_rectangle(sheet->svg, "fill=\"#2b2622\"", (gr_pixel){corner.x + i * width, corner.y},
                          (gr_pixel){width, 7});
    gr_draw_rectangle(sheet->svg, "id=\"scale\" class=\"frame\"", corner, (gr_pixel){5 * width, 7});
    for (int i = 0; i <= 5; i += i == 1 ? 4 : 1)
        gr_draw_text(sheet->svg, "small middle", ((gr_pixel){corner.x + i * width, corner.y + 22}), "%f%s", i * part,
                     i == 5 ? " m" : "");
}

static void draw_tints(const gr_map_page *sheet, gr_pixel corner) {
    const gr_tints *tints = &sheet->tints;
    const double width = gr_min((RIGHT - corner.x) / tints->count, 60);
    const int64_t first = (int64_t)round(tints->lowest / tints->step), every = width < 40 ? 2 : 1;
    gr_draw_text(sheet->svg, "note", ((gr_pixel){corner.x, corner.y - 9}), "Height of the floor (Y), in metres");
    for (int band = 0; band <= tints->count; band++) {
        const double x = corner.x + band * width;
        if (band < tints->count)
            gr_draw_rectangle(sheet->svg, gr_tint_fill(tints, band).attribute, (gr_pixel){x, corner.y},
                              (gr_pixel){width, 9});
        if ((first + band) % every == 0)
            gr_draw_text(sheet->svg, "small middle", ((gr_pixel){x, corner.y + 22}), "%f",
                         tints->lowest + band * tints->step);
    }
    gr_draw_rectangle(sheet->svg, "class=\"frame\"", corner, (gr_pixel){width * tints->count, 9});
}

static void draw_key(gr_buffer *svg, gr_pixel spot) {
    static const char *const lines[][2] = {
        {"walk", "walkable"}, {"any", "open air only"}, {"rule", "drop"}, {"gate", "gate"}};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        gr_draw_line(svg, lines[i][0], spot, (gr_pixel){spot.x + 22, spot.y});
        gr_draw_text(svg, "note", ((gr_pixel){spot.x + 30, spot.y + 4}), "%s", lines[i][1]);
        spot.x += 52 + 11 * gr_name_width(lines[i][1], INFINITY);
    }
    for (gr_poi_kind kind = GR_POI_CHAMBER; kind <= GR_POI_OUTLET; kind++) {
        gr_buffer_text(svg, "<path class=\"node\" d=\"");
        gr_draw_marker(svg, kind, spot, 3);
        gr_buffer_text(svg, "\"/>\n");
        gr_draw_text(svg, "note", ((gr_pixel){spot.x + 12, spot.y + 4}), "%s", gr_poi_kind_name(kind));
        spot.x += 40 + 11 * gr_name_width(gr_poi_kind_name(kind), INFINITY);
    }
}

void gr_draw_legend(const gr_map_page *sheet, double top) {
    draw_north_arrow(sheet->svg, (gr_pixel){RIGHT - 12, 46});
    draw_scale_bar(sheet, (gr_pixel){LEFT, top + 34});
    draw_tints(sheet, (gr_pixel){560, top + 34});
    draw_key(sheet->svg, (gr_pixel){LEFT, top + 92});
}
