// The rock that props stand on: a chunk's samples, and on demand those around it, interpolated as the shell is.
#pragma once

#include "base/list.h"
#include "field/field.h"

typedef struct gr_query_neighbour {
    grotto_chunk_key key;
    gr_chunk_field *field;
    float **bricks; // each NULL until it is sampled
} gr_query_neighbour;

typedef struct gr_query {
    const gr_field *field;
    const gr_job *job;
    grotto_chunk_key key;
    gr_volume volume;
    double cell, per_cell;
    float smoothness;
    gr_box box;               // of the chunk
    uint64_t walled[GR_SIDE]; // as a row of the volume, for each Z: the columns in which or next to which there is air
    GR_LIST(gr_query_neighbour) neighbours;
    grotto_status status; // the first failure sticks, and all that is unknown is then rock
} gr_query;

// Where a ray meets the wall.
typedef struct gr_hit {
    gr_vec3 position; // in whole millimetres
    gr_vec3 normal;   // into the air
    int64_t cell;     // along the ray's axis, counted from the world's origin
    int facing;       // 1 if the air is on the axis's positive side, or else -1
} gr_hit;

// Closing returns the status.
void gr_query_open(const gr_field *field, const gr_spec *spec, grotto_chunk_key key, gr_volume volume,
                   const gr_job *job, gr_query *query);
grotto_status gr_query_close(gr_query *query);

// As a sample: in cells, and positive in air.
float gr_query_distance(gr_query *query, gr_vec3 point);

// The first `most` hits, in order, along an axis from a point to the coordinate `end`. They depend on the ray's line
// alone, so every chunk finds the same ones.
int gr_query_cast(gr_query *query, gr_vec3 from, int axis, double end, gr_hit *hits, int most);

enum {
    GR_MOST_HITS = GR_SIDE
};

// The hits on a line that are the chunk's own.
int gr_query_cast_across(gr_query *query, gr_vec3 through, int axis, gr_hit hits[GR_MOST_HITS]);

bool gr_query_owns(const gr_query *query, gr_vec3 point);
// False if the chunk has no air above or below this part of the map.
bool gr_query_has_air(const gr_query *query, gr_vec3 low, gr_vec3 high);

static inline double gr_to_millimetres(double metres) {
    return floor(metres * 1000 + 0.5) / 1000;
}
