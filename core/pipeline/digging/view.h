// Any level 0 sample of the cave at one moment, made a tile at a time as it is asked for, with a mark for searches.
#pragma once

#include "pipeline/digging/tiling.h"

// Counted in cells from the world's origin.
typedef struct gr_sample_at {
    int32_t at[3];
} gr_sample_at;

typedef enum gr_mark {
    GR_UNMARKED,
    GR_AT_WALL,  // rock beside air. A new tile has only these two marks
    GR_FOLLOWED, // in the body of rock that is being followed
    GR_COVERED,  // the same, and inside a box that digs it away
    GR_HELD,     // in a body that is done with, and stays
    GR_LOOSE,    // in one that nothing holds
} gr_mark;

typedef struct gr_view_sample {
    float value; // as gr_volume's
    gr_mark mark;
} gr_view_sample;

typedef struct gr_view_tile {
    struct gr_view_tile *next; // in its bucket
    grotto_chunk_key key;
    gr_sample_at corner;
    gr_view_sample samples[]; // with X running fastest, and Z slowest
} gr_view_tile;

enum {
    GR_VIEW_BUCKETS = 256
};

// Set the first three members, and perhaps the fourth, to open one. Its tiles live in the job's scratch arena.
typedef struct gr_view {
    const gr_draft *draft;
    gr_tiling tiling;
    gr_moment moment;
    struct gr_view *twin; // the same tiles at another moment, made with these from one sampling of the natural cave
    grotto_status status; // the first failure sticks, and all that is unknown is then rock that is held
    gr_view_sample unknown;
    gr_view_tile *last, *buckets[GR_VIEW_BUCKETS];
} gr_view;

// NULL if it is not made yet and `make` is false, or on failure.
gr_view_tile *gr_view_find_tile(gr_view *view, grotto_chunk_key key, bool make);
// Only for gr_view_find.
gr_view_sample *gr_view_find_elsewhere(gr_view *view, gr_sample_at place, bool make);

// NULL only if its tile is not made yet and `make` is false.
static inline gr_view_sample *gr_view_find(gr_view *view, gr_sample_at place, bool make) {
    const gr_view_tile *tile = view->last;
    const uint32_t side = (uint32_t)view->tiling.side;
    uint32_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const uint32_t within = tile ? (uint32_t)(place.at[axis] - tile->corner.at[axis]) : side;
        if (within >= side)
            return gr_view_find_elsewhere(view, place, make);
        index = index * side + within;
    }
    return &view->last->samples[index];
}

static inline gr_view_sample *gr_view_at(gr_view *view, gr_sample_at place) {
    return gr_view_find(view, place, true);
}

// The value between the samples, at a point in metres.
double gr_view_value(gr_view *view, gr_vec3 point);

static inline gr_sample_at gr_place_in_tile(const gr_view *view, const gr_view_tile *tile, int32_t index) {
    const int32_t side = view->tiling.side, *corner = tile->corner.at;
    return (gr_sample_at){{corner[0] + index % side, corner[1] + index / side % side, corner[2] + index / side / side}};
}

// Faces are numbered -X, +X, -Y and so on.
static inline gr_sample_at gr_across_face(gr_sample_at place, int face) {
    place.at[face / 2] += face % 2 ? 1 : -1;
    return place;
}

static inline gr_vec3 gr_sample_position(gr_sample_at place, double cell) {
    return gr_scale((gr_vec3){place.at[0], place.at[1], place.at[2]}, cell);
}
