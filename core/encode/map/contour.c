#include "encode/map/contour.h"

enum {
    SHORTEST_DROP = 7, // samples; anything shorter is a notch in a wall
};

static gr_page_point point_at(const gr_view *view, const gr_raster *raster, double column, double row) {
    return (gr_page_point){gr_view_across(view, gr_raster_place(raster, 0, column)),
                           gr_view_down(view, gr_raster_place(raster, 1, row))};
}

// An edge that the outline crosses: from a sample above the level, one step to a sample that is not.
typedef struct raster_edge {
    int column, row;
    int right, down;
} raster_edge;

typedef struct tracer {
    const gr_view *view;
    const gr_raster *raster;
    float level;
    bool *crossed; // for each sample, whether the edge to its right has been drawn
    gr_buffer points;
} tracer;

static bool is_above(const tracer *t, int column, int row) {
    return *gr_raster_at(t->raster, column, row) > t->level;
}

static gr_page_point crossing_of(const tracer *t, raster_edge e) {
    const double inner = *gr_raster_at(t->raster, e.column, e.row);
    const double outer = *gr_raster_at(t->raster, e.column + e.right, e.row + e.down);
    const double share = isinf(outer) ? 0.5 : (inner - t->level) / (inner - outer);
    return point_at(t->view, t->raster, e.column + share * e.right, e.row + share * e.down);
}

// The next edge that the outline crosses, on another side of the square of samples beside `e`. Samples that touch only
// at a corner count as joined, so thin passages stay whole.
static raster_edge next_edge(const tracer *t, raster_edge e) {
    const int right = -e.down, down = e.right;
    if (is_above(t, e.column + e.right + right, e.row + e.down + down))
        return (raster_edge){e.column + e.right + right, e.row + e.down + down, -right, -down};
    if (is_above(t, e.column + right, e.row + down))
        return (raster_edge){e.column + right, e.row + down, e.right, e.down};
    return (raster_edge){e.column, e.row, right, down};
}

static bool *crossed_flag(const tracer *t, raster_edge e) {
    return &t->crossed[gr_raster_at(t->raster, e.column, e.row) - t->raster->values];
}

static void draw_outline(gr_buffer *svg, tracer *t, raster_edge e) {
    t->points.size = 0;
    for (; e.right != 1 || !*crossed_flag(t, e); e = next_edge(t, e)) {
        *crossed_flag(t, e) |= e.right == 1;
        const gr_page_point position = crossing_of(t, e);
        gr_buffer_append(&t->points, &position, sizeof position);
    }
    if (!t->points.failed)
        gr_draw_polyline(svg, (const gr_page_point *)t->points.data, t->points.size / sizeof(gr_page_point));
    gr_buffer_text(svg, "z");
}

// Every outline crosses at least one edge that leads to the right, so only those are searched and marked.
void gr_draw_contours(gr_buffer *svg, const gr_view *view, const gr_raster *raster, float level, gr_arena *scratch) {
    const gr_arena_mark mark = gr_arena_save(scratch);
    tracer t = {view, raster, level, .crossed = GR_ZEROED(scratch, bool, gr_raster_count(raster))};
    for (int row = 1; t.crossed && row + 1 < raster->size[1]; row++)
        for (int column = 1; column + 1 < raster->size[0]; column++) {
            const raster_edge start = {column, row, 1, 0};
            if (is_above(&t, column, row) && !is_above(&t, column + 1, row) && !*crossed_flag(&t, start))
                draw_outline(svg, &t, start);
        }
    svg->failed |= !t.crossed || t.points.failed;
    gr_buffer_free(&t.points);
    gr_arena_rewind(scratch, mark);
}

typedef struct drop_finder {
    const gr_view *view;
    const gr_raster *raster;
    float drop;  // metres: the least step in the floor that gets a line
    bool *drawn; // for each square of four samples
} drop_finder;

// A square is named by its first corner. Its sides are numbered clockwise from the top.
static const struct {
    int from[2], to[2], beyond[2];
} sides[4] = {{{0, 0}, {1, 0}, {0, -1}}, {{1, 0}, {1, 1}, {1, 0}}, {{0, 1}, {1, 1}, {0, 1}}, {{0, 0}, {0, 1}, {-1, 0}}};

// A side other than `except` whose ends differ by more than the drop, or -1.
static int find_drop(const drop_finder *f, int column, int row, int except) {
    for (int side = 0; side < 4; side++) {
        const float a = *gr_raster_at(f->raster, column + sides[side].from[0], row + sides[side].from[1]);
        const float b = *gr_raster_at(f->raster, column + sides[side].to[0], row + sides[side].to[1]);
        if (side != except && !isinf(a) && !isinf(b) && fabsf(a - b) > f->drop)
            return side;
    }
    return -1;
}

// Adds the middles of the sides crossed, for as far as the line goes. It cannot reach the border, whose samples are
// unknown.
static void follow_drop(const drop_finder *f, int column, int row, int side, gr_buffer *points) {
    while (side >= 0) {
        const gr_page_point position = point_at(f->view, f->raster, column + 0.5 + 0.5 * sides[side].beyond[0],
                                                row + 0.5 + 0.5 * sides[side].beyond[1]);
        gr_buffer_append(points, &position, sizeof position);
        column += sides[side].beyond[0];
        row += sides[side].beyond[1];
        bool *drawn = &f->drawn[gr_raster_at(f->raster, column, row) - f->raster->values];
        side = *drawn ? -1 : find_drop(f, column, row, (side + 2) % 4);
        *drawn = true;
    }
}

// A drop gives no hint of where between two samples it lies, so the line's stairs are averaged away.
static void smooth(gr_page_point *points, size_t count) {
    for (int pass = 0; pass < 2; pass++) {
        gr_page_point before = points[0];
        for (size_t i = 1; i + 1 < count; i++) {
            const gr_page_point here = points[i];
            points[i] =
                (gr_page_point){(before.x + here.x + points[i + 1].x) / 3, (before.y + here.y + points[i + 1].y) / 3};
            before = here;
        }
    }
}

static void draw_drop(gr_buffer *svg, const drop_finder *f, int column, int row, int side, gr_buffer *line) {
    line->size = 0;
    follow_drop(f, column, row, side, line);
    gr_page_point *points = (gr_page_point *)line->data;
    for (size_t i = 0, end = line->size / sizeof *points; i + 1 < end; i++, end--) {
        const gr_page_point first = points[i];
        points[i] = points[end - 1];
        points[end - 1] = first;
    }
    follow_drop(f, column, row, find_drop(f, column, row, side), line);
    const size_t count = line->size / sizeof *points;
    if (count < SHORTEST_DROP)
        return;
    smooth((gr_page_point *)line->data, count);
    gr_draw_polyline(svg, (gr_page_point *)line->data, count);
}

void gr_draw_drops(gr_buffer *svg, const gr_view *view, const gr_raster *raster, float drop, gr_arena *scratch) {
    const drop_finder f = {view, raster, drop, GR_ZEROED(scratch, bool, gr_raster_count(raster))};
    gr_buffer line = {0};
    for (int row = 0; f.drawn && row + 1 < raster->size[1]; row++)
        for (int column = 0; column + 1 < raster->size[0]; column++) {
            bool *drawn = &f.drawn[gr_raster_at(raster, column, row) - raster->values];
            const int side = *drawn ? -1 : find_drop(&f, column, row, -1);
            if (side < 0)
                continue;
            *drawn = true;
            draw_drop(svg, &f, column, row, side, &line);
        }
    svg->failed |= !f.drawn || line.failed;
    gr_buffer_free(&line);
}
