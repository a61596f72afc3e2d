// Patterns in the rock are laid out by phases, which turn a place into a pattern's own coordinates exactly.
#pragma once

#include "base/place.h"

enum {
    GR_PHASE_BITS = 20
};

// One coordinate of a pattern, in its cells, as a linear function of a place: x, y and z are the gains for each step.
// It is fixed point and wraps: the top 12 bits number the cell, and the rest are the fraction. So a pattern repeats
// after 4,096 cells, which is kilometres.
typedef struct gr_phase {
    uint32_t x, y, z, offset;
    // The phase of a sample of a level 0 brick less that of its first: the least, the most, and those of the lowest
    // layer.
    int32_t least, most;
    int32_t in_layer[GR_BRICK * GR_BRICK];
} gr_phase;

// A phase that gains one cell in `size` metres along a unit direction. The key gives its offset.
gr_phase gr_phase_along(gr_vec3 direction, double size, double step, uint64_t key);

// The axes of a noise whose cells have this size in metres. They are turned, and tipped by `tilt` degrees, so that no
// pattern lines up with the samples.
void gr_lay_axes(gr_phase phases[3], gr_vec3 size, double tilt, double step, uint64_t key);

// Unit vectors: level, at a bearing in degrees from +X to +Z; and straight up, but leaning that way by `tilt` degrees.
gr_vec3 gr_level_direction(double bearing);
gr_vec3 gr_tilted_up(double bearing, double tilt);

// Patterns finer than the samples would only be noise, so coarse voxels multiply their sizes by this.
static inline double gr_pattern_scale(double voxel) {
    return gr_max(1, voxel / 0.6);
}
