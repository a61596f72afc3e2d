// The cave's samples over a whole box, a byte each, for finding where the agent can go.
#pragma once

#include "field/field.h"
#include "field/window.h"

enum {
    GR_GRID_STEPS = 31, // steps of distance in one cell
    GR_GRID_ROCK = -2 * GR_BAND * GR_GRID_STEPS,
};

typedef struct gr_sample_grid {
    const gr_level *level;
    int32_t first[3], bricks[3]; // the first brick, and how many there are along each axis
    int32_t size[3];             // in samples
    gr_vec3 origin;              // of sample (0, 0, 0)
    // Y runs fastest, then X. Each is twice the distance in steps, plus 1 at the floor of a walking corridor.
    int8_t *samples;
    bool *stale; // for each brick, whether it must be sampled again
    // NULL unless it is sparse; see explore.h.
    bool *written;     // for each stack of bricks, by Z and X: whether its samples and marks may be read
    uint64_t *reached; // for each brick, a gr_grid_bit for the lowest air over each floor that the agent might get to
} gr_sample_grid;

static inline int8_t *gr_grid_column(const gr_sample_grid *grid, int32_t x, int32_t z) {
    return &grid->samples[((size_t)z * (size_t)grid->size[0] + (size_t)x) * (size_t)grid->size[1]];
}

static inline size_t gr_grid_brick(const gr_sample_grid *grid, int32_t x, int32_t y, int32_t z) {
    return ((size_t)z * (size_t)grid->bricks[0] + (size_t)x) * (size_t)grid->bricks[1] + (size_t)y;
}

// The stack of bricks that a column is in.
static inline size_t gr_grid_stack(const gr_sample_grid *grid, int32_t x, int32_t z) {
    return (size_t)z / GR_BRICK * (size_t)grid->bricks[0] + (size_t)x / GR_BRICK;
}

// A sample's bit among those of its brick.
static inline uint64_t gr_grid_bit(int32_t x, int32_t y, int32_t z) {
    return UINT64_C(1) << (((uint32_t)y % GR_BRICK * GR_BRICK + (uint32_t)z % GR_BRICK) * GR_BRICK +
                           (uint32_t)x % GR_BRICK);
}

// The word of `reached` that has a sample's bit.
static inline uint64_t *gr_grid_marks(const gr_sample_grid *grid, int32_t x, int32_t y, int32_t z) {
    return &grid->reached[gr_grid_stack(grid, x, z) * (size_t)grid->bricks[1] + (size_t)y / GR_BRICK];
}

// Whether the agent might get to the floor that this sample is the lowest air over. The grid must be sparse.
static inline bool gr_grid_is_reached(const gr_sample_grid *grid, int32_t x, int32_t y, int32_t z) {
    return *gr_grid_marks(grid, x, y, z) & gr_grid_bit(x, y, z);
}

// A sample in steps, drawn towards half a cell from the wall as facets draw it.
static inline float gr_faceted(int8_t sample, float smoothness) {
    const float steps = (float)(sample >> 1) - 0.5F;
    return steps * smoothness + copysignf(0.5F * GR_GRID_STEPS * (1 - smoothness), steps);
}

// Where the wall crosses between a sample and the one above it, in cells. Facets spare a corridor's floor.
static inline float gr_grid_crossing(const int8_t *column, int32_t y, float smoothness) {
    smoothness = column[y] & column[y + 1] & 1 ? 1 : smoothness;
    const float below = fabsf(gr_faceted(column[y], smoothness)), above = fabsf(gr_faceted(column[y + 1], smoothness));
    return (float)y + below / (below + above);
}

// Whether a point is less than `depth` under all that detail can make of the surface of `ground`, which may be NULL.
static inline bool gr_is_outdoors(const gr_land *ground, gr_vec3 point, double depth) {
    return ground && point.y > gr_land_at(ground, point) - ground->relief - depth;
}

// A grid that covers the box, in the arena, with every brick stale. False when memory runs out.
bool gr_sample_grid_create(const gr_level *level, gr_box box, gr_arena *arena, gr_sample_grid *grid);
void gr_sample_grid_invalidate(gr_sample_grid *grid, gr_box box);
// Samples one brick from the window that holds it. Windows start at multiples of GR_WINDOW bricks.
void gr_sample_grid_brick(gr_sample_grid *grid, const gr_window *window, gr_isa isa, const int32_t at[3]);
// Samples the natural cave, islands and all, in the stale bricks.
grotto_status gr_sample_grid_refresh(gr_sample_grid *grid, const gr_plan *plan, const gr_job *job);
// In its place, for a grid of level 0: samples the cave as its chunks have it, with its shapes and without its islands.
grotto_status gr_sample_grid_finished(gr_sample_grid *grid, const gr_field *field, const gr_job *job);

// Whether the sample nearest to a point is air. All that is outside the grid is rock.
bool gr_sample_grid_is_air(const gr_sample_grid *grid, gr_vec3 point);
