// Each box is entered in every 16 m cell that it covers on the map, and cells are chained in a hash table.
#include "plan/index.h"

#include <stdlib.h>

static const double cell_size = 16, most_cells = 256; // a box over more cells is kept in a list instead
static const uint32_t most_in_slabs = 4096;           // a search by slabs reads a bit of every box

static int32_t cell_of(double coordinate) {
    return (int32_t)floor(coordinate * (1 / cell_size));
}

static uint32_t tag_of(int32_t x, int32_t z) {
    return (uint32_t)x << 16 | ((uint32_t)z & UINT16_MAX);
}

static uint32_t *bucket_of(const gr_index *index, uint32_t tag) {
    const uint32_t hash = ((tag >> 16) * 0x9E3779B1U + (tag & UINT16_MAX)) * 0x85EBCA6BU;
    return &index->buckets[(hash ^ hash >> 16) & (index->bucket_count - 1)];
}

static void link_entry(gr_index *index, uint32_t at) {
    gr_index_entry *entry = &index->entries.items[at];
    uint32_t *bucket = bucket_of(index, entry->cell);
    entry->next = *bucket;
    *bucket = at + 1;
}

static bool make_room(gr_index *index, gr_arena *arena) {
    if (index->entries.count < 2 * index->bucket_count)
        return true;
    const uint32_t count = index->bucket_count ? 4 * index->bucket_count : 256;
    uint32_t *buckets = GR_ZEROED(arena, uint32_t, count);
    if (!buckets)
        return false;
    index->buckets = buckets;
    index->bucket_count = count;
    for (uint32_t at = 0; at < index->entries.count; at++)
        link_entry(index, at);
    return true;
}

static double cells_under(gr_box box) {
    return ((box.max.x - box.min.x) / cell_size + 1) * ((box.max.z - box.min.z) / cell_size + 1);
}

bool gr_index_add(gr_index *index, gr_arena *arena, gr_box box) {
    const uint32_t id = index->boxes.count;
    if (!GR_PUSH_LARGE(arena, &index->boxes, box))
        return false;
    if (cells_under(box) > most_cells)
        return GR_PUSH(arena, &index->large, id);
    for (int32_t z = cell_of(box.min.z); z <= cell_of(box.max.z); z++) {
        for (int32_t x = cell_of(box.min.x); x <= cell_of(box.max.x); x++) {
            if (!make_room(index, arena) ||
                !GR_PUSH_LARGE(arena, &index->entries, (gr_index_entry){tag_of(x, z), id, 0}))
                return false;
            link_entry(index, index->entries.count - 1);
        }
    }
    return true;
}

// As gr_boxes_overlap, without its branches, which are hard to predict here.
static bool overlaps(const gr_box *a, const gr_box *b) {
    return (int)(a->min.x <= b->max.x) & (int)(b->min.x <= a->max.x) & (int)(a->min.y <= b->max.y) &
           (int)(b->min.y <= a->max.y) & (int)(a->min.z <= b->max.z) & (int)(b->min.z <= a->max.z);
}

static bool find_by_scan(const gr_index *index, gr_box box, gr_arena *arena, gr_ids *found) {
    for (uint32_t id = 0; id < index->boxes.count; id++)
        if (gr_boxes_overlap(box, index->boxes.items[id]) && !GR_PUSH(arena, found, id))
            return false;
    return true;
}

bool gr_index_find(const gr_index *index, gr_box box, gr_arena *arena, gr_ids *found) {
    found->count = 0;
    if (!(cells_under(box) < index->boxes.count) || !index->buckets)
        return find_by_scan(index, box, arena, found);
    for (uint32_t at = 0; at < index->large.count; at++)
        if (gr_boxes_overlap(box, index->boxes.items[index->large.items[at]]) &&
            !GR_PUSH(arena, found, index->large.items[at]))
            return false;
    const int32_t first_x = cell_of(box.min.x), last_x = cell_of(box.max.x);
    const int32_t first_z = cell_of(box.min.z), last_z = cell_of(box.max.z);
    for (int32_t z = first_z; z <= last_z; z++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            for (uint32_t at = *bucket_of(index, tag_of(x, z)); at; at = index->entries.items[at - 1].next) {
                const gr_index_entry *entry = &index->entries.items[at - 1];
                const gr_box *other = &index->boxes.items[entry->id];
                // Two boxes may share many cells; only the first of them reports the pair.
                const int is_first = ((x == first_x) | (other->min.x >= x * cell_size)) &
                                     ((z == first_z) | (other->min.z >= z * cell_size));
                if (!GR_PUSH(arena, found, entry->id))
                    return false;
                found->count -= !((entry->cell == tag_of(x, z)) & is_first & overlaps(&box, other));
            }
        }
    }
    return true;
}

bool gr_index_seal(gr_index *index, gr_arena *arena) {
    const gr_box_array boxes = {index->boxes.items, sizeof(gr_box), index->boxes.count};
    if (!boxes.count || boxes.count > most_in_slabs)
        return true;
    gr_box extent = gr_box_empty();
    for (uint32_t id = 0; id < boxes.count; id++)
        extent = gr_box_union(extent, boxes.first[id]);
    return gr_index_by_slabs(boxes, gr_box_grow(extent, 1), arena, &index->slabs);
}

bool gr_index_find_in_order(const gr_index *index, gr_box box, gr_arena *arena, gr_ids *found) {
    if (!index->slabs.words) {
        const bool complete = gr_index_find(index, box, arena, found);
        gr_sort_ids(found);
        return complete;
    }
    const gr_near_boxes near = gr_boxes_near(&index->slabs, box);
    found->count = 0;
    for (uint32_t word = 0; word < near.words; word++) {
        for (uint64_t bits = gr_near_word(&near, word); bits; bits &= bits - 1) {
            const uint32_t id = 64 * word + (uint32_t)__builtin_ctzll(bits);
            if (!GR_PUSH(arena, found, id))
                return false;
            found->count -= !overlaps(&box, &index->boxes.items[id]);
        }
    }
    return true;
}

// A bucket's newest entries come first.
bool gr_index_is_unchanged(const gr_index *index, gr_box box, uint32_t earlier_count) {
    if (gr_box_is_empty(box) || earlier_count == index->boxes.count)
        return true;
    if (!(cells_under(box) < earlier_count) || !index->buckets || index->entries.items[0].id >= earlier_count)
        return false; // a scan has another order
    for (uint32_t at = index->large.count; at-- > 0 && index->large.items[at] >= earlier_count;)
        if (gr_boxes_overlap(box, index->boxes.items[index->large.items[at]]))
            return false;
    for (int32_t z = cell_of(box.min.z); z <= cell_of(box.max.z); z++) {
        for (int32_t x = cell_of(box.min.x); x <= cell_of(box.max.x); x++) {
            for (uint32_t at = *bucket_of(index, tag_of(x, z)); at && index->entries.items[at - 1].id >= earlier_count;
                 at = index->entries.items[at - 1].next)
                if (gr_boxes_overlap(box, index->boxes.items[index->entries.items[at - 1].id]))
                    return false;
        }
    }
    return true;
}

static int compare_ids(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void gr_sort_ids(gr_ids *ids) {
    if (ids->count > 1)
        qsort(ids->items, ids->count, sizeof *ids->items, compare_ids);
}
