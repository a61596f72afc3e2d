// Markers and names. Each name in turn takes the nearest free place that hides the least of the cave.
#include "encode/map/page.h"

#include <stdlib.h>

enum {
    FONT_SIZE = 13,
    WIDEST_NAME = 20, // ems
    MOST_NAMES = 48,  // more would hide the cave; every marker still has its name as a tooltip
    MOST_TRIED = 300, // nodes for which a place is sought, on a crowded map
    RINGS = 8,        // distances at which a name is tried
};

typedef struct rectangle {
    gr_page_point min, max;
} rectangle;

typedef struct labeller {
    const gr_view *view;
    const gr_raster *air;
    rectangle taken[2 * MOST_NAMES]; // markers of the first nodes, then names
    size_t taken_count;
} labeller;

void gr_draw_marker(gr_buffer *svg, gr_poi_kind kind, gr_page_point position, double size) {
    const int x = gr_tenths(position.x), y = gr_tenths(position.y), r = gr_tenths(size),
              tip = kind == GR_POI_INLET ? -r : r;
    if (kind == GR_POI_CHAMBER)
        gr_buffer_printf(svg, "M%d %da%d %d 0 1 0 0 1z", x + r, y, r, r);
    else if (kind == GR_POI_ENTRANCE)
        gr_buffer_printf(svg, "M%d %dh%dv%dh%dz", x - 3 * r / 2, y - 3 * r / 2, 3 * r, 3 * r, -3 * r);
    else
        gr_buffer_printf(svg, "M%d %dl%d %dh%dz", x, y - 2 * tip, 2 * r, 3 * tip, -4 * r);
}

