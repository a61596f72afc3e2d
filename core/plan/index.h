// A spatial index of boxes: a hash grid in X and Z. It needs no bounds, and boxes may be added between queries.
#pragma once

#include "base/list.h"
#include "base/slab_index.h"

typedef struct gr_index_entry {
    uint32_t cell; // the low 16 bits of its X and of its Z: no box that is entered spans so many cells
    uint32_t id;
    uint32_t next; // one more than the index of the bucket's next entry, or 0
} gr_index_entry;

// All zeros is an empty index.
typedef struct gr_index {
    GR_LIST(gr_box) boxes; // by id
    GR_LIST(gr_index_entry) entries;
    GR_LIST(uint32_t) large; // boxes over too many cells to enter, which every query tests
    uint32_t *buckets;
    uint32_t bucket_count; // a power of two
    gr_slab_index slabs;   // from gr_index_seal
} gr_index;

typedef GR_LIST(uint32_t) gr_ids;

// Ids count up from 0. Both functions return false when memory runs out.
bool gr_index_add(gr_index *index, gr_arena *arena, gr_box box);
// Replaces `found` with the ids of the boxes that overlap this one, each once and in no useful order.
bool gr_index_find(const gr_index *index, gr_box box, gr_arena *arena, gr_ids *found);
// The same in rising order.
bool gr_index_find_in_order(const gr_index *index, gr_box box, gr_arena *arena, gr_ids *found);
// Makes that search several times faster in an index of up to some thousands of boxes. None may be added afterwards.
bool gr_index_seal(gr_index *index, gr_arena *arena);
// Whether every search within the box still finds what it did, in the same order, when there were so many boxes.
bool gr_index_is_unchanged(const gr_index *index, gr_box box, uint32_t earlier_count);

void gr_sort_ids(gr_ids *ids);
