// The ground over a cave, as a height field. Everything above it is sky. A second surface, the ceiling, lies a roof's
// thickness lower except at the openings, and the cave's own air stays under that.
#pragma once

#include "base/job.h"
#include "plan/passages/obstacles.h"

typedef struct gr_land_node {
    float height, ceiling; // relative to the land's `origin.y`
    float flatness;        // the cosine of the slope
    float worn;            // 1 on a path, falling to 0 beside it
} gr_land_node;

typedef struct gr_land {
    gr_vec3 origin; // the X and Z of node (0, 0), and the Y that heights count from; in whole voxels
    double cell_size;
    uint32_t size[2];    // along X, which runs fastest, and Z
    gr_land_node *nodes; // not written to once the plan is made
    double roof;
    double shoulder;        // the horizontal thickness of rock that is kept behind a cliff
    double relief;          // the most that wall detail moves the steepest ground
    double lowest, highest; // of the ground
    double lowest_ceiling;
} gr_land;

grotto_status gr_land_create(const gr_spec *spec, const gr_clearances *clearances, gr_arena *arena, const gr_job *job,
                             gr_land **ground);
// Brings the flatness and the extremes up to date with the heights.
void gr_land_settle(gr_land *ground);

// The nodes within `radius` along X and Z of a place, and the next beyond: from `low` to `high` inclusive.
typedef struct gr_node_range {
    uint32_t low[2], high[2];
} gr_node_range;

gr_node_range gr_nodes_near(const gr_land *ground, gr_vec3 place, double radius);

static inline gr_land_node *gr_land_node_at(const gr_land *ground, uint32_t x, uint32_t z) {
    return &ground->nodes[(size_t)z * ground->size[0] + x];
}

static inline gr_vec3 gr_node_place(const gr_land *ground, uint32_t x, uint32_t z) {
    return gr_add(ground->origin, (gr_vec3){x * ground->cell_size, 0, z * ground->cell_size});
}

gr_land_node gr_land_between(const gr_land *ground, gr_vec3 place);

static inline double gr_land_at(const gr_land *ground, gr_vec3 place) {
    return ground->origin.y + gr_land_between(ground, place).height;
}

// The Y of the lowest ceiling within `radius`. Infinite if `ground` is NULL.
double gr_ceiling_over(const gr_land *ground, gr_vec3 place, double radius);

// The highest that the slice may lie, for the air that it promises to be under the ceiling.
static inline double gr_highest_covered(const gr_land *ground, const gr_slice *slice) {
    return ground ? gr_ceiling_over(ground, slice->at, slice->core.radius) - slice->core.above : INFINITY;
}
