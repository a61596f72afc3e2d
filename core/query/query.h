// The query stage: the cave at a point or along a line, in and near one chunk. It interpolates the samples as the shell
// does. Samples outside the chunk's volume are made on demand, a brick at a time, with no edits and with islands left
// in.
#pragma once

#include "base/list.h"
#include "field/field.h"
#include "query/blocks.h"

// Another chunk that a query has reached into.
typedef struct gr_query_neighbour {
    grotto_chunk_key key;
    gr_chunk_field *field;
    float **bricks; // each NULL until it is sampled
} gr_query_neighbour;

// The volume's bits of air again, with a word for each line along Y, by Z and X; or along Z, by Y and X.
typedef struct gr_turned_air {
    uint64_t known; // a bit for each layer of lines, which is filled in when a ray first needs it
    uint64_t lines[GR_SIDE * GR_SIDE];
} gr_turned_air;

typedef struct gr_query {
    const gr_field *field;
    const gr_job *job;
    grotto_chunk_key key;
    gr_volume volume;
    double cell, per_cell; // in metres, and one over that
    float smoothness;
    gr_box box; // of the chunk
    gr_blocks walled_blocks;
    gr_turned_air turned[2]; // for rays along Y and along Z
    GR_LIST(gr_query_neighbour) neighbours;
    grotto_status status; // the first failure sticks, and all that is unknown is then rock
} gr_query;

// Where a ray meets the wall.
typedef struct gr_hit {
    gr_vec3 position; // in whole millimetres
    gr_vec3 normal;   // into the air
    int64_t cell;     // the index of its cell along the ray's axis, from the world's origin
    int facing;       // 1 if the air is on the axis's positive side, or else -1
} gr_hit;

// `volume` holds the chunk's samples. The query lives in the job's scratch arena. Closing returns its status.
void gr_query_open(const gr_field *field, const gr_spec *spec, grotto_chunk_key key, gr_volume volume,
                   const gr_job *job, gr_query *query);
grotto_status gr_query_close(gr_query *query);

// The distance to the wall in cells, positive in air. Like a sample it is approximate, and clamped to GR_BAND.
float gr_query_distance(gr_query *query, gr_vec3 point);

// Casts a ray along an axis, from a point to the coordinate `end`. Returns how many hits it wrote, nearest first and at
// most `most`. They depend on the ray's line alone, so every chunk finds the same ones.
int gr_query_cast(gr_query *query, gr_vec3 from, int axis, double end, gr_hit *hits, int most);

enum {
    GR_MOST_HITS = GR_SIDE
};

// Casts a ray along an axis through the whole chunk, and keeps the hits that the chunk owns. Returns their number.
int gr_query_cast_across(gr_query *query, gr_vec3 through, int axis, gr_hit hits[GR_MOST_HITS]);

// Which hits a cast must find. It may leave out the rest, to save time.
typedef struct gr_wanted_hits {
    gr_blocks blocks;
    bool only_square;  // on a wall that faces along the ray, with a cell of air before it and one of rock behind
    bool only_head_on; // where the ray's axis is the nearest to the normal
    int facing;        // as a hit's, or 0 for both
} gr_wanted_hits;

// As gr_query_cast_across. `u` and `v` are the ray's coordinates on the two axes after its own, counting round.
int gr_query_cast_for(gr_query *query, gr_wanted_hits wanted, double u, double v, int axis, gr_hit hits[GR_MOST_HITS]);

// The blocks that reach between two coordinates along an axis.
gr_blocks gr_query_blocks_between(const gr_query *query, int axis, double low, double high);
// None if the point is outside the chunk.
gr_blocks gr_query_block_of(const gr_query *query, gr_vec3 point);

// Each point is owned by exactly one chunk of a level.
static inline bool gr_query_owns(const gr_query *query, gr_vec3 point) {
    const gr_vec3 start = query->box.min, end = query->box.max;
    return point.x >= start.x && point.y >= start.y && point.z >= start.z && point.x < end.x && point.y < end.y &&
           point.z < end.z;
}

// Whether the samples round a point are the chunk's own, which cost far less than any others.
bool gr_query_holds(const gr_query *query, gr_vec3 point);

static inline double gr_to_millimetres(double metres) {
    return floor(metres * 1000 + 0.5) / 1000;
}
