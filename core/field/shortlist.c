#include "field/shortlist.h"

bool gr_shortlist_open(const gr_chunk_field *chunk, uint32_t first, float margin, gr_shortlist *list) {
    const size_t room = chunk->solids.count + GR_SHORTLIST_BLOCK;
    float *bounds = GR_ALLOC(chunk->job->scratch, float, 6 * room);
    *list = (gr_shortlist){chunk, first, margin, .numbers = GR_ALLOC(chunk->job->scratch, uint32_t, room)};
    for (size_t axis = 0; bounds && axis < 3; axis++) {
        list->low[axis] = bounds + 2 * axis * room;
        list->high[axis] = list->low[axis] + room;
    }
    return bounds && list->numbers;
}

static inline void set_box(const gr_shortlist *list, uint32_t at, gr_box box) {
    list->low[0][at] = (float)box.min.x;
    list->low[1][at] = (float)box.min.y;
    list->low[2][at] = (float)box.min.z;
    list->high[0][at] = (float)box.max.x;
    list->high[1][at] = (float)box.max.y;
    list->high[2][at] = (float)box.max.z;
}

void gr_shortlist_fill(gr_shortlist *list, gr_box box) {
    const gr_chunk_field *chunk = list->chunk;
    const gr_level *level = chunk->level;
    const double halo = GR_HALO * level->cell, per_step = 1.0 / level->step;
    const gr_vec3 origin = gr_add(chunk->box.min, (gr_vec3){halo, halo, halo});
    const gr_near_boxes near =
        chunk->has_heaps ? gr_solids_reaching(&chunk->solid_index, level, box)
                         : gr_boxes_near(&chunk->solid_index, gr_box_grow(box, gr_margin_metres(level, list->margin)));
    // They lie far apart in memory, so all are asked for before any is read.
    uint32_t found = 0, count = 0;
    for (uint32_t at = list->first; (at = gr_next_box(&near, at)) < chunk->solids.count; at++) {
        __builtin_prefetch(&chunk->solids.items[at].body);
        __builtin_prefetch(&chunk->solids.items[at].is_heap);
        list->numbers[found++] = at;
    }
    for (uint32_t next = 0; next < found; next++) {
        const uint32_t at = list->numbers[next];
        const gr_box reach = gr_solid_within(level, &chunk->solids.items[at], list->margin);
        set_box(list, count,
                (gr_box){gr_scale(gr_sub(reach.min, origin), per_step), gr_scale(gr_sub(reach.max, origin), per_step)});
        list->numbers[count] = at;
        count += gr_boxes_overlap(reach, box);
    }
    for (list->count = count; count % GR_SHORTLIST_BLOCK; count++)
        set_box(list, count, gr_box_empty());
}
