// Lays out the page and draws the cave itself.
#include "encode/map/map.h"

#include "encode/map/contour.h"
#include "encode/map/page.h"
#include "plan/pieces/piece.h"

// Sizes are in pixels.
enum {
    FRAME_WIDTH = GR_PAGE_WIDTH - 2 * GR_PAGE_MARGIN,
    TALLEST_CAVE = 900,
    PADDING = 36, // inside a frame, for names
    HEADING_HEIGHT = 124,
    FRAME_GAP = 64,
    LEGEND_HEIGHT = 140,
    LARGEST_SCALE = 30, // pixels a metre
    MOST_TINTS = 20,
    LEAST_DROP = 4, // metres
};

static const char style[] =
    "text{font:120px Helvetica,Arial,'Liberation Sans',sans-serif;fill:#2b2622}"
    ".title{font-size:280px;font-weight:700}.caption{font-weight:700;letter-spacing:15px}"
    ".note{fill:#6d655b}.small{font-size:105px}.middle{text-anchor:middle}.end{text-anchor:end}"
    ".name{font-size:130px;stroke:#fbf8f1;stroke-width:32;stroke-opacity:.85;paint-order:stroke}"
    "path,text{stroke-linejoin:round;stroke-linecap:round}"
    ".frame,.rule{fill:none;stroke:#2b2622;stroke-width:7}.grid{fill:none;stroke:#e2dccd;stroke-width:7}"
    ".wall{fill:none;stroke:#2b2622}.floor{stroke:#2b2622;stroke-opacity:.28;stroke-width:5}"
    ".walk,.any{fill:none;stroke:#a3241c;stroke-width:8}.any{stroke-dasharray:22 26}"
    ".piece{fill:#fbf8f1;fill-opacity:.55;stroke:#2b2622;stroke-width:20}"
    ".gate{stroke:#2b2622;stroke-width:42;stroke-linecap:butt}.node{fill:#fbf8f1;stroke:#a3241c;stroke-width:12}";

// From deep blue to the sand of the highest floors.
gr_fill gr_tint_fill(const gr_tints *tints, int band) {
    static const double stops[][3] = {
        {112, 128, 196}, {108, 176, 206}, {150, 206, 174}, {236, 226, 148}, {240, 176, 118}};
    const double place = tints->count > 1 ? 4.0 * band / (tints->count - 1) : 3;
    const int below = place < 3 ? (int)place : 3;
    unsigned colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (uint8_t)gr_lerp(stops[below][channel], stops[below + 1][channel], place - below);
    gr_fill fill;
    snprintf(fill.attribute, sizeof fill.attribute, "fill=\"#%06x\"", colour & 0xFFFFFF);
    return fill;
}

static gr_tints choose_tints(double lowest, double highest) {
    const double step = gr_round_step((highest - lowest) / MOST_TINTS), first = floor(lowest / step) * step;
    return (gr_tints){first, step, 1 + (int)((highest - first) / step)};
}

static gr_view place_view(gr_box extent, const gr_raster *raster, double scale, double top) {
    const gr_vec3 size = gr_sub(extent.max, extent.min);
    const double beside = (FRAME_WIDTH / scale - gr_axis(size, raster->axes[0])) / 2, above = PADDING / scale;
    const gr_vec3 room = {beside, above, raster->axes[0] == 2 ? beside : above};
    return (gr_view){
        .axes = {raster->axes[0], raster->axes[1]},
        .world = {gr_sub(extent.min, room), gr_add(extent.max, room)},
        .scale = scale,
        .corner = {GR_PAGE_MARGIN, top},
        .size = {FRAME_WIDTH, gr_axis(size, raster->axes[1]) * scale + 2 * PADDING},
    };
}

static void lay_out(gr_map_page *page) {
    double highest_floor = 0;
    gr_box extent = page->extent = gr_relief_extent(page->relief, &highest_floor);
    if (gr_box_is_empty(extent)) {
        extent = gr_box_grow(page->relief->box, 1);
        highest_floor = extent.min.y;
    }
    page->tints = choose_tints(extent.min.y, highest_floor);
    const gr_vec3 size = gr_sub(extent.max, extent.min);
    const double scale =
        gr_min(gr_min((FRAME_WIDTH - 2 * PADDING) / size.x, TALLEST_CAVE / gr_max(size.y, size.z)), LARGEST_SCALE);
    page->plan = place_view(extent, &page->relief->plan, scale, HEADING_HEIGHT);
    page->elevation =
        place_view(extent, &page->relief->elevation, scale, HEADING_HEIGHT + page->plan.size.y + FRAME_GAP);
}