static rectangle around(gr_page_point centre, gr_page_point half) {
    return (rectangle){{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
}

static bool is_free(const labeller *l, rectangle place) {
    for (const rectangle *other = l->taken; other < l->taken + l->taken_count; other++)
        if (place.min.x < other->max.x && other->min.x < place.max.x && place.min.y < other->max.y &&
            other->min.y < place.max.y)
            return false;
    return gr_view_holds(l->view, place.min) && gr_view_holds(l->view, place.max);
}

static bool is_over_air(const labeller *l, gr_page_point position) {
    const gr_raster *air = l->air;
    const gr_page_point first = {gr_view_across(l->view, gr_raster_place(air, 0, 0)),
                                 gr_view_down(l->view, gr_raster_place(air, 1, 0))};
    const double pixels = air->cell * l->view->scale;
    const double column = (position.x - first.x) / pixels,
                 row = (position.y - first.y) / (air->axes[1] == 1 ? -pixels : pixels);
    return column >= 0 && row >= 0 && column < air->size[0] && row < air->size[1] &&
           *gr_raster_at(air, (int)column, (int)row) > 0;
}

static double share_over_air(const labeller *l, rectangle place) {
    int count = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 9; column++)
            count += is_over_air(l, (gr_page_point){gr_lerp(place.min.x, place.max.x, column / 8.0),
                                                    gr_lerp(place.min.y, place.max.y, row / 2.0)});
    return count / 27.0;
}

// False if there is no room.
static bool find_place(const labeller *l, gr_page_point marker, double radius, gr_page_point half, rectangle *best) {
    static const gr_page_point ways[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    double least = INFINITY;
    for (int ring = 0; ring < RINGS; ring++)
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
            const gr_page_point way = ways[i];
            const double gap = (9 + (radius + 50) * ring / (RINGS - 1)) * (way.x != 0 && way.y != 0 ? 0.75 : 1);
            const rectangle place =
                around((gr_page_point){marker.x + way.x * (gap + half.x), marker.y + way.y * (gap + half.y)}, half);
            const double cost = is_free(l, place) ? 16 * share_over_air(l, place) + ring : INFINITY;
            if (cost < least) {
                least = cost;
                *best = place;
            }
        }
    return least < INFINITY;
}

static bool draw_name(gr_buffer *svg, labeller *l, const gr_chamber *node) {
    const gr_page_point marker = gr_view_project(l->view, node->position);
    const gr_page_point half = {gr_name_width(node->name, WIDEST_NAME) * FONT_SIZE / 2 + 2, FONT_SIZE * 0.7};
    const double radius = l->view->axes[1] == 1 ? (node->roof - node->floor) / 2 : node->radius;
    rectangle place;
    if (!find_place(l, marker, radius * l->view->scale, half, &place))
        return false;
    l->taken[l->taken_count++] = place;
    const gr_page_point nearest = {gr_clamp(marker.x, place.min.x, place.max.x),
                                   gr_clamp(marker.y, place.min.y, place.max.y)};
    if (fabs(nearest.x - marker.x) + fabs(nearest.y - marker.y) > 14)
        gr_draw_line(svg, "rule", marker, nearest);
    // The width is an upper bound, so the text keeps to the side that faces its marker.
    const bool left = place.max.x<marker.x, right = place.min.x> marker.x;
    gr_open_text(svg,
                 left    ? "name end"
                 : right ? "name"
                         : "name middle",
                 (gr_page_point){left    ? place.max.x - 2
                                 : right ? place.min.x + 2
                                         : marker.x,
                                 place.max.y - 5});
    gr_write_name(svg, node->name, WIDEST_NAME);
    gr_buffer_text(svg, "</text>\n");
    return true;
}

// The nodes are in one array, so their addresses give their order in it.
static int compare_importance(const void *left, const void *right) {
    const gr_chamber *a = *(const gr_chamber *const *)left, *b = *(const gr_chamber *const *)right;
    if ((a->kind == GR_POI_CHAMBER) != (b->kind == GR_POI_CHAMBER))
        return a->kind == GR_POI_CHAMBER ? 1 : -1;
    return a->radius != b->radius ? (a->radius < b->radius ? 1 : -1) : (a > b) - (a < b);
}

// Lists the nodes from `first` to before `end` that are on the map, the most important first.
static size_t rank_nodes(const gr_map_page *page, size_t first, size_t end, const gr_chamber **ranked) {
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        if (gr_box_contains(page->relief->box, page->graph->nodes[i].position))
            ranked[count++] = &page->graph->nodes[i];
    qsort(ranked, count, sizeof(const gr_chamber *), compare_importance);
    return count;
}

// A marker that is not `shown` is transparent, and serves only for its tooltip. That keeps crowded maps readable.
static void draw_node(const gr_map_page *page, const gr_view *view, const gr_chamber *node, bool shown) {
    gr_buffer_printf(page->svg, "<path %s d=\"", shown ? "class=\"node\"" : "fill-opacity=\"0\"");
    gr_draw_marker(page->svg, node->kind, gr_view_project(view, node->position), 3);
    gr_buffer_text(page->svg, "\"><title>");
    gr_write_name(page->svg, node->name, INFINITY);
    gr_buffer_text(page->svg, "</title></path>\n");
}

void gr_draw_nodes(const gr_map_page *page, const gr_view *view, const gr_raster *air) {
    const gr_chamber **nodes = GR_ALLOC(page->scratch, const gr_chamber *, page->graph->node_count);
    page->svg->failed |= !nodes;
    if (!nodes)
        return;
    size_t count = rank_nodes(page, 0, page->graph->poi_count, nodes);
    count += rank_nodes(page, page->graph->poi_count, page->graph->node_count, nodes + count);

    labeller l = {.view = view, .air = air};
    const bool crowded = count > MOST_NAMES;
    for (size_t i = 0; i < count && !crowded; i++)
        l.taken[l.taken_count++] = around(gr_view_project(view, nodes[i]->position), (gr_page_point){6, 6});
    for (size_t i = 0, named = 0; i < count; i++) {
        const rectangle marker = around(gr_view_project(view, nodes[i]->position), (gr_page_point){6, 6});
        const bool has_room =
            !crowded || (i < MOST_TRIED && named < MOST_NAMES &&
                         is_free(&l, around(gr_view_project(view, nodes[i]->position), (gr_page_point){30, 30})));
        const bool has_name = has_room && draw_name(page->svg, &l, nodes[i]);
        if (crowded && has_name)
            l.taken[l.taken_count++] = marker;
        named += has_name;
        draw_node(page, view, nodes[i], has_name || !crowded);
    }
}
