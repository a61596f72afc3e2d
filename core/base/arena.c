#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang has this header only with its sanitizer runtime, which is a separate package.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)0)
#endif

enum {
    ALIGNMENT = 32,
    SMALLEST_BLOCK = 16 << 10,
    LARGEST_SHARED_BLOCK = 1 << 20, // blocks double up to this; a larger request gets a block of its own size
};

struct gr_arena_block {
    gr_arena_block *next;
    size_t capacity;
    unsigned char *bytes;
};

static gr_arena_block *new_block(gr_arena *arena, size_t size) {
    size_t capacity = arena->reserved < LARGEST_SHARED_BLOCK ? arena->reserved : LARGEST_SHARED_BLOCK;
    capacity = capacity < SMALLEST_BLOCK ? SMALLEST_BLOCK : capacity;
    capacity = capacity < size ? size : capacity;
    gr_arena_block *block = malloc(sizeof *block + ALIGNMENT + capacity);
    if (!block)
        return NULL;
    unsigned char *after_header = (unsigned char *)(block + 1);
    *block = (gr_arena_block){.capacity = capacity, .bytes = after_header + (-(uintptr_t)after_header % ALIGNMENT)};
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    arena->reserved += capacity;
    return block;
}

// Spare blocks that are too small are freed, so that a long-lived arena does not collect one for every size it meets.
static gr_arena_block *next_block(gr_arena *arena, size_t size) {
    gr_arena_block **spare = arena->current ? &arena->current->next : &arena->first;
    while (*spare && (*spare)->capacity < size) {
        gr_arena_block *small = *spare;
        *spare = small->next;
        arena->reserved -= small->capacity;
        free(small);
    }
    if (!*spare)
        *spare = new_block(arena, size);
    return *spare;
}

void *gr_arena_alloc(gr_arena *arena, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    const size_t padded = (size + ALIGNMENT) / ALIGNMENT * ALIGNMENT; // at least one spare byte, for ASan to guard
    if (!arena->current || arena->current->capacity - arena->offset < padded) {
        gr_arena_block *block = next_block(arena, padded);
        if (!block)
            return NULL;
        arena->current = block;
        arena->offset = 0;
    }
    void *memory = arena->current->bytes + arena->offset;
    arena->offset += padded;
    arena->used += padded;
    arena->peak = arena->used > arena->peak ? arena->used : arena->peak;
    ASAN_POISON_MEMORY_REGION(memory, padded);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *gr_arena_zeroed(gr_arena *arena, size_t count, size_t item_size) {
    void *memory = gr_arena_alloc(arena, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *gr_arena_copy(gr_arena *arena, const void *items, size_t count, size_t item_size) {
    void *memory = gr_arena_alloc(arena, count, item_size);
    return memory && count ? memcpy(memory, items, count * item_size) : memory;
}

char *gr_arena_printf(gr_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = GR_ALLOC(arena, char, size);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

gr_arena_mark gr_arena_save(const gr_arena *arena) {
    return (gr_arena_mark){arena->current, arena->offset, arena->used};
}

void gr_arena_rewind(gr_arena *arena, gr_arena_mark mark) {
    arena->current = mark.block;
    arena->offset = mark.offset;
    arena->used = mark.used;
}

void gr_arena_free(gr_arena *arena) {
    for (gr_arena_block *block = arena->first, *next = NULL; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (gr_arena){0};
}
