// Spreads spots over triangles, no two nearer than a spacing.
#pragma once

#include "base/job.h"
#include "base/list.h"
#include "base/vec.h"

#include <grotto/query.h>

typedef struct gr_facet {
    gr_vec3 corners[3];
    double area_so_far; // of this and all before it in the list
} gr_facet;

typedef GR_LIST(gr_facet) gr_facets;

// False when memory runs out.
bool gr_add_facet(gr_arena *arena, gr_facets *facets, const gr_vec3 corners[3]);

typedef struct gr_spread_def {
    gr_facets facets;
    gr_box box; // holds every spot that `settle` accepts
    size_t count;
    double spacing;
    uint64_t key;
    // Given a point of a facet and its normal, it may move the spot a little, or refuse it.
    grotto_status (*settle)(void *context, grotto_spot *spot, bool *accepted);
    void *context;
} gr_spread_def;

grotto_status gr_spread_spots(const gr_spread_def *def, const gr_job *job, grotto_spot *spots, size_t *found);
