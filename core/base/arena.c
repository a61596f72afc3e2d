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
    unsigned char *bytes; // aligned
    void *allocation;     // that holds them. It is apart from this header, to which marks point, so that it can move
};

static unsigned char *aligned(void *allocation) {
    return (unsigned char *)allocation + -(uintptr_t)allocation % ALIGNMENT;
}

// At least one spare byte, for ASan to guard.
static size_t with_padding(size_t size) {
    return (size + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
}

static void free_block(gr_arena_block *block) {
    free(block->allocation);
    free(block);
}

static gr_arena_block *new_block(gr_arena *arena, size_t size) {
    size_t capacity = arena->reserved < LARGEST_SHARED_BLOCK ? arena->reserved : LARGEST_SHARED_BLOCK;
    capacity = capacity < SMALLEST_BLOCK ? SMALLEST_BLOCK : capacity;
    capacity = capacity < size ? size : capacity;
    gr_arena_block *block = malloc(sizeof *block);
    void *allocation = block ? malloc(ALIGNMENT + capacity) : NULL;
    if (!allocation) {
        free(block);
        return NULL;
    }
    *block = (gr_arena_block){.capacity = capacity, .bytes = aligned(allocation), .allocation = allocation};
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    arena->reserved += capacity;
    return block;
}

// Returns the link to the first spare block that is left.
static gr_arena_block **free_spares_below(gr_arena *arena, size_t size) {
    gr_arena_block **spare = arena->current ? &arena->current->next : &arena->first;
    while (*spare && (*spare)->capacity < size) {
        gr_arena_block *small = *spare;
        *spare = small->next;
        arena->reserved -= small->capacity;
        free_block(small);
    }
    return spare;
}

void gr_arena_trim(gr_arena *arena) {
    free_spares_below(arena, SIZE_MAX);
}

// Spare blocks that are too small are freed, so that a long-lived arena does not collect one for every size it meets.
static gr_arena_block *next_block(gr_arena *arena, size_t size) {
    gr_arena_block **spare = free_spares_below(arena, size);
    if (!*spare)
        *spare = new_block(arena, size);
    return *spare;
}

void *gr_arena_alloc(gr_arena *arena, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    const size_t padded = with_padding(size);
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

// The block that holds this allocation and nothing else, or NULL.
static gr_arena_block *own_block(const gr_arena *arena, const void *memory, size_t size) {
    gr_arena_block *block = size >= LARGEST_SHARED_BLOCK ? arena->first : NULL;
    while (block && block->bytes != memory)
        block = block->next;
    return block && block->capacity == with_padding(size) ? block : NULL;
}

void *gr_arena_enlarge(gr_arena *arena, void *memory, size_t size, size_t new_size) {
    gr_arena_block *block = own_block(arena, memory, size);
    if (!block) {
        void *larger = gr_arena_alloc(arena, new_size, 1);
        if (larger && size) {
            memcpy(larger, memory, size);
            ASAN_POISON_MEMORY_REGION(memory, size);
        }
        return larger;
    }
    const size_t capacity = with_padding(new_size), shift = (size_t)(block->bytes - (unsigned char *)block->allocation);
    unsigned char *allocation = realloc(block->allocation, ALIGNMENT + capacity);
    if (!allocation)
        return NULL;
    if (aligned(allocation) != allocation + shift)
        memmove(aligned(allocation), allocation + shift, size);
    arena->reserved += capacity - block->capacity;
    arena->used += capacity - block->capacity;
    arena->peak = arena->used > arena->peak ? arena->used : arena->peak;
    arena->offset = block == arena->current ? capacity : arena->offset;
    *block = (gr_arena_block){block->next, capacity, aligned(allocation), allocation};
    return block->bytes;
}

// Its blocks go first in the list, among those that are full.
void gr_arena_adopt(gr_arena *arena, gr_arena *other) {
    if (!other->current) {
        gr_arena_free(other);
        return;
    }
    gr_arena_block *last = other->current;
    while (last->next)
        last = last->next;
    last->next = arena->first;
    arena->first = other->first;
    if (!arena->current) {
        arena->current = other->current;
        arena->offset = other->offset;
    }
    arena->used += other->used;
    arena->reserved += other->reserved;
    *other = (gr_arena){0};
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
        free_block(block);
    }
    *arena = (gr_arena){0};
}
