// A bump allocator that keeps its blocks when rewound, so that a warm worker makes a chunk without calling malloc.
#pragma once

#include <stddef.h>

typedef struct gr_arena_block gr_arena_block;

// All zeros is an empty arena.
typedef struct gr_arena {
    gr_arena_block *first, *current;
    size_t offset;   // into the current block
    size_t used;     // bytes handed out
    size_t peak;     // the most that `used` has been
    size_t reserved; // bytes taken from malloc
} gr_arena;

typedef struct gr_arena_mark {
    gr_arena_block *block;
    size_t offset, used;
} gr_arena_mark;

// Room for `count` items, aligned for any vector. NULL only when memory runs out, even for a count of 0.
void *gr_arena_alloc(gr_arena *arena, size_t count, size_t item_size);
void *gr_arena_zeroed(gr_arena *arena, size_t count, size_t item_size);
void *gr_arena_copy(gr_arena *arena, const void *items, size_t count, size_t item_size);
__attribute__((format(printf, 2, 3))) char *gr_arena_printf(gr_arena *arena, const char *format, ...);
// As realloc: the old memory may no longer be read. A large allocation grows where it is, and leaves no dead copy.
void *gr_arena_enlarge(gr_arena *arena, void *memory, size_t size, size_t new_size);
// Takes over all that is in `other`, which is left empty. A rewind need not take that back.
void gr_arena_adopt(gr_arena *arena, gr_arena *other);

#define GR_ALLOC(arena, type, count) ((type *)gr_arena_alloc(arena, count, sizeof(type)))
#define GR_ZEROED(arena, type, count) ((type *)gr_arena_zeroed(arena, count, sizeof(type)))

gr_arena_mark gr_arena_save(const gr_arena *arena);
// Takes back everything allocated since the mark.
void gr_arena_rewind(gr_arena *arena, gr_arena_mark mark);
// Frees the blocks that rewinding has left spare.
void gr_arena_trim(gr_arena *arena);
void gr_arena_free(gr_arena *arena);
