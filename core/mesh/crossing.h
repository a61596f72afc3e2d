// Crossings: the points where the wall cuts the edges between samples. An edge is given as the index of its lower
// sample and its axis, and a `share` is a fraction of the way along it, from 0 to 1.
#pragma once

#include "mesh/edges.h"
#include "mesh/mesh.h"

// Where the line between the two samples' values is zero.
static inline float gr_linear_share(const gr_volume *volume, size_t sample, int axis) {
    const float *low = &volume->samples[sample];
    return low[0] / (low[0] - low[gr_stride(axis)]);
}

static inline bool gr_is_floor(const gr_volume *volume, size_t sample) {
    return volume->floor[sample / GR_SIDE] >> sample % GR_SIDE & 1;
}

// The spec's smoothness, except that an edge between two floor samples keeps its exact crossing.
static inline float gr_edge_smoothness(const gr_mesh_input *input, size_t sample, int axis) {
    const gr_volume *volume = &input->volume;
    const bool exact = input->smoothness >= 1 || (volume->floor && gr_is_floor(volume, sample) &&
                                                  gr_is_floor(volume, sample + (size_t)gr_stride(axis)));
    return exact ? 1 : input->smoothness;
}

// A smoothness of 1 leaves the crossing where it is, and 0 moves it to the edge's middle, which looks blocky.
static inline float gr_towards_middle(float share, float smoothness) {
    return 0.5F + (share - 0.5F) * smoothness;
}

// The nearest lattice step that is strictly between the ends of a cell.
static inline int gr_snap(float share) {
    const float step = share * GR_SUBCELLS + 0.5F;
    const float above = step > 1 ? step : 1;
    return (int)(above < GR_SUBCELLS - 1 ? above : GR_SUBCELLS - 1);
}

static inline float gr_float_dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// False, leaving `unit` as it was, for a vector too short to have a direction.
static inline bool gr_unit_vector(const float vector[3], float unit[3]) {
    const float squared = gr_float_dot(vector, vector);
    if (!(squared > 1e-30F))
        return false;
    const float scale = 1 / sqrtf(squared);
    for (int axis = 0; axis < 3; axis++)
        unit[axis] = vector[axis] * scale;
    return true;
}

static inline int gr_crossing_step(const gr_mesh_input *input, size_t sample, int axis, float share) {
    return gr_snap(gr_towards_middle(share, gr_edge_smoothness(input, sample, axis)));
}
