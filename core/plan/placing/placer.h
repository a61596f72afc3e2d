// What the steps of placing share. A POI is "placed" once it has a position.
#pragma once

#include "plan/layout/layout.h"

#define GR_WANTED_GAP 16.0 // metres between the walls of two chambers, at a scale of 1

typedef struct gr_placer {
    const gr_spec *spec;
    const gr_job *job;
    const gr_amendments *amendments;
    gr_clearances clearances;
    double unit; // multiplies the distances between chambers
    gr_poi_spec *pois;
    const gr_poi_spec *reserved; // NULL, or the places that are kept free for POIs that are not placed yet
    uint32_t count;
    gr_box box;          // depths are measured from its top
    gr_index placed;     // round the POIs that are placed or reserved
    gr_ids placed_pois;  // their numbers, in the same order
    uint32_t *link_ends; // POI n's links are links_of[link_ends[n]] up to links_of[link_ends[n + 1]]
    uint32_t *links_of;
    gr_ids found;
    bool failed;  // memory ran out
    bool crowded; // a POI has more neighbours than the limit
} gr_placer;

static inline bool gr_is_placed(const gr_poi_spec *poi) {
    return gr_is_given(poi->position.x);
}

// The POI that the entry `at` of `links_of` leads to from `poi`.
static inline uint32_t gr_far_end(const gr_placer *place, uint32_t poi, uint32_t at) {
    const gr_link_spec *link = &place->spec->links[place->links_of[at]];
    return link->from == poi ? link->to : link->from;
}

// ---- candidates.c

// Makes other POIs keep clear of `shape`, which is POI `index` or its reserved place.
void gr_note_placed(gr_placer *place, uint32_t index, const gr_poi_spec *shape);
// The rock between the POI's chamber and the nearest other, up to `enough`.
double gr_gap_round(gr_placer *place, uint32_t index, double enough);
// A penalty, in metres, for how far the POI's links to placed POIs are from their lengths.
double gr_link_strain(const gr_placer *place, uint32_t index);
// Gives the POI the position nearest to `wanted` that its depth and the bounds allow, pulling it `rounds` times towards
// the lengths of its links.
void gr_fit_position(gr_placer *place, uint32_t index, gr_vec3 wanted, int rounds);
// Gives the POI the best of some seeded positions: beside `parent`, or anywhere in the box if that is NULL.
void gr_choose_position(gr_placer *place, uint32_t index, const gr_poi_spec *parent);
// Moves the POI to a position near its own, with `enough` rock round it if there is one. Each `stride` starts farther.
void gr_nudge_position(gr_placer *place, uint32_t index, double enough, uint32_t stride);

// ---- order.c

// The POIs in an order in which each is linked to an earlier one, if any can be, and otherwise as they are listed. With
// `from_placed`, those that are placed come first. NULL when memory runs out.
uint32_t *gr_order_pois(const gr_placer *place, bool from_placed);
// For each POI, the first in that order of its "ring": the POIs that stay joined to it whichever one link is cut.
uint32_t *gr_find_rings(const gr_placer *place, const uint32_t *order);

// ---- stress.c

enum {
    GR_LARGEST_RING = 160 // POIs; drawing one costs the cube of its size
};

// Points on the map for these POIs, whose distances match those along their links. NULL when memory runs out.
gr_vec3 *gr_draw_ring(const gr_placer *place, const gr_ids *members);

// ---- sketch.c

// Places every POI, of which none may be placed yet.
grotto_status gr_sketch_pois(gr_placer *sketch);

// ---- stable.c

// Places the POIs that have no position, and sets the box. It also sets the level of a terrain that has none.
grotto_status gr_place_stably(gr_placer *place, gr_spec *spec);
