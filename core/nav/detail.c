// Recast puts vertices only on outlines, so an edge across a round tunnel hangs over its floor, and one across a mound
// runs under it. Such edges are halved until they follow the floor. Whether a seam is halved depends on its ends and
// the floor alone, so the tiles on both sides agree.
#include "nav/tile.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_HALVED = 3, // cells
    SMALLEST_CUT = 2,    // square cells: at a step, halving would otherwise go on and make slivers
    MOST_CUTS = 16,      // in one seam: a block's side is at most 32 cells
};

typedef struct detailer {
    const gr_nav_grid *grid;
    gr_nav_window window;
    const gr_heightfield *field;
    gr_nav_tile *tile;
} detailer;

// The Y that Recast would give a vertex at the nearest corner of cells: that of the highest floor round it. Both are in
// lattice steps. Where there is no floor it is the point's own.
static int32_t floor_at(const detailer *work, const int16_t point[3]) {
    const gr_heightfield *field = work->field;
    const int32_t steps = work->grid->cell_steps, *low = work->window.low, y = point[1] / GR_NAV_UNIT_STEPS - low[1];
    const int32_t x = (point[0] - (low[0] - 1) * steps) / steps, z = (point[2] - (low[2] - 1) * steps) / steps;
    int32_t highest = INT32_MIN;
    for (int cell = 0; cell < 4; cell++) {
        const uint32_t *column = &field->first[(z - cell / 2) * field->width + x - cell % 2];
        int32_t nearest = INT32_MIN, miss = work->grid->rim_height;
        for (uint32_t at = column[0]; at < column[1]; at++)
            if (field->walkable[at] && abs(field->spans[at].y - y) < miss)
                nearest = field->spans[at].y, miss = abs(nearest - y);
        highest = nearest > highest ? nearest : highest;
    }
    return highest == INT32_MIN ? point[1] : (highest + low[1]) * GR_NAV_UNIT_STEPS;
}

// The edge's length on the map, squared, if it is to be halved at `middle`; otherwise 0.
static int64_t strays(const detailer *work, const gr_nav_triangle *triangle, int edge, int16_t middle[3]) {
    const int16_t *a = work->tile->positions[triangle->corners[edge]],
                  *b = work->tile->positions[triangle->corners[(edge + 1) % 3]];
    const int64_t x = b[0] - a[0], z = b[2] - a[2], shortest = (int64_t)SHORTEST_HALVED * work->grid->cell_steps;
    if (x * x + z * z < shortest * shortest || (x | z) & 1)
        return 0;
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (int16_t)((a[axis] + b[axis]) / 2);
    const int32_t floor = floor_at(work, middle);
    if (2 * abs(floor - middle[1]) <= work->grid->step * GR_NAV_UNIT_STEPS)
        return 0;
    middle[1] = (int16_t)floor;
    return x * x + z * z;
}

static int edge_from(const gr_nav_triangle *triangle, uint16_t vertex) {
    return triangle->corners[0] == vertex ? 0 : triangle->corners[1] == vertex ? 1 : 2;
}

// The triangle keeps the first half of its edge, and the one returned gets the second. Both still face what it faced.
static uint16_t cut(gr_nav_tile *tile, uint16_t number, int edge, uint16_t middle) {
    const uint16_t added = (uint16_t)tile->triangle_count++;
    const int next = (edge + 1) % 3, last = (edge + 2) % 3;
    gr_nav_triangle *first = &tile->triangles[number], *second = &tile->triangles[added];
    *second = *first;
    first->corners[next] = second->corners[edge] = middle;
    first->beside[next] = added;
    second->beside[last] = number;
    if (second->beside[next] < GR_NAV_SEAM) {
        gr_nav_triangle *outer = &tile->triangles[second->beside[next]];
        outer->beside[edge_from(outer, second->corners[last])] = added;
    }
    return added;
}

static void halve(gr_nav_tile *tile, uint16_t number, int edge, const int16_t middle[3]) {
    const uint16_t vertex = (uint16_t)tile->vertex_count++, other = tile->triangles[number].beside[edge],
                   end = tile->triangles[number].corners[(edge + 1) % 3];
    memcpy(tile->positions[vertex], middle, sizeof(int16_t[3]));
    const uint16_t added = cut(tile, number, edge, vertex);
    if (other >= GR_NAV_SEAM)
        return;
    const int facing = edge_from(&tile->triangles[other], end);
    tile->triangles[number].beside[edge] = cut(tile, other, facing, vertex);
    tile->triangles[other].beside[facing] = added;
}

static bool is_large(const detailer *work, uint16_t number) {
    const uint16_t *corners = work->tile->triangles[number].corners;
    const int16_t *a = work->tile->positions[corners[0]], *b = work->tile->positions[corners[1]],
                  *c = work->tile->positions[corners[2]];
    const int64_t cell = work->grid->cell_steps;
    return GR_DOUBLED_AREA(a, b, c) >= cell * cell * 2 * SMALLEST_CUT;
}

// The longest edge goes first, which makes the fewest slivers. A sliver beyond it is cut too, as the edge would
// otherwise stay off the floor.
static bool halve_one(const detailer *work, uint16_t number, bool seams_only) {
    const gr_nav_triangle *triangle = &work->tile->triangles[number];
    int16_t middles[3][3];
    int64_t longest = 0;
    int chosen = 0;
    for (int edge = 0; edge < 3; edge++) {
        const bool is_due = triangle->beside[edge] == GR_NAV_SEAM ? seams_only : !seams_only && is_large(work, number);
        const int64_t length = is_due ? strays(work, triangle, edge, middles[edge]) : 0;
        if (length > longest)
            longest = length, chosen = edge;
    }
    if (longest)
        halve(work->tile, number, chosen, middles[chosen]);
    return longest;
}

bool gr_nav_follow_floor(const gr_nav_grid *grid, gr_nav_window window, const gr_heightfield *field, gr_arena *arena,
                         gr_nav_tile *tile) {
    uint32_t room = 2 * tile->triangle_count;
    for (uint32_t at = 0; at < 3 * tile->triangle_count; at++)
        room += tile->triangles[at / 3].beside[at % 3] == GR_NAV_SEAM ? MOST_CUTS : 0;
    const uint32_t most = (uint32_t)gr_min(tile->triangle_count + room, GR_NAV_SEAM - 1);
    int16_t(*positions)[4] = gr_arena_zeroed(arena, tile->vertex_count + room, sizeof *positions);
    gr_nav_triangle *triangles = GR_ALLOC(arena, gr_nav_triangle, most);
    if (!positions || !triangles)
        return false;
    tile->positions = memcpy(positions, tile->positions, tile->vertex_count * sizeof *positions);
    tile->triangles = memcpy(triangles, tile->triangles, tile->triangle_count * sizeof *triangles);
    const detailer work = {grid, window, field, tile};
    for (int seams_only = 1; seams_only >= 0; seams_only--) // so that there is always room for those
        for (uint32_t at = 0; at < tile->triangle_count && tile->triangle_count + 2 <= most;)
            at += !halve_one(&work, (uint16_t)at, seams_only);
    return true;
}
