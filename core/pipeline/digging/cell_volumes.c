#include "pipeline/digging/cell_volumes.h"

#include <string.h>

enum {
    MOST_CORNERS = 10 // of a triangle that six planes have cut, and one to spare
};

// In steps of the vertex lattice.
typedef struct polygon {
    int count;
    double corners[MOST_CORNERS][3];
} polygon;

typedef struct grid {
    double sign;
    int side;
    gr_cell_sums *sums;
} grid;

static void add_piece(const grid *cells, const polygon *piece, int index) {
    const int layer = index / (cells->side * cells->side);
    const double *a = piece->corners[0], top = (layer + 1.0) * GR_SUBCELLS;
    for (int at = 2; at < piece->count; at++) {
        const double *b = piece->corners[at - 1], *c = piece->corners[at];
        const double area = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) * cells->sign /
                            (2 * GR_SUBCELLS * GR_SUBCELLS);
        cells->sums[index].area += area;
        cells->sums[index].volume += area * (top - (a[1] + b[1] + c[1]) / 3) / GR_SUBCELLS;
    }
}

static void add_corner(polygon *to, const double corner[3]) {
    if (to->count < MOST_CORNERS)
        memcpy(to->corners[to->count++], corner, sizeof *to->corners);
}

static void split(const polygon *whole, int axis, double plane, polygon *below, polygon *above) {
    below->count = above->count = 0;
    for (int at = 0; at < whole->count; at++) {
        const double *from = whole->corners[at], *to = whole->corners[at + 1 < whole->count ? at + 1 : 0];
        if (from[axis] <= plane)
            add_corner(below, from);
        if (from[axis] >= plane)
            add_corner(above, from);
        if ((from[axis] - plane) * (to[axis] - plane) >= 0)
            continue;
        double crossing[3];
        for (int along = 0; along < 3; along++)
            crossing[along] = gr_lerp(from[along], to[along], (plane - from[axis]) / (to[axis] - from[axis]));
        crossing[axis] = plane;
        add_corner(below, crossing);
        add_corner(above, crossing);
    }
}

// Cuts along Y, Z and X in turn, from the `turn`-th on. `index` counts the cells of the axes that are done.
static void add_polygon(const grid *cells, const polygon *shape, int turn, int index) {
    if (turn == 3) {
        add_piece(cells, shape, index);
        return;
    }
    const int axis = (turn + 1) % 3;
    double low = INFINITY, high = -INFINITY;
    for (int at = 0; at < shape->count; at++) {
        low = gr_min(low, shape->corners[at][axis]);
        high = gr_max(high, shape->corners[at][axis]);
    }
    polygon below, above[2];
    for (int cell = (int)(low / GR_SUBCELLS + GR_HALO) - GR_HALO; cell < cells->side; cell++) {
        const double plane = (cell + 1.0) * GR_SUBCELLS;
        const bool is_last = high <= plane;
        if (!is_last)
            split(shape, axis, plane, &below, &above[cell & 1]);
        if (cell >= 0)
            add_polygon(cells, is_last ? shape : &below, turn + 1, index * cells->side + cell);
        if (is_last)
            break;
        shape = &above[cell & 1];
    }
}

void gr_sum_cell_volumes(const gr_mesh *mesh, double sign, int side, gr_cell_sums *sums) {
    const grid cells = {sign, side, sums};
    polygon triangle;
    triangle.count = 3;
    for (size_t first = 0; first < 3 * (size_t)mesh->triangle_count; first += 3) {
        for (size_t corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                triangle.corners[corner][axis] = mesh->positions[mesh->indices[first + corner]][axis];
        add_polygon(&cells, &triangle, 0, 0);
    }
}
