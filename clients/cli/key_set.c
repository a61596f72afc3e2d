#include "key_set.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right) {
    const grotto_chunk_key *a = left, *b = right;
    return a->lod != b->lod ? (a->lod > b->lod) - (a->lod < b->lod)
           : a->x != b->x   ? (a->x > b->x) - (a->x < b->x)
           : a->y != b->y   ? (a->y > b->y) - (a->y < b->y)
                            : (a->z > b->z) - (a->z < b->z);
}

bool cli_key_set_add(cli_key_set *set, grotto_chunk_key key) {
    if (set->count == set->capacity) {
        const size_t capacity = 2 * set->capacity + 64;
        grotto_chunk_key *keys = reallocarray(set->keys, capacity, sizeof *keys);
        if (!keys)
            return false;
        *set = (cli_key_set){keys, set->count, capacity};
    }
    set->keys[set->count++] = key;
    return true;
}

void cli_key_set_sort(cli_key_set *set) {
    if (!set->count)
        return;
    qsort(set->keys, set->count, sizeof *set->keys, compare_keys);
    size_t kept = 1;
    for (size_t i = 1; i < set->count; i++)
        if (compare_keys(&set->keys[i], &set->keys[kept - 1]) != 0)
            set->keys[kept++] = set->keys[i];
    set->count = kept;
}

size_t cli_key_set_seek(const cli_key_set *set, grotto_chunk_key key) {
    size_t low = 0, high = set->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_keys(&set->keys[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
