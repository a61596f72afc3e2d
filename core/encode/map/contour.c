#include "encode/map/contour.h"

// An edge that the outline crosses: from a sample above the level, one step to a sample that is not.
typedef struct edge {
    int column, row;
    int right, down;
} edge;

typedef struct tracer {
    const gr_view *view;
    const gr_raster *raster;
    float level;
    bool *crossed; // for each sample, whether the edge to its right has been drawn
    gr_buffer spots;
} tracer;

static bool is_above(const tracer *t, int column, int row) {
    return *gr_raster_at(t->raster, column, row) > t->level;
}

static gr_spot crossing_of(const tracer *t, edge e) {
    const double inner = *gr_raster_at(t->raster, e.column, e.row);
    const double outer = *gr_raster_at(t->raster, e.column + e.right, e.row + e.down);
    const double share = isinf(outer) ? 0.5 : (inner - t->level) / (inner - outer);
    return (gr_spot){gr_view_across(t->view, gr_raster_place(t->raster, 0, e.column + share * e.right)),
                     gr_view_down(t->view, gr_raster_place(t->raster, 1, e.row + share * e.down))};
}

// Through the square beside the edge. Samples that touch only at a corner count as joined, so thin passages stay whole.
static edge next_edge(const tracer *t, edge e) {
    const int right = -e.down, down = e.right;
    if (is_above(t, e.column + e.right + right, e.row + e.down + down))
        return (edge){e.column + e.right + right, e.row + e.down + down, -right, -down};
    if (is_above(t, e.column + right, e.row + down))
        return (edge){e.column + right, e.row + down, e.right, e.down};
    return (edge){e.column, e.row, right, down};
}

static bool *crossed_flag(const tracer *t, edge e) {
    return &t->crossed[gr_raster_at(t->raster, e.column, e.row) - t->raster->values];
}

static void draw_outline(gr_buffer *svg, tracer *t, edge e) {
    t->spots.size = 0;
    for (; e.right != 1 || !*crossed_flag(t, e); e = next_edge(t, e)) {
        *crossed_flag(t, e) |= e.right == 1;
        const gr_spot spot = crossing_of(t, e);
        gr_buffer_append(&t->spots, &spot, sizeof spot);
    }
    if (!t->spots.failed)
        gr_draw_polyline(svg, (const gr_spot *)t->spots.data, t->spots.size / sizeof(gr_spot));
    gr_buffer_text(svg, "z");
}

// Every outline crosses at least one edge that leads to the right.
void gr_draw_contours(gr_buffer *svg, const gr_view *view, const gr_raster *raster, float level, gr_arena *scratch) {
    const gr_arena_mark mark = gr_arena_save(scratch);
    tracer t = {view, raster, level,
                .crossed = GR_ZEROED(scratch, bool, (size_t)raster->size[0] * (size_t)raster->size[1])};
    for (int row = 1; t.crossed && row + 1 < raster->size[1]; row++)
        for (int column = 1; column + 1 < raster->size[0]; column++) {
            const edge start = {column, row, 1, 0};
            if (is_above(&t, column, row) && !is_above(&t, column + 1, row) && !*crossed_flag(&t, start))
                draw_outline(svg, &t, start);
        }
    svg->failed |= !t.crossed || t.spots.failed;
    gr_buffer_free(&t.spots);
    gr_arena_rewind(scratch, mark);
}
