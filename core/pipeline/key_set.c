#include "pipeline/key_set.h"

#include "base/chunk_grid.h"
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

// A slot is empty when its level is negative.
static grotto_chunk_key *find_slot(const gr_key_set *set, grotto_chunk_key key) {
    for (size_t index = gr_hash_cell((uint64_t)key.lod, key.x, key.y, key.z);; index++) {
        grotto_chunk_key *slot = &set->slots[index & (set->capacity - 1)];
        if (slot->lod < 0 || !gr_compare_keys(*slot, key))
            return slot;
    }
}

static bool grow(gr_key_set *set) {
    gr_key_set grown = {.capacity = set->capacity ? 2 * set->capacity : 256, .count = set->count};
    grown.slots = malloc(grown.capacity * sizeof *grown.slots);
    if (!grown.slots)
        return false;
    memset(grown.slots, 0xFF, grown.capacity * sizeof *grown.slots);
    for (size_t index = 0; index < set->capacity; index++)
        if (set->slots[index].lod >= 0)
            *find_slot(&grown, set->slots[index]) = set->slots[index];
    free(set->slots);
    *set = grown;
    return true;
}

bool gr_key_set_add(gr_key_set *set, grotto_chunk_key key) {
    if (4 * set->count >= 3 * set->capacity && !grow(set))
        return false;
    grotto_chunk_key *slot = find_slot(set, key);
    set->count += slot->lod < 0;
    *slot = key;
    return true;
}

grotto_chunk_list gr_key_set_take(gr_key_set *set) {
    grotto_chunk_list list = {set->slots, 0};
    for (size_t index = 0; index < set->capacity; index++)
        if (set->slots[index].lod >= 0)
            list.keys[list.count++] = set->slots[index];
    *set = (gr_key_set){0};
    return list;
}
