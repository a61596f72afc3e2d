// Where the wall crosses an edge between two samples, and which way it faces there. Each answer depends on the samples
// round that edge alone, so chunks that share the edge agree to the bit.
#pragma once

#include "mesh/edges.h"
#include "mesh/mesh.h"

// Edges are named by the index of their lower sample and their axis.
static inline float gr_linear_share(const gr_volume *volume, size_t sample, int axis) {
    const float *low = &volume->samples[sample];
    return low[0] / (low[0] - low[gr_stride(axis)]);
}

static inline bool gr_is_floor(const gr_volume *volume, size_t sample) {
    return volume->floor[sample / GR_SIDE] >> sample % GR_SIDE & 1;
}

static inline float gr_edge_smoothness(const gr_mesh_input *input, size_t sample, int axis) {
    const gr_volume *volume = &input->volume;
    const bool exact = input->smoothness >= 1 || (volume->floor && gr_is_floor(volume, sample) &&
                                                  gr_is_floor(volume, sample + (size_t)gr_stride(axis)));
    return exact ? 1 : input->smoothness;
}

static inline float gr_towards_middle(float share, float smoothness) {
    return 0.5F + (share - 0.5F) * smoothness;
}

// The nearest lattice step that is strictly between the ends of a cell.
static inline int gr_snap(float share) {
    const float step = share * GR_SUBCELLS + 0.5F;
    const float above = step > 1 ? step : 1;
    return (int)(above < GR_SUBCELLS - 1 ? above : GR_SUBCELLS - 1);
}

// False, leaving `unit` as it was, for a vector too short to have a direction.
static inline bool gr_unit_vector(const float vector[3], float unit[3]) {
    const float squared = vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    if (!(squared > 1e-30F))
        return false;
    const float scale = 1 / sqrtf(squared);
    for (int axis = 0; axis < 3; axis++)
        unit[axis] = vector[axis] * scale;
    return true;
}

// Central differences, interpolated along the edge. They reach across a thin fin and can point into the rock, so along
// the edge they count for no less than half of the edge's own slope. That also keeps the normal from being zero.
static inline void gr_gradient_normal(const gr_volume *volume, size_t sample, int axis, float share, float normal[3]) {
    const float *low = &volume->samples[sample], *high = low + gr_stride(axis);
    const int axes[3] = {axis, gr_next_axis(axis), gr_previous_axis(axis)};
    float slopes[3];
    for (int i = 0; i < 3; i++) {
        const ptrdiff_t stride = gr_stride(axes[i]);
        const float at_low = low[stride] - low[-stride], at_high = high[stride] - high[-stride];
        slopes[i] = at_low + (at_high - at_low) * share;
    }
    const float rise = *high - *low, airwards = copysignf(1, rise), least = fabsf(rise) + 1e-12F;
    slopes[0] = airwards * (slopes[0] * airwards > least ? slopes[0] * airwards : least);
    const float scale = 1 / sqrtf(slopes[0] * slopes[0] + slopes[1] * slopes[1] + slopes[2] * slopes[2]);
    for (int i = 0; i < 3; i++)
        normal[axes[i]] = slopes[i] * scale;
}

static inline int gr_crossing_step(const gr_mesh_input *input, size_t sample, int axis, float share) {
    return gr_snap(gr_towards_middle(share, gr_edge_smoothness(input, sample, axis)));
}

static inline void gr_place_at_sample(size_t sample, int16_t position[4]) {
    int at[3];
    gr_sample_place(sample, at);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = (int16_t)(at[axis] * GR_SUBCELLS);
    position[3] = 0;
}

// The vertex that Marching Cubes puts on the edge with this key.
static inline void gr_place_crossing(const gr_mesh_input *input, uint32_t key, int16_t position[4], float normal[3]) {
    const size_t sample = key / 4;
    const int axis = (int)(key % 4);
    const float share = gr_linear_share(&input->volume, sample, axis);
    gr_place_at_sample(sample, position);
    position[axis] = (int16_t)(position[axis] + gr_crossing_step(input, sample, axis, share));
    gr_gradient_normal(&input->volume, sample, axis, share, normal);
}

static inline uint32_t gr_add_crossing(const gr_mesh_input *input, uint32_t key, gr_mesh *mesh) {
    gr_place_crossing(input, key, mesh->positions[mesh->vertex_count], mesh->normals[mesh->vertex_count]);
    return mesh->vertex_count++;
}
