// Finding, in their order, which of a chunk's many solids come near a small box. The index holds their bodies.
#pragma once

#include "base/slab_index.h"
#include "field/forms.h"

enum {
    GR_FEWEST_INDEXED_SOLIDS = 32
};

static inline gr_box_array gr_bodies_of(const gr_window_solid *solids, uint32_t count) {
    return (gr_box_array){count ? &solids->body : NULL, sizeof *solids, count};
}

// `corner` is that of the chunk's samples, and a slab is a cell thick. False when memory runs out.
static inline bool gr_index_solids(const gr_window_solid *solids, uint32_t count, gr_vec3 corner, double cell,
                                   gr_arena *arena, gr_slab_index *index) {
    const gr_box extent = {corner, gr_add(corner, gr_scale((gr_vec3){cell, cell, cell}, GR_SLABS))};
    *index = (gr_slab_index){0};
    return count < GR_FEWEST_INDEXED_SOLIDS || gr_index_by_slabs(gr_bodies_of(solids, count), extent, arena, index);
}

// At least the solids whose `box` meets the box.
static inline gr_near_boxes gr_solids_reaching(const gr_slab_index *index, const gr_level *level, gr_box box) {
    return gr_boxes_near(index, gr_box_grow(box, 1.06 * level->band));
}
