// Stands between the library and its allocators, through the linker's --wrap, and fails one chosen allocation.
// Arenas are wrapped too: they call malloc so seldom that most of their callers' checks would otherwise never run.
#pragma once

#include "base/arena.h"

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_SITES = 1024
};

// Allocations are numbered from 1.
typedef struct saboteur {
    size_t count;
    size_t doomed; // or 0
    struct {
        const void *address;
        size_t first, last;
    } sites[MOST_SITES]; // the places that allocate
    size_t site_count;
} saboteur;

static saboteur sabotage;

static inline bool is_doomed(const void *address) {
    sabotage.count++;
    if (sabotage.count == sabotage.doomed)
        errno = ENOMEM;
    if (sabotage.doomed)
        return sabotage.count == sabotage.doomed;
    size_t site = 0;
    while (site < sabotage.site_count && sabotage.sites[site].address != address)
        site++;
    if (site == sabotage.site_count) {
        if (++sabotage.site_count > MOST_SITES)
            __builtin_trap();
        sabotage.sites[site].address = address;
        sabotage.sites[site].first = sabotage.count;
    }
    sabotage.sites[site].last = sabotage.count;
    return false;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker chooses the names
#define SABOTAGE(allocator, parameters, arguments)                                                                     \
    void *__real_##allocator parameters;                                                                               \
    void *__wrap_##allocator parameters {                                                                              \
        return is_doomed(__builtin_return_address(0)) ? NULL : __real_##allocator arguments;                           \
    }

SABOTAGE(malloc, (size_t size), (size))
SABOTAGE(calloc, (size_t count, size_t size), (count, size))
SABOTAGE(realloc, (void *memory, size_t size), (memory, size))
SABOTAGE(gr_arena_alloc, (gr_arena * arena, size_t count, size_t size), (arena, count, size))
SABOTAGE(gr_arena_zeroed, (gr_arena * arena, size_t count, size_t size), (arena, count, size))
SABOTAGE(gr_arena_copy, (gr_arena * arena, const void *items, size_t count, size_t size), (arena, items, count, size))

// jansson 2.14 drops a character and reports nothing when the buffer of a long token cannot double. No caller can tell,
// so allocations of those sizes are spared.
static inline void *malloc_for_jansson(size_t size) {
    return size >= 32 && !(size & (size - 1)) ? __real_malloc(size) : __wrap_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
