// The daemon's own allocations. What a client can make large is held to a budget first, so running out here means that
// the machine is too small for the flags. All that was acknowledged is already in the store, and the daemon aborts.
#ifndef GROTTOD_COMMON_MEMORY_H
#define GROTTOD_COMMON_MEMORY_H

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define CONTAINER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void *must(void *allocated) {
    if (!allocated) {
        fputs("grottod: out of memory\n", stderr);
        abort();
    }
    return allocated;
}

static inline void *allocate_zeroed(size_t size) {
    return must(calloc(1, size ? size : 1));
}

static inline char *copy_string(const char *string) {
    return must(strdup(string));
}

// Returns the array, moved if it had to grow to hold `count` items.
static inline void *reserve(void *items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity)
        return items;
    *capacity = count > 2 * *capacity ? count : 2 * *capacity;
    return must(realloc(items, *capacity * item_size));
}

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif
