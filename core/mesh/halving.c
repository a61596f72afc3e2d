#include "mesh/doorframes.h"

#include "base/list.h"

#include <stdlib.h>

typedef struct point {
    int16_t at[4];
} point;

// The cell that a coordinate is in; or, for the top of a range, the cell below a face that it only touches.
static int cell_of(int steps, bool is_top) {
    return (steps - is_top) >> __builtin_ctz(GR_SUBCELLS);
}

// The corner that starts an edge which lies in three cells along some axis, or 3 if there is none.
static uint32_t long_edge(const point *points, const uint32_t corners[3]) {
    for (uint32_t edge = 0; edge < 3; edge++) {
        const int16_t *a = points[corners[edge]].at, *b = points[corners[(edge + 1) % 3]].at;
        for (int axis = 0; axis < 3; axis++) {
            const int low = a[axis] < b[axis] ? a[axis] : b[axis];
            if (cell_of(low + abs(a[axis] - b[axis]), true) - cell_of(low, false) > 1)
                return edge;
        }
    }
    return 3;
}

bool gr_halve_long_triangles(gr_arena *scratch, gr_mesh *mesh) {
    GR_LIST(point) points = {(point *)mesh->positions, mesh->vertex_count, mesh->vertex_count};
    GR_LIST(uint32_t) indices = {mesh->indices, 3 * mesh->triangle_count, 3 * mesh->triangle_count};
    for (uint32_t at = 0; at < indices.count;) {
        const uint32_t edge = long_edge(points.items, indices.items + at);
        if (edge == 3) {
            at += 3;
            continue;
        }
        const uint32_t a = indices.items[at + edge], b = indices.items[at + (edge + 1) % 3],
                       c = indices.items[at + (edge + 2) % 3], added = points.count;
        point middle = {{0}};
        for (int axis = 0; axis < 3; axis++)
            middle.at[axis] = (int16_t)((points.items[a].at[axis] + points.items[b].at[axis]) >> 1);
        if (!GR_PUSH(scratch, &points, middle) || !GR_PUSH(scratch, &indices, added) ||
            !GR_PUSH(scratch, &indices, b) || !GR_PUSH(scratch, &indices, c))
            return false;
        indices.items[at + (edge + 1) % 3] = added;
    }
    *mesh = (gr_mesh){points.count, indices.count / 3, (int16_t(*)[4])points.items, .indices = indices.items};
    return true;
}
