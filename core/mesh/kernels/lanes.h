// What the mesh kernels share.
#pragma once

#include "base/wide.h"
#include "mesh/dual.h"

typedef struct gr_wide_vec3 {
    gr_wf on[3];
} gr_wide_vec3;

// A vector of the expression's values, with `lane` standing for each lane's number.
#define GR_IN_LANE(number, expression)                                                                                 \
    __extension__({                                                                                                    \
        const uint32_t lane = (number);                                                                                \
        (expression);                                                                                                  \
    })
#define GR_FOUR_LANES(first, expression)                                                                               \
    GR_IN_LANE((first), expression), GR_IN_LANE((first) + 1, expression), GR_IN_LANE((first) + 2, expression),         \
        GR_IN_LANE((first) + 3, expression)
#if GR_LANES == 8
#define GR_BY_LANE(type, expression) ((type){GR_FOUR_LANES(0, expression), GR_FOUR_LANES(4, expression)})
#else
#define GR_BY_LANE(type, expression) ((type){GR_FOUR_LANES(0, expression)})
#endif

// The lanes past the last item repeat the first.
GR_INLINE uint32_t gr_lane_item(uint32_t lane, uint32_t count) {
    return lane < count ? lane : 0;
}

GR_INLINE gr_wi gr_load_keys(const uint32_t *keys, uint32_t count) {
    return count >= GR_LANES ? gr_wi_load((const int32_t *)keys)
                             : GR_BY_LANE(gr_wi, (int32_t)keys[gr_lane_item(lane, count)]);
}

// From a sample to the next along X, along Y, or in the other lanes along Z.
GR_INLINE gr_wi gr_wide_stride(gr_wi is_x, gr_wi is_y) {
    return (is_x & 1) | (is_y & GR_SIDE) | (~(is_x | is_y) & GR_SIDE * GR_SIDE);
}

GR_INLINE gr_wf gr_only_where(gr_wi mask, gr_wf value) {
    return (gr_wf)((gr_wi)value & mask);
}

GR_INLINE gr_wf gr_wide_dot(gr_wide_vec3 a, gr_wide_vec3 b) {
    return a.on[0] * b.on[0] + a.on[1] * b.on[1] + a.on[2] * b.on[2];
}

// These two round as gr_snap and gr_towards_middle do.
GR_INLINE gr_wi gr_wide_snap(gr_wf share) {
    return gr_truncate(gr_wclamp(share * (float)GR_SUBCELLS + 0.5F, 1, GR_SUBCELLS - 1));
}

GR_INLINE gr_wf gr_wide_towards_middle(gr_wf share, gr_wf smoothness) {
    return 0.5F + (share - 0.5F) * smoothness;
}

typedef struct gr_wide_vertices {
    gr_wi steps[3];
    gr_wide_vec3 normal; // of any length. Where it has none, the wall faces no one way and up will do
} gr_wide_vertices;

// Writes the lanes whose bit is set in `wanted`.
GR_INLINE void gr_store_vertices(gr_wide_vertices vertices, uint32_t wanted, int16_t (*positions)[4],
                                 float (*normals)[3]) {
    gr_wide_vec3 *normal = &vertices.normal;
    normal->on[1] = gr_select(gr_wide_dot(*normal, *normal) > 1e-30F, normal->on[1], gr_wf_all(1));
    const gr_wf scale = 1 / gr_wsqrt(gr_wide_dot(*normal, *normal));
    const gr_wf x = normal->on[0] * scale, y = normal->on[1] * scale, z = normal->on[2] * scale;
    const gr_wu low = ((gr_wu)vertices.steps[0] & 0xFFFF) | (gr_wu)vertices.steps[1] << 16;
    const gr_wu high = (gr_wu)vertices.steps[2] & 0xFFFF;
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < GR_LANES; lane++) {
        if (wanted >> lane & 1) {
            const uint32_t first = low[lane], second = high[lane]; // both instruction sets are little-endian
            memcpy(&positions[lane][0], &first, sizeof first);
            memcpy(&positions[lane][2], &second, sizeof second);
            normals[lane][0] = x[lane];
            normals[lane][1] = y[lane];
            normals[lane][2] = z[lane];
        }
    }
}

GR_INLINE uint32_t gr_first_lanes(uint32_t count) {
    return (1U << (count < GR_LANES ? count : GR_LANES)) - 1;
}

GR_INLINE int32_t gr_cell_word(gr_cell cell) {
    int32_t word = 0;
    memcpy(&word, &cell, sizeof word);
    return word;
}

// One coordinate of the cells in such words.
GR_INLINE gr_wi gr_cell_axis(gr_wi words, int axis) {
    return (gr_wi)((gr_wu)words << (24 - 8 * axis)) >> 24;
}

// Writes the vertices of the next `count` sheets, given their places within their cells.
GR_INLINE void gr_store_sheets(gr_wi cells, gr_wide_vec3 place, gr_wide_vec3 normal, uint32_t first,
                               const gr_mesh *mesh) {
    gr_wide_vertices vertices = {.normal = normal};
    for (int axis = 0; axis < 3; axis++)
        vertices.steps[axis] = gr_cell_axis(cells, axis) * GR_SUBCELLS + gr_wide_snap(place.on[axis]);
    gr_store_vertices(vertices, gr_first_lanes(mesh->vertex_count - first), mesh->positions + first,
                      mesh->normals + first);
}
