#include "base/slab_index.h"

// The number of a row: of the boxes that start by the end of this coordinate's slab, or else end after its start.
static inline size_t row_at(const gr_slab_index *index, int axis, bool of_ends, gr_vec3 point) {
    const double slab = gr_clamp((gr_axis(point, axis) - gr_axis(index->corner, axis)) * gr_axis(index->per_slab, axis),
                                 0, GR_SLABS - 1);
    return (size_t)(2 * axis + of_ends) * GR_SLABS + (size_t)(of_ends ? GR_SLABS - 1 - (int)slab : (int)slab);
}

static const gr_box *box_at(gr_box_array boxes, uint32_t at) {
    return (const gr_box *)((const char *)boxes.first + at * boxes.stride);
}

bool gr_index_by_slabs(gr_box_array boxes, gr_box extent, gr_arena *arena, gr_slab_index *index) {
    const size_t words = (boxes.count + 63) / 64, row_count = (size_t)6 * GR_SLABS;
    uint64_t *rows = GR_ZEROED(arena, uint64_t, row_count * words);
    *index = (gr_slab_index){0};
    if (!rows)
        return false;
    const gr_vec3 size = gr_sub(extent.max, extent.min);
    *index = (gr_slab_index){rows, words, extent.min, {GR_SLABS / size.x, GR_SLABS / size.y, GR_SLABS / size.z}};
    for (uint32_t at = 0; at < boxes.count; at++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[row_at(index, axis, false, box_at(boxes, at)->min) * words + at / 64] |= UINT64_C(1) << at % 64;
            rows[row_at(index, axis, true, box_at(boxes, at)->max) * words + at / 64] |= UINT64_C(1) << at % 64;
        }
    }
    for (size_t row = 0; row < row_count; row++)
        for (size_t word = row * words; row % GR_SLABS && word < (row + 1) * words; word++)
            rows[word] |= rows[word - words];
    return true;
}

bool gr_index_more_by_slabs(gr_box_array boxes, uint32_t first, const gr_slab_index *index) {
    if (boxes.count > 64 * index->words)
        return false;
    for (uint32_t at = first; at < boxes.count; at++) {
        for (int side = 0; side < 6; side++) {
            size_t row = row_at(index, side / 2, side % 2, side % 2 ? box_at(boxes, at)->max : box_at(boxes, at)->min);
            do
                index->rows[row * index->words + at / 64] |= UINT64_C(1) << at % 64;
            while (++row % GR_SLABS);
        }
    }
    return true;
}

gr_near_boxes gr_boxes_near(const gr_slab_index *index, gr_box box) {
    gr_near_boxes near = {.words = index->words};
    if (!near.words)
        return near;
#pragma GCC unroll 6
    for (int row = 0; row < 6; row++)
        near.rows[row] = index->rows + row_at(index, row / 2, row % 2, row % 2 ? box.min : box.max) * index->words;
    return near;
}
