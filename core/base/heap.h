// A priority queue of ids, least cost first, for shortest-path searches. All zeros is an empty one.
#pragma once

#include "base/list.h"

typedef struct gr_heap_entry {
    double cost;
    uint32_t id;
} gr_heap_entry;

typedef GR_LIST(gr_heap_entry) gr_heap;

// False when memory runs out.
static inline bool gr_heap_push(gr_arena *arena, gr_heap *heap, double cost, uint32_t id) {
    const gr_heap_entry entry = {cost, id};
    if (!GR_PUSH(arena, heap, entry))
        return false;
    uint32_t at = heap->count - 1;
    for (; at > 0 && heap->items[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
    return true;
}

static inline uint32_t gr_heap_pop(gr_heap *heap) {
    const uint32_t least = heap->items[0].id;
    const gr_heap_entry last = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].cost < heap->items[child].cost;
        if (heap->items[child].cost >= last.cost)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return least;
}
