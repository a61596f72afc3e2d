// The interior test of Marching Cubes 33: whether a tunnel joins two loops through the inside of a cell, and if so its
// triangles.
//
// The field on a slice across the cell is bilinear, with corner values A, B, C and D that change linearly as the slice
// moves. A is joined to C while AC - BD is positive. That is a quadratic in the slice's position, so only at its peak
// can it join what the cell's faces leave apart.
//
// The slices where the quadratic is 0, two on each axis, bound a box in the tunnel's narrowest part, its throat
// (Grosso, "Construction of topologically correct and manifold isosurfaces", 2016). The throat is meshed by shrinking
// on to that box the part of the cell's surface that lies between the two loops, or mouths. A funnel joins each mouth
// to it.
#include "mesh/crossing.h"
#include "mesh/patch.h"

// a t^2 + b t + c
typedef struct quadratic {
    double a, b, c;
} quadratic;

// The corners of the first slice along an axis, going round from the one numbered `turn`.
static int slice_corner(int axis, int turn) {
    return gr_face_corner(2 * axis, turn);
}

static quadratic slice_saddle(const float values[GR_CORNERS], int axis, int turn) {
    double start[4], rise[4];
    for (int i = 0; i < 4; i++) {
        const int corner = slice_corner(axis, turn + i);
        start[i] = values[corner];
        rise[i] = values[corner | 1 << axis] - start[i];
    }
    return (quadratic){rise[0] * rise[2] - rise[1] * rise[3],
                       (start[0] * rise[2] + start[2] * rise[0]) - (start[1] * rise[3] + start[3] * rise[1]),
                       start[0] * start[2] - start[1] * start[3]};
}

// Finds two corners, both air or both rock, that some slice along X joins across its diagonal. It does not divide, so
// that exact ties stay exact.
static bool find_diagonal(const float values[GR_CORNERS], int ends[2]) {
    const int turn = slice_saddle(values, 0, 0).a > 0; // the other diagonal has the negated quadratic
    const quadratic saddle = slice_saddle(values, 0, turn);
    const double scale = -2 * saddle.a; // the peak is at b / scale
    if (!(saddle.b > 0 && saddle.b < scale))
        return false;
    bool air[4];
    for (int i = 0; i < 4; i++) {
        const int corner = slice_corner(0, turn + i);
        air[i] = values[corner] * (scale - saddle.b) + values[corner | 1] * saddle.b > 0;
        if (i % 2 == 0)
            ends[i / 2] = (values[corner] > 0) == air[i] ? corner : corner | 1;
    }
    const double height = saddle.b * saddle.b - 4 * saddle.a * saddle.c;
    return air[0] == air[2] && air[1] == air[3] && air[0] != air[1] && (air[0] ? height > 0 : height >= 0);
}

// Merges the labels of two corners.
static void join(int labels[GR_CORNERS], int a, int b) {
    const int from = labels[a], to = labels[b];
    for (int corner = 0; corner < GR_CORNERS; corner++)
        labels[corner] = labels[corner] == from ? to : labels[corner];
}

static int end_in(const gr_cell_loops *traced, int edge, bool air) {
    return gr_edge_end(edge, gr_is_air(traced->air, gr_edge_end(edge, 1)) == air);
}

// Gives one label to the corners that are joined over the cell's faces: those along an uncrossed edge, and those on the
// same side of a loop.
static void label_regions(const gr_cell_loops *traced, int labels[GR_CORNERS]) {
    for (int corner = 0; corner < GR_CORNERS; corner++)
        labels[corner] = corner;
    const unsigned crossed = gr_crossed_edges(traced->air);
    for (int edge = 0; edge < GR_EDGES; edge++) {
        if (crossed >> edge & 1) {
            const int first = traced->loops[traced->loop_at[edge]].edges[0];
            join(labels, end_in(traced, edge, true), end_in(traced, first, true));
            join(labels, end_in(traced, edge, false), end_in(traced, first, false));
        } else {
            join(labels, gr_edge_end(edge, 0), gr_edge_end(edge, 1));
        }
    }
}

