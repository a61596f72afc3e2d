// A hash table from chunk keys to numbers above 0, in an arena. All zeros is an empty one.
#pragma once

#include "base/arena.h"
#include "base/chunk_grid.h"
#include "base/hash.h"

typedef struct gr_key_slot {
    grotto_chunk_key key;
    uint32_t value; // 0 in an empty slot
} gr_key_slot;

typedef struct gr_key_map {
    gr_key_slot *slots;
    uint32_t capacity, count; // the capacity is a power of two
} gr_key_map;

static inline gr_key_slot *gr_key_map_slot(const gr_key_map *map, grotto_chunk_key key) {
    for (uint64_t index = gr_hash_cell((uint64_t)key.lod, key.x, key.y, key.z);; index++) {
        gr_key_slot *slot = &map->slots[index & (map->capacity - 1)];
        if (!slot->value || !gr_compare_keys(slot->key, key))
            return slot;
    }
}

// 0 if the key is not there.
static inline uint32_t gr_key_map_get(const gr_key_map *map, grotto_chunk_key key) {
    return map->count ? gr_key_map_slot(map, key)->value : 0;
}

// The key must be new. False when memory runs out.
static inline bool gr_key_map_add(gr_key_map *map, gr_arena *arena, grotto_chunk_key key, uint32_t value) {
    if (2 * map->count >= map->capacity) {
        gr_key_map grown = {.capacity = map->capacity ? 2 * map->capacity : 64, .count = map->count};
        grown.slots = GR_ZEROED(arena, gr_key_slot, grown.capacity);
        if (!grown.slots)
            return false;
        for (uint32_t at = 0; at < map->capacity; at++)
            if (map->slots[at].value)
                *gr_key_map_slot(&grown, map->slots[at].key) = map->slots[at];
        *map = grown;
    }
    *gr_key_map_slot(map, key) = (gr_key_slot){key, value};
    map->count++;
    return true;
}
