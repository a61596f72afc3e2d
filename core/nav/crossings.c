// Where the grid's columns pass through a chunk's shell. Recast clips each triangle to each cell, since it cannot tell
// what a soup of triangles encloses. Ours is closed and its vertices are integers, so one exact test at each column is
// enough. Columns run through all of the field's samples, so no wall is thin enough to be missed. The tip of a
// pendant may be, and is added to the nearest column.
#include "nav/solids.h"

#include "base/key_map.h"

#include <stdlib.h>

// Twice the area of a triangle on the map, which is positive if it faces up.
static inline int32_t area_of(const int16_t *a, const int16_t *b, int32_t x, int32_t z) {
    return (b[2] - a[2]) * (x - a[0]) - (b[0] - a[0]) * (z - a[2]);
}

// A column through an edge belongs to exactly one of the two triangles there: the one for which this is 0.
static inline int32_t least_area(const int16_t *a, const int16_t *b) {
    return b[2] != a[2] ? b[2] < a[2] : b[0] > a[0];
}

static inline int32_t least_of(int32_t a, int32_t b, int32_t c) {
    return a < b ? (a < c ? a : c) : (b < c ? b : c);
}

static gr_nav_surface surface_of(const gr_nav_grid *grid, const int16_t *a, const int16_t *b, const int16_t *c) {
    const gr_vec3 normal =
        gr_cross((gr_vec3){b[0] - a[0], b[1] - a[1], b[2] - a[2]}, (gr_vec3){c[0] - a[0], c[1] - a[1], c[2] - a[2]});
    const double least = grid->slope_cosine * grid->slope_cosine * gr_dot(normal, normal);
    return normal.y < 0 ? GR_NAV_CEILING : normal.y * normal.y >= least ? GR_NAV_GENTLE : GR_NAV_STEEP;
}

static bool cross_triangle(const gr_nav_grid *grid, const int16_t *a, const int16_t *b, const int16_t *c,
                           gr_arena *arena, gr_nav_crossings *crossings) {
    const int32_t shift = __builtin_ctz((uint32_t)grid->cell_steps), side = grid->cell_steps;
    // A column on the box's high side belongs to the next triangle.
    const int32_t first_x = (least_of(a[0], b[0], c[0]) + side - 1) & -side, end_x = -least_of(-a[0], -b[0], -c[0]);
    const int32_t first_z = (least_of(a[2], b[2], c[2]) + side - 1) & -side, end_z = -least_of(-a[2], -b[2], -c[2]);
    const int32_t signed_area = area_of(a, b, c[0], c[2]), area = abs(signed_area);
    if (first_x >= end_x || first_z >= end_z || !area)
        return true;
    const gr_nav_surface surface = surface_of(grid, a, b, c);
    const int16_t *left = signed_area > 0 ? b : c, *right = signed_area > 0 ? c : b;
    const int32_t least[3] = {least_area(left, right), least_area(right, a), least_area(a, left)};
    const int32_t lowest = least_of(a[1], b[1], c[1]);
    for (int32_t z = first_z; z < end_z; z += side) {
        for (int32_t x = first_x; x < end_x; x += side) {
            const int32_t u = area_of(left, right, x, z), v = area_of(right, a, x, z), w = area - u - v;
            if (((u - least[0]) | (v - least[1]) | (w - least[2])) < 0)
                continue;
            const int32_t y = lowest + (u * (a[1] - lowest) + v * (left[1] - lowest) + w * (right[1] - lowest)) / area;
            const gr_nav_crossing crossing = {(int16_t)(x >> shift), (int16_t)(y >> __builtin_ctz(GR_NAV_UNIT_STEPS)),
                                              (int16_t)(z >> shift), (uint16_t)surface};
            if (!GR_PUSH(arena, crossings, crossing))
                return false;
        }
    }
    return true;
}

// For each vertex, the first in the same place: creases and flat shading split them. NULL when memory runs out.
static uint32_t *weld(const gr_mesh *shell, gr_arena *arena) {
    uint32_t *firsts = GR_ALLOC(arena, uint32_t, shell->vertex_count);
    gr_key_map known = {0}; // one more than each first
    for (uint32_t at = 0; firsts && at < shell->vertex_count; at++) {
        const grotto_chunk_key place = {0, shell->positions[at][0], shell->positions[at][1], shell->positions[at][2]};
        const uint32_t earlier = gr_key_map_get(&known, place);
        firsts[at] = earlier ? earlier - 1 : at;
        if (!earlier && !gr_key_map_add(&known, arena, place, at + 1))
            return NULL;
    }
    return firsts;
}