// Contours of the highest floor, and its edge where it ends above a lower one: at a pit, or over another passage.
static void tint_plan(const gr_map_page *page) {
    const gr_tints *tints = &page->tints;
    for (int band = 1; band < tints->count; band++) {
        const double level = tints->lowest + band * tints->step - page->relief->box.min.y;
        gr_buffer_printf(page->svg, "<path class=\"floor\" %s d=\"", gr_tint_fill(tints, band).attribute);
        gr_draw_contours(page->svg, &page->plan, &page->relief->floor, (float)level, page->scratch);
        gr_buffer_text(page->svg, "\"/>\n");
    }
    const gr_raster *floors = &page->relief->floor;
    gr_buffer_text(page->svg, "<path class=\"rule\" d=\"");
    gr_draw_drops(page->svg, &page->plan, floors, (float)gr_max(LEAST_DROP, 2 * floors->cell), page->scratch);
    gr_buffer_text(page->svg, "\"/>\n");
}

static void tint_elevation(const gr_map_page *page) {
    const gr_view *view = &page->elevation;
    for (int band = 1; band < page->tints.count; band++) {
        const double bottom = gr_view_down(view, page->tints.lowest + band * page->tints.step);
        gr_draw_rectangle(page->svg, gr_tint_fill(&page->tints, band).attribute, view->corner,
                          (gr_page_point){view->size.x, gr_max(bottom - view->corner.y, 0)});
    }
}

// Only the stretches inside the box: a passage that overlaps it is in the graph whole.
static void draw_centre_line(const gr_map_page *page, const gr_view *view, const gr_graph_passage *passage) {
    const gr_arena_mark mark = gr_arena_save(page->scratch);
    gr_page_point *points = GR_ALLOC(page->scratch, gr_page_point, passage->point_count);
    page->svg->failed |= !points;
    for (size_t i = 0, count = 0; points && i <= passage->point_count; i++) {
        if (i < passage->point_count && gr_box_contains(page->relief->box, passage->points[i].at)) {
            points[count++] = gr_view_project(view, passage->points[i].at);
            continue;
        }
        if (count > 1)
            gr_draw_polyline(page->svg, points, count);
        count = 0;
    }
    gr_arena_rewind(page->scratch, mark);
}

static void draw_centre_lines(const gr_map_page *page, const gr_view *view, gr_traverse traverse) {
    gr_buffer_printf(page->svg, "<path class=\"%s\" d=\"", traverse == GR_WALK ? "walk" : "any");
    for (size_t i = 0; i < page->graph->passage_count; i++)
        if (page->graph->passages[i].traverse == traverse)
            draw_centre_line(page, view, &page->graph->passages[i]);
    gr_buffer_text(page->svg, "\"/>\n");
}

// A bar across the passage, a little longer than the passage is wide or high.
static void draw_gate(const gr_map_page *page, const gr_view *view, const gr_graph_passage *passage) {
    const gr_vec3 up = {0, 1, 0};
    const bool plan = view == &page->plan;
    const gr_vec3 half = gr_scale(plan ? gr_normalize(gr_cross(passage->door_direction, up)) : up,
                                  (plan ? passage->door.width : passage->door.height) / 2 + 5 / view->scale);
    gr_draw_line(page->svg, "gate", gr_view_project(view, gr_sub(passage->door.at, half)),
                 gr_view_project(view, gr_add(passage->door.at, half)));
}

// An arrowhead at the lip, which points the way that the agent goes.
static void draw_drop(const gr_map_page *page, const gr_view *view, const gr_graph_passage *passage) {
    const bool plan = view == &page->plan;
    const gr_vec3 ahead = plan ? gr_normalize(gr_flat(gr_sub(passage->foot, passage->lip))) : (gr_vec3){0, -1, 0};
    const gr_vec3 aside = plan ? (gr_vec3){ahead.z, 0, -ahead.x} : (gr_vec3){M_SQRT1_2, 0, M_SQRT1_2};
    const double size = 7 / view->scale;
    const gr_vec3 tip = gr_add(passage->lip, gr_scale(ahead, size));
    for (int side = -1; side <= 1; side += 2)
        gr_draw_line(page->svg, "gate", gr_view_project(view, tip),
                     gr_view_project(view, gr_add(passage->lip, gr_scale(aside, side * size))));
}

