// A cave flattened for drawing: where there is air seen from above and from the side, and how high the floor is.
#pragma once

#include "encode/graph/graph.h"
#include "field/field.h"

enum {
    GR_RELIEF_SIDE = 1280, // the most cells along an axis, which is about a cell a pixel
};

// Samples on the world lattice of side `cell`, along two of the world's axes. Those on the border are never set.
typedef struct gr_raster {
    int axes[2];
    int64_t first[2]; // the lattice index of sample 0
    int size[2];
    double cell;
    float *values; // the first axis runs fastest; -INFINITY where nothing is known
} gr_raster;

typedef struct gr_relief {
    gr_box box;
    gr_raster plan, elevation; // the greatest sample along each line of sight: positive where there is air
    gr_raster floor;           // laid out as the plan: the highest floor, in metres above box.min.y
} gr_relief;

// Samples the field, so the outlines are those of the mesh. The chunks are all of one level, and hold all the wall that
// is in the box.
grotto_status gr_relief_trace(const gr_field *field, double cell, grotto_chunk_list chunks, gr_box box,
                              const gr_job *job, gr_relief *relief);
// Draws ellipses of the graph's planned sizes, for a cave so large that wall detail would not show.
grotto_status gr_relief_sketch(const gr_graph *graph, gr_box box, const gr_job *job, gr_relief *relief);

// The box round the air, which is empty if there is none.
gr_box gr_relief_extent(const gr_relief *relief, double *highest_floor);

static inline size_t gr_raster_count(const gr_raster *raster) {
    return (size_t)raster->size[0] * (size_t)raster->size[1];
}

static inline float *gr_raster_at(const gr_raster *raster, int column, int row) {
    return &raster->values[(size_t)row * (size_t)raster->size[0] + (size_t)column];
}

// Where a column (0) or a row (1) lies in the world.
static inline double gr_raster_place(const gr_raster *raster, int direction, double index) {
    return ((double)raster->first[direction] + index) * raster->cell;
}