// The vertices of ceilings that have no lower neighbour. On the chunk's faces that takes in some of a plain
// overhang, which so comes up to half a cell nearer.
static bool add_tips(const gr_nav_grid *grid, const gr_mesh *shell, gr_arena *arena, gr_nav_crossings *crossings) {
    bool *is_blunt = GR_ZEROED(arena, bool, shell->vertex_count);
    int32_t *areas = GR_ZEROED(arena, int32_t, shell->vertex_count); // of each one's triangles, as area_of has them
    const uint32_t *firsts = weld(shell, arena);
    if (!is_blunt || !areas || !firsts)
        return false;
    for (size_t at = 0; at < shell->triangle_count; at++) {
        const uint32_t *corners = shell->indices + 3 * at;
        const int16_t *a = shell->positions[corners[0]], *b = shell->positions[corners[1]],
                      *c = shell->positions[corners[2]];
        const int32_t lowest = least_of(a[1], b[1], c[1]), area = area_of(a, b, c[0], c[2]);
        for (int corner = 0; corner < 3; corner++) {
            is_blunt[firsts[corners[corner]]] |= shell->positions[corners[corner]][1] > lowest;
            areas[firsts[corners[corner]]] += area;
        }
    }
    for (size_t at = 0; at < shell->vertex_count; at++) {
        const int16_t *tip = shell->positions[at];
        if (is_blunt[at] || areas[at] >= 0)
            continue;
        const double x = gr_min(floor(0.5 + (double)tip[0] / grid->cell_steps), grid->chunk_cells - 1),
                     z = gr_min(floor(0.5 + (double)tip[2] / grid->cell_steps), grid->chunk_cells - 1);
        if (!GR_PUSH(arena, crossings,
                     (gr_nav_crossing){(int16_t)x, (int16_t)(tip[1] >> __builtin_ctz(GR_NAV_UNIT_STEPS)), (int16_t)z,
                                       GR_NAV_CEILING}))
            return false;
    }
    return true;
}

bool gr_nav_cross_shell(const gr_nav_grid *grid, const gr_mesh *shell, gr_arena *arena, gr_nav_crossings *crossings) {
    for (size_t at = 0; at < shell->triangle_count; at++) {
        const uint32_t *corners = shell->indices + 3 * at;
        if (!cross_triangle(grid, shell->positions[corners[0]], shell->positions[corners[1]],
                            shell->positions[corners[2]], arena, crossings))
            return false;
    }
    return add_tips(grid, shell, arena, crossings);
}

void gr_nav_bound_runs(const gr_nav_crossings *crossings, gr_nav_window *runs) {
    for (uint32_t first = 0; first < crossings->count; first += GR_NAV_RUN) {
        gr_nav_window bounds = {{INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
        for (uint32_t at = first; at < first + GR_NAV_RUN && at < crossings->count; at++) {
            const int32_t place[3] = {crossings->items[at].x, crossings->items[at].y, crossings->items[at].z};
            for (int axis = 0; axis < 3; axis++) {
                bounds.low[axis] = place[axis] < bounds.low[axis] ? place[axis] : bounds.low[axis];
                bounds.high[axis] = place[axis] > bounds.high[axis] ? place[axis] : bounds.high[axis];
            }
        }
        *runs++ = bounds;
    }
}

bool gr_nav_find_floors(const gr_nav_grid *grid, gr_volume volume, gr_nav_window *floors) {
    uint64_t along[3] = {0}; // a bit for each X, and for each Z, at which some rock has air above it
    for (int z = -GR_HALO; z < GR_CELLS + GR_HALO; z++) {
        uint64_t row = 0;
        for (int y = -GR_HALO; y < GR_CELLS + GR_HALO - 1; y++)
            row |= ~volume.air[gr_row_index(y, z)] & volume.air[gr_row_index(y + 1, z)];
        along[0] |= row;
        along[2] |= (uint64_t)(row != 0) << (z + GR_HALO);
    }
    if (!along[0])
        return false;
    *floors = gr_nav_whole_chunk(grid);
    const int32_t per_voxel = GR_SUBCELLS / grid->cell_steps;
    for (int axis = 0; axis < 3; axis += 2) { // a floor reaches at most a voxel past those samples
        const int32_t low = (__builtin_ctzll(along[axis]) - GR_HALO - 1) * per_voxel,
                      high = (63 - __builtin_clzll(along[axis]) - GR_HALO + 1) * per_voxel;
        floors->low[axis] = low > 0 ? low : 0;
        floors->high[axis] = high < floors->high[axis] ? high : floors->high[axis];
    }
    return floors->low[0] <= floors->high[0] && floors->low[2] <= floors->high[2];
}
