// The field near a wall, among many solids. A solid's distance counts as far out as GR_BAND, so in a chunk that has
// been dug thousands of times hundreds reach each place. But digging and filling only take greatest and least values,
// and both commute with clamping. So wherever the result is within a margin of zero, it is the same without the solids
// that are farther off than that margin.
#pragma once

#include "field/internal.h"

enum {
    GR_SHORTLIST_BLOCK = 8 // at least the lanes of the kernels that read one
};

// In cells. Few of the places that a search for a crossing tries, or that a vertex shows, are farther from the wall.
static const float gr_wall_margin = 0.5F;

// So many cells, and a little more for growth and rounding.
static inline double gr_margin_metres(const gr_level *level, float margin) {
    return (margin + 0.05) * level->cell + level->growth;
}

// Holds the places where a solid's distance is below the margin. A heap's is a height, which says less.
static inline gr_box gr_solid_within(const gr_level *level, const gr_window_solid *solid, float margin) {
    return solid->is_heap ? solid->box : gr_box_grow(solid->body, gr_margin_metres(level, margin));
}

// The solids that come within the margin of a box, in their order.
typedef struct gr_shortlist {
    const gr_chunk_field *chunk;
    uint32_t first; // of the chunk's solids that may be listed
    float margin;   // cells
    uint32_t count;
    uint32_t *numbers;
    // Round each solid and its margin, in steps from the chunk's origin. Empty boxes fill up the last block.
    float *low[3], *high[3];
} gr_shortlist;

// An empty one in the job's scratch arena. False when memory runs out.
bool gr_shortlist_open(const gr_chunk_field *chunk, uint32_t first, float margin, gr_shortlist *list);
// Lists anew, for places in this box.
void gr_shortlist_fill(gr_shortlist *list, gr_box box);

// Applies the solids to the batch's values, and clamps those to `most`, which is above 0 and at most the margin. It
// starts from the newest, and stops when earlier ones can change nothing.
typedef void gr_apply_shortlist_fn(const gr_shortlist *list, float most, gr_batch *batch);
// Applies the solids to the batch's values, and finds the number of the last to give each place a material, or -1: a
// paint that holds the place, or a fill that finds it in air and is nearer than any other rock. Both are right where
// the value ends below the margin, since only such a fill can have brought it there.
typedef void gr_find_claims_fn(const gr_shortlist *list, gr_batch *batch, int32_t *numbers);

GR_DECLARE_KERNEL(gr_apply_shortlist_fn, gr_apply_shortlist);
GR_DECLARE_KERNEL(gr_find_claims_fn, gr_find_claims);
