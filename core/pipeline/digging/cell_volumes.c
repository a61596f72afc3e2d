#include "pipeline/digging/cell_volumes.h"

#include "base/hash.h"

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

typedef struct triangle {
    int16_t corners[3][4];
} triangle;

static triangle triangle_of(const gr_mesh *mesh, size_t index) {
    triangle one;
    for (size_t corner = 0; corner < 3; corner++)
        memcpy(one.corners[corner], mesh->positions[mesh->indices[3 * index + corner]], sizeof *one.corners);
    return one;
}

static void add_triangle(const grid *cells, const triangle *one) {
    polygon whole;
    whole.count = 3;
    for (size_t corner = 0; corner < 3; corner++)
        for (size_t axis = 0; axis < 3; axis++)
            whole.corners[corner][axis] = one->corners[corner][axis];
    add_polygon(cells, &whole, 0, 0);
}

static size_t slot_of(const triangle *one, size_t slots) {
    uint64_t words[3];
    memcpy(words, one, sizeof words);
    return gr_hash(words[0] + 3 * words[1], words[2]) & (slots - 1);
}

// Most triangles are in both meshes and would cancel, so they are paired off first. A pair that loses its slot in the
// table to another is merely added and taken away.
bool gr_sum_cell_volumes(const gr_mesh *before, const gr_mesh *after, int side, gr_arena *scratch, gr_cell_sums *sums) {
    const size_t slots = (size_t)4 << (32 - __builtin_clz(before->triangle_count | 1));
    uint32_t *table = GR_ZEROED(scratch, uint32_t, slots); // one more than an index
    bool *paired = GR_ZEROED(scratch, bool, before->triangle_count);
    if (!table || !paired)
        return false;
    for (uint32_t at = 0; at < before->triangle_count; at++) {
        const triangle old = triangle_of(before, at);
        table[slot_of(&old, slots)] = at + 1;
    }
    for (uint32_t at = 0; at < after->triangle_count; at++) {
        const triangle one = triangle_of(after, at);
        const uint32_t match = table[slot_of(&one, slots)];
        const triangle old = match ? triangle_of(before, match - 1) : one;
        if (match && !memcmp(&old, &one, sizeof one))
            paired[match - 1] = true;
        else
            add_triangle(&(grid){1, side, sums}, &one);
    }
    for (uint32_t at = 0; at < before->triangle_count; at++) {
        const triangle old = triangle_of(before, at);
        if (!paired[at])
            add_triangle(&(grid){-1, side, sums}, &old);
    }
    return true;
}
