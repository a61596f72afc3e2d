// Where the agent can be underground: the spans of air in each column of a sample grid, narrowed to those that its body
// fits in. This is the open heightfield of Recast, but it keeps steep ground too, because the agent can slide down it.
#pragma once

#include "field/floors/grid.h"

#define GR_NO_SPAN UINT32_MAX
#define GR_EXTRACTOR_DOUBT 0.2F // cells that an extractor may move a wall from where the samples cross zero

// How sure it is that the agent's body fits, given that there are only samples to go by.
typedef enum gr_fit {
    GR_ROOMY,  // it does
    GR_SNUG,   // it may well
    GR_NARROW, // it might, if the walls are meshed a little farther apart
    GR_TIGHT,  // it might, between the samples
} gr_fit;

typedef struct gr_floor_span {
    float floor, ceiling; // metres above the grid's origin
    uint32_t column;
    bool walkable; // with margins of slope and width, so that a navigation mesh or a character controller will agree
    bool footing;  // the agent can take a step up from it
    bool reached;  // the agent might get to it
    bool promised; // the floor of a walking corridor
    uint8_t fit;   // a gr_fit
    float lift;    // how far over the floor the walls may hold the body up; see straits.h
} gr_floor_span;

typedef struct gr_floors {
    const gr_sample_grid *grid;
    GR_LIST(gr_floor_span) spans; // by column, and upwards in each
    uint32_t *starts;             // of each column's spans, and then their count. The grid's outermost have none
    uint32_t columns;
    int32_t sides[4];     // from a column's number to those of its neighbours
    double pitch;         // between columns
    float height, radius; // of the agent
    float least_height;   // of air that it may pass between the samples
    float least_shared;   // of the air of two neighbours, where it passes down a steep chute
    float smoothness;
    float rise;   // the most between two neighbours that are walkable
    float stride; // the most that it walks up from one of those to another
    float step;   // and from a footing to anything
    float hop;    // the most that it is sure to get up, however the ground between is sloped
} gr_floors;

// Leaves out the surface of `ground`, which may be NULL. False when memory runs out.
// In a sparse grid, which is of spaces that were shaped for the agent, it is trusted with nearly its whole slope and
// step. In any other, every span counts as reached and none as a footing.
bool gr_find_floors(const gr_sample_grid *grid, const gr_spec *spec, const gr_land *ground, gr_arena *arena,
                    gr_floors *floors);

// How many columns to each side of its own a body of this radius may touch.
static inline int32_t gr_columns_round(double radius, double pitch) {
    return (int32_t)(radius / pitch + 0.6) + 1;
}

// The span under a point whose floor is nearest to it and at most `within` away; or GR_NO_SPAN.
uint32_t gr_span_near(const gr_floors *floors, gr_vec3 point, double within);
// The spans of the column nearest to a point are from `*first` up to but not including the result.
uint32_t gr_spans_at(const gr_floors *floors, gr_vec3 point, uint32_t *first);

static inline gr_vec3 gr_span_point(const gr_floors *floors, uint32_t span) {
    const gr_floor_span *own = &floors->spans.items[span];
    const uint32_t row = (uint32_t)floors->grid->size[0], x = own->column % row, z = own->column / row;
    return gr_add(floors->grid->origin, (gr_vec3){x * floors->pitch, own->floor, z * floors->pitch});
}

static inline float gr_shared_height(const gr_floor_span *a, const gr_floor_span *b) {
    return (a->ceiling < b->ceiling ? a->ceiling : b->ceiling) - (a->floor > b->floor ? a->floor : b->floor);
}

// Whether the agent's body may pass between spans of neighbouring columns, if it could fly.
static inline bool gr_spans_meet(const gr_floors *floors, const gr_floor_span *a, const gr_floor_span *b) {
    return gr_shared_height(a, b) > floors->least_shared;
}

// The same, for spans that are known to meet, with no more doubt than `worst`.
static inline bool gr_spans_meet_with(const gr_floors *floors, const gr_floor_span *a, const gr_floor_span *b,
                                      gr_fit worst) {
    const float least = worst == GR_NARROW ? floors->least_height : floors->height;
    return worst == GR_TIGHT || (a->fit <= worst && b->fit <= worst && gr_shared_height(a, b) >= least);
}

// Whether it can walk both ways between two spans that meet.
static inline bool gr_spans_walk(const gr_floors *floors, const gr_floor_span *a, const gr_floor_span *b) {
    return a->walkable && b->walkable && fabsf(a->floor - b->floor) <= floors->stride;
}

// The same one way, with steps. Two in a row may be one wall that the samples have rounded off.
static inline bool gr_span_climbs(const gr_floors *floors, const gr_floor_span *from, const gr_floor_span *to) {
    return gr_spans_walk(floors, from, to) ||
           (from->footing && (from->walkable || to->walkable) && to->floor - from->floor <= floors->step);
}

// Runs a statement for the number of each span that meets the one that `own` points to.
#define GR_FOR_SPANS_MET(other, floors, own)                                                                           \
    for (int side = 0; side < 4; side++)                                                                               \
        for (uint32_t beside = (own)->column + (uint32_t)(floors)->sides[side], (other) = (floors)->starts[beside];    \
             (other) < (floors)->starts[beside + 1]; (other)++)                                                        \
            if (gr_spans_meet(floors, own, &(floors)->spans.items[other]))