// Its box, which in the elevation is the upright one round it.
static void draw_piece(const gr_map_page *page, const gr_view *view, const gr_piece *piece) {
    const bool plan = view == &page->plan;
    const gr_box box = gr_piece_box(piece, 0);
    gr_page_point outline[5];
    for (int at = 0; at < 5; at++) {
        const bool across = (at + 1) & 2, along = at & 2;
        const gr_vec3 own = {across ? piece->half.x : -piece->half.x, 0, along ? piece->half.z : -piece->half.z};
        gr_vec3 corner = across ? box.max : box.min;
        corner.y = along ? box.max.y : box.min.y;
        corner = gr_box_nearest(view->world, plan ? gr_from_piece(piece, own) : corner);
        outline[at] = gr_view_project(view, corner);
    }
    gr_buffer_text(page->svg, "<path class=\"piece\" d=\"");
    gr_draw_polyline(page->svg, outline, 5);
    gr_buffer_text(page->svg, "\"/>\n");
}

static void draw_view(const gr_map_page *page, const gr_view *view, const gr_raster *air, const char *name,
                      void (*tint)(const gr_map_page *page)) {
    gr_buffer *svg = page->svg;
    gr_buffer_printf(svg, "<g id=\"%s\">\n", name);
    gr_draw_frame(page, view);
    gr_buffer_printf(svg, "<defs><path id=\"%s-walls\" d=\"", name);
    gr_draw_contours(svg, view, air, 0, page->scratch);
    gr_buffer_printf(svg, "\"/>\n<clipPath id=\"%s-air\"><use xlink:href=\"#%s-walls\"/></clipPath></defs>\n", name,
                     name);
    gr_buffer_printf(svg, "<g clip-path=\"url(#%s-air)\">\n", name);
    gr_draw_rectangle(svg, gr_tint_fill(&page->tints, 0).attribute, view->corner, view->size);
    tint(page);
    gr_buffer_printf(svg, "</g>\n<use class=\"wall\" stroke-width=\"%d\" xlink:href=\"#%s-walls\"/>\n",
                     gr_tenths(gr_clamp(0.3 * view->scale, 0.3, 1.7)), name);
    for (size_t i = 0; i < page->graph->node_count; i++)
        if (page->graph->nodes[i].piece)
            draw_piece(page, view, page->graph->nodes[i].piece);
    if (view->scale >= 1.5) { // any smaller, and the lines would fill the passages
        draw_centre_lines(page, view, GR_WALK);
        draw_centre_lines(page, view, GR_ANY);
    }
    for (size_t i = 0; i < page->graph->passage_count; i++) {
        const gr_graph_passage *passage = &page->graph->passages[i];
        if ((passage->gate || passage->has_door) && gr_box_contains(page->relief->box, passage->door.at))
            draw_gate(page, view, passage);
        if (passage->drop && gr_box_contains(page->relief->box, passage->lip))
            draw_drop(page, view, passage);
    }
    gr_draw_nodes(page, view, air);
    gr_buffer_text(svg, "</g>\n");
}

void gr_map_write(const gr_spec *spec, const gr_graph *graph, const gr_relief *relief, gr_arena *scratch,
                  gr_buffer *svg) {
    gr_map_page page = {.svg = svg, .scratch = scratch, .spec = spec, .graph = graph, .relief = relief};
    lay_out(&page);
    const double legend_top = page.elevation.corner.y + page.elevation.size.y + 28;
    const int height = (int)legend_top + LEGEND_HEIGHT;
    gr_buffer_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" "
        "height=\"%d\" viewBox=\"0 0 %d %d\">\n<style>%s</style>\n",
        GR_PAGE_WIDTH, height, gr_tenths(GR_PAGE_WIDTH), gr_tenths(height), style);
    gr_draw_rectangle(svg, "fill=\"#fbf8f1\"", (gr_page_point){0, 0}, (gr_page_point){GR_PAGE_WIDTH, height});
    gr_draw_heading(&page);
    draw_view(&page, &page.plan, &relief->plan, "plan", tint_plan);
    draw_view(&page, &page.elevation, &relief->elevation, "elevation", tint_elevation);
    gr_draw_legend(&page, legend_top);
    gr_buffer_text(svg, "</svg>\n");
}
