// An array that grows in an arena. All zeros is an empty list.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define GR_LIST(type)                                                                                                  \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

// Appends a value, which must not point into the list. False when memory runs out.
#define GR_PUSH(arena, list, ...)                                                                                      \
    (((list)->count < (list)->capacity ||                                                                              \
      gr_list_grow(arena, &(list)->items, &(list)->capacity, sizeof *(list)->items)) /* NOLINT(bugprone-sizeof-*) */   \
         ? ((list)->items[(list)->count] = (__VA_ARGS__), (list)->count++, true)                                       \
         : false)

// The same for a list that may take many megabytes. No pointer into it, or copy of it, may be used after this.
#define GR_PUSH_LARGE(arena, list, ...)                                                                                \
    (((list)->count < (list)->capacity ||                                                                              \
      gr_list_enlarge(arena, &(list)->items, &(list)->capacity, sizeof *(list)->items)) &&                             \
     GR_PUSH(arena, list, __VA_ARGS__))

static inline bool gr_list_grow(gr_arena *arena, void *items_field, uint32_t *capacity, size_t item_size) {
    const uint32_t doubled = *capacity ? 2 * *capacity : 16;
    void *items = NULL, *larger = doubled ? gr_arena_alloc(arena, doubled, item_size) : NULL;
    if (!larger)
        return false;
    memcpy(&items, items_field, sizeof items);
    if (items)
        memcpy(larger, items, *capacity * item_size);
    memcpy(items_field, &larger, sizeof larger);
    *capacity = doubled;
    return true;
}

static inline bool gr_list_enlarge(gr_arena *arena, void *items_field, uint32_t *capacity, size_t item_size) {
    const uint32_t doubled = *capacity ? 2 * *capacity : 16;
    void *items = NULL;
    memcpy(&items, items_field, sizeof items);
    items = doubled ? gr_arena_enlarge(arena, items, *capacity * item_size, doubled * item_size) : NULL;
    if (!items)
        return false;
    memcpy(items_field, &items, sizeof items);
    *capacity = doubled;
    return true;
}
