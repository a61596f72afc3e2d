// The cave's samples over a whole box, a byte each, for finding where the agent can go.
#pragma once

#include "field/field.h"
#include "field/window.h"

enum {
    GR_GRID_STEPS = 31 // steps of distance in one cell
};

typedef struct gr_sample_grid {
    const gr_level *level;
    int32_t first[3], bricks[3]; // the first brick, and how many there are along each axis
    int32_t size[3];             // in samples
    gr_vec3 origin;              // of sample (0, 0, 0)
    // Y runs fastest, then X. Each is twice the distance in steps, plus 1 at the floor of a walking corridor.
    int8_t *samples;
    bool *stale; // for each brick, whether it must be sampled again
} gr_sample_grid;

// A grid that covers the box, in the arena, with every brick stale. False when memory runs out.
bool gr_sample_grid_create(const gr_level *level, gr_box box, gr_arena *arena, gr_sample_grid *grid);
void gr_sample_grid_invalidate(gr_sample_grid *grid, gr_box box);
// Samples the natural cave, islands and all, in the stale bricks.
grotto_status gr_sample_grid_refresh(gr_sample_grid *grid, const gr_plan *plan, const gr_job *job);
// In its place, for a grid of level 0: samples the cave as its chunks have it, with its shapes and without its islands.
grotto_status gr_sample_grid_finished(gr_sample_grid *grid, const gr_field *field, const gr_job *job);

// Whether the sample nearest to a point is air. All that is outside the grid is rock.
bool gr_sample_grid_is_air(const gr_sample_grid *grid, gr_vec3 point);
