// Reading the samples at a cell's corners and interpolating between them. Private to this stage.
#pragma once

#include "query/query.h"

// A point among the samples: its cell, counted from the chunk's corner, and its place in that cell.
typedef struct gr_cell_point {
    int32_t at[3];
    float share[3];
} gr_cell_point;

static const ptrdiff_t gr_sample_strides[3] = {1, GR_SIDE, (ptrdiff_t)GR_SIDE *GR_SIDE};

// Any sample of the level, counted from the chunk's corner. One outside the chunk's volume is made on demand.
float gr_query_sample(gr_query *query, const int32_t at[3]);
// Those at the corners of any cell, with X running fastest.
void gr_query_corners(gr_query *query, int32_t x, int32_t y, int32_t z, float corners[8]);
// Fills in these layers of `turned`, for axis 1 or 2.
void gr_query_turn_layers(gr_query *query, int axis, uint64_t layers);

static inline bool gr_volume_holds(int32_t index) {
    return (uint32_t)(index + GR_HALO) < GR_SIDE;
}

// A smoothness below 1 moves every crossing towards the middle of its edge. Blending each sample towards a half, with
// its sign, does the same.
static inline float gr_faceted(const gr_query *query, float value) {
    if (query->smoothness == 1)
        return value;
    return value * query->smoothness + (value > 0 ? 0.5F : -0.5F) * (1 - query->smoothness);
}

// One axis of a gr_cell_point.
static inline int32_t gr_locate_along(const gr_query *query, int axis, double coordinate, float *share) {
    const double cells = coordinate * query->per_cell;
    const int32_t truncated = (int32_t)cells, whole = truncated - (truncated > cells);
    *share = (float)(cells - whole);
    return whole - gr_key_axis(query->key, axis) * GR_CELLS;
}

static inline int32_t gr_cell_along(const gr_query *query, int axis, double coordinate) {
    return gr_locate_along(query, axis, coordinate, &(float){0});
}

static inline __attribute__((always_inline)) gr_cell_point gr_locate(const gr_query *query, gr_vec3 point) {
    gr_cell_point found;
    for (int axis = 0; axis < 3; axis++)
        found.at[axis] = gr_locate_along(query, axis, gr_axis(point, axis), &found.share[axis]);
    return found;
}

static inline bool gr_volume_holds_cell(int32_t index) {
    return gr_volume_holds(index) && gr_volume_holds(index + 1);
}

// The samples at a cell's corners, with X running fastest.
static inline __attribute__((always_inline)) void gr_read_corners(gr_query *query, const int32_t at[3],
                                                                  float corners[8]) {
    if (gr_volume_holds_cell(at[0]) && gr_volume_holds_cell(at[1]) && gr_volume_holds_cell(at[2])) {
        const float *first = query->volume.samples + gr_sample_index(at[0], at[1], at[2]);
        for (int corner = 0; corner < 8; corner++)
            corners[corner] =
                first[(corner & 1) + (corner >> 1 & 1) * gr_sample_strides[1] + (corner >> 2) * gr_sample_strides[2]];
    } else {
        float outer[8]; // apart, so that `corners` can stay in registers
        gr_query_corners(query, at[0], at[1], at[2], outer);
        for (int corner = 0; corner < 8; corner++)
            corners[corner] = outer[corner];
    }
    for (int corner = 0; query->smoothness != 1 && corner < 8; corner++)
        corners[corner] = gr_faceted(query, corners[corner]);
}

static inline float gr_mix_samples(float a, float b, float share) {
    return a * (1 - share) + b * share; // in this form, rounding never changes the sign of two that agree
}

// The bilinear value on one of a cell's two faces across an axis.
static inline float gr_on_face(const float corners[8], const float share[3], int axis, int side) {
    const int first = side << axis, u = (axis + 1) % 3, v = (axis + 2) % 3;
    return gr_mix_samples(gr_mix_samples(corners[first], corners[first | 1 << u], share[u]),
                          gr_mix_samples(corners[first | 1 << v], corners[first | 1 << u | 1 << v], share[u]),
                          share[v]);
}