// The tube's mouths are the loops round the two ends that have one region between them.
static bool find_mouths(const gr_cell_loops *traced, const int labels[GR_CORNERS], const int ends[2], int mouths[2]) {
    const bool air = gr_is_air(traced->air, ends[0]);
    for (mouths[0] = 0; mouths[0] < traced->count; mouths[0]++) {
        for (mouths[1] = 0; mouths[1] < traced->count; mouths[1]++) {
            const int a = traced->loops[mouths[0]].edges[0], b = traced->loops[mouths[1]].edges[0];
            if (a != b && labels[end_in(traced, a, air)] == labels[ends[0]] &&
                labels[end_in(traced, b, air)] == labels[ends[1]] &&
                labels[end_in(traced, a, !air)] == labels[end_in(traced, b, !air)])
                return true;
        }
    }
    return false;
}

// The throat's extent on one axis: the quadratic's roots, as lattice steps inside the cell with at least one between
// them.
static void find_span(quadratic saddle, int span[2]) {
    const double root = sqrt(gr_max(saddle.b * saddle.b - 4 * saddle.a * saddle.c, 0));
    const double middle = saddle.a != 0 ? -saddle.b / (2 * saddle.a) : 0.5;
    const double half = saddle.a != 0 ? root / fabs(2 * saddle.a) : 0.25, least = 1.0 / 32;
    span[0] = gr_snap((float)gr_clamp(middle - half, 0, 1 - least));
    span[1] = gr_snap((float)gr_clamp(middle + half, (double)span[0] / GR_SUBCELLS + least, 1));
}

// Point GR_EDGES + p is the image on the box of the cell's point p.
static void place_throat(const float values[GR_CORNERS], gr_patch *patch) {
    for (int axis = 0; axis < 3; axis++) {
        int span[2];
        find_span(slice_saddle(values, axis, 0), span);
        for (int corner = 0; corner < GR_CORNERS; corner++)
            patch->points[2 * GR_EDGES + corner][axis] = (int16_t)span[corner >> axis & 1];
        for (int edge = 0; edge < GR_EDGES; edge++) {
            const int between = span[0] + 1 + (span[1] - span[0] - 1) * patch->points[edge][axis] / GR_SUBCELLS;
            patch->points[GR_EDGES + edge][axis] =
                (int16_t)(axis == edge >> 2 ? between : span[gr_edge_end(edge, 0) >> axis & 1]);
        }
    }
}

static void add_funnel(const gr_loop *mouth, gr_patch *patch) {
    for (int i = 0; i < mouth->length; i++) {
        const int edge = mouth->edges[i], next = gr_edge_after(mouth, i);
        gr_patch_add(patch, edge, next, GR_EDGES + next);
        gr_patch_add(patch, edge, GR_EDGES + next, GR_EDGES + edge);
    }
}

// Shrinks on to the throat's box the region of the cell's surface that holds `corner`. Round a tunnel of air, its
// triangles face inwards.
static void add_throat(const float values[GR_CORNERS], const gr_cell_loops *traced, const int labels[GR_CORNERS],
                       int corner, gr_patch *patch) {
    const bool air = gr_is_air(traced->air, corner);
    for (int face = 0; face < GR_FACES; face++) {
        const gr_face_region region = gr_triangulate_face(values, face, air);
        for (int i = 0; i < region.count; i++) {
            const uint8_t *points = region.triangles[i];
            if (labels[points[0] < GR_EDGES ? end_in(traced, points[0], air) : points[0] - GR_EDGES] == labels[corner])
                gr_patch_add(patch, GR_EDGES + points[0], GR_EDGES + points[1 + !air], GR_EDGES + points[1 + air]);
        }
    }
}

unsigned gr_add_tunnel(const float values[GR_CORNERS], const gr_cell_loops *traced, gr_patch *patch) {
    int ends[2], mouths[2], labels[GR_CORNERS];
    if (!find_diagonal(values, ends))
        return 0;
    label_regions(traced, labels);
    if (!find_mouths(traced, labels, ends, mouths))
        return 0;
    const gr_loop *first = &traced->loops[mouths[0]];
    place_throat(values, patch);
    add_funnel(first, patch);
    add_funnel(&traced->loops[mouths[1]], patch);
    add_throat(values, traced, labels, end_in(traced, first->edges[0], !gr_is_air(traced->air, ends[0])), patch);
    return 1U << mouths[0] | 1U << mouths[1];
}
