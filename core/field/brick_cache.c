// The bricks are in a ring, where each takes the place of the oldest. A small table finds them by hash, so that a miss
// reads nothing of the ring.
#include "field/brick_cache.h"

#include "field/internal.h"

#include <stdlib.h>

enum {
    CACHE_LINE = 64,
    SLOTS = 4096, // the outer bricks of some 70 chunks of a default cave
    ENTRY_BITS = 14,
    LOOKAHEAD = 6, // bricks; how early a slot is fetched from memory
};

typedef struct brick_key {
    int32_t at[3];
    int32_t level; // its level of detail, or -1 in the coarse field
} brick_key;

typedef struct cached_brick {
    brick_key key;
    char cave[GROTTO_ID_LENGTH];
    uint64_t air, sure, floor;
    float values[GR_BATCH];
} cached_brick;

struct gr_brick_cache {
    uint32_t entries[1 << ENTRY_BITS]; // a slot's number, under more bits of its brick's hash
    uint32_t oldest;
    cached_brick slots[SLOTS];
};

gr_brick_cache *gr_brick_cache_create(void) {
    return calloc(1, sizeof(gr_brick_cache));
}

void gr_chunk_field_use_cache(gr_chunk_field *chunk, gr_brick_cache *cache, const char *cave) {
    chunk->brick_cache = cache;
    chunk->cave = cave;
}

static uint32_t hash_of(const gr_window *window, const uint8_t at[3]) {
    const uint32_t sum = (uint32_t)(window->first[0] + at[0]) * 0x9E3779B1U +
                         (uint32_t)(window->first[1] + at[1]) * 0x85EBCA77U +
                         (uint32_t)(window->first[2] + at[2]) * 0xC2B2AE3DU + (uint32_t)window->level->lod;
    return (sum ^ sum >> 15) * 0x2C1B3C6DU;
}

// The top bits of a hash choose the entry, and the rest go above the slot's number in it.
static uint32_t *entry_of(gr_brick_cache *cache, uint32_t hash) {
    return &cache->entries[hash >> (32 - ENTRY_BITS)];
}

static bool holds(const cached_brick *slot, const brick_key *key, const char *cave) {
    return slot->key.at[0] == key->at[0] && slot->key.at[1] == key->at[1] && slot->key.at[2] == key->at[2] &&
           slot->key.level == key->level && memcmp(slot->cave, cave, sizeof slot->cave) == 0;
}

// For a brick that it lacks, the slot that will be written next.
static void prefetch(const gr_brick_cache *cache, uint32_t slot) {
    for (size_t byte = 0; byte < sizeof(cached_brick); byte += CACHE_LINE)
        __builtin_prefetch((const char *)&cache->slots[slot < SLOTS ? slot : cache->oldest] + byte);
}

// It does not branch on a brick, as that is hard to predict. The table is read in a loop of its own, so that its cache
// misses overlap.
void gr_list_open_bricks(const gr_chunk_field *chunk, const gr_window *window, const int32_t size[3],
                         gr_open_bricks *list) {
    gr_brick_cache *cache = chunk->brick_cache;
    const uint32_t outer = cache ? 1U | 1U << (window->bricks - 1) : 0;
    uint16_t places[GR_WINDOW_BRICKS]; // a hex digit for each axis
    uint32_t hashes[GR_WINDOW_BRICKS], count = 0;
    for (int32_t z = 0; z < size[2]; z++) {
        for (int32_t x = 0; x < size[0]; x++) {
            for (int32_t y = 0; y < size[1]; y++) {
                places[count] = (uint16_t)((z << 8 | x) + (y << 4));
                count += window->open[x + GR_WINDOW * (y + GR_WINDOW * z)];
            }
        }
    }
    list->window = window;
    list->count = count;
    for (uint32_t at = 0; at < count; at++) {
        const uint32_t x = places[at] & 15, y = places[at] >> 4 & 15, z = places[at] >> 8;
        gr_open_brick *brick = &list->items[at];
        *brick = (gr_open_brick){{(uint8_t)x, (uint8_t)y, (uint8_t)z}, (1U << x | 1U << y | 1U << z) & outer, 0};
        hashes[at] = hash_of(window, brick->at) & -(uint32_t)brick->is_shared;
    }
    for (uint32_t at = 0; cache && at < count; at++)
        list->items[at].slot = *entry_of(cache, hashes[at]) ^ hashes[at] * SLOTS;
}

static brick_key key_of(const gr_chunk_field *chunk, const gr_window *window, const gr_open_brick *open) {
    return (brick_key){{window->first[0] + open->at[0], window->first[1] + open->at[1], window->first[2] + open->at[2]},
                       .level = window->level == &chunk->field->coarse_level ? -1 : window->level->lod};
}

static bool recall(const gr_chunk_field *chunk, const gr_window *window, const gr_open_brick *open, gr_batch *batch) {
    const brick_key key = key_of(chunk, window, open);
    const cached_brick *found = &chunk->brick_cache->slots[open->slot];
    if (!holds(found, &key, chunk->cave))
        return false;
    memcpy(batch->values, found->values, sizeof found->values);
    batch->air = found->air;
    batch->sure = found->sure;
    batch->floor = found->floor;
    return true;
}

static void keep(const gr_chunk_field *chunk, const gr_window *window, gr_open_brick *open, const gr_batch *batch) {
    gr_brick_cache *cache = chunk->brick_cache;
    const uint32_t hash = hash_of(window, open->at);
    cached_brick *slot = &cache->slots[cache->oldest];
    *entry_of(cache, hash) = hash * SLOTS | cache->oldest;
    open->slot = cache->oldest;
    cache->oldest = (cache->oldest + 1) % SLOTS;
    slot->key = key_of(chunk, window, open);
    memcpy(slot->cave, chunk->cave, sizeof slot->cave);
    slot->air = batch->air;
    slot->sure = batch->sure;
    slot->floor = batch->floor;
    memcpy(slot->values, batch->values, sizeof slot->values);
}

static bool may_be_cached(const gr_open_brick *open) {
    return open->is_shared && open->slot < SLOTS;
}

uint32_t gr_sample_open_bricks(const gr_chunk_field *chunk, gr_open_bricks *list, uint32_t number,
                               gr_batch batches[GR_STACK]) {
    const gr_window *window = list->window;
    gr_open_brick *open = &list->items[number];
    const uint32_t x = open->at[0], y = open->at[1], z = open->at[2];
    const bool is_known = may_be_cached(open) && recall(chunk, window, open, batches);
    uint32_t count = 1;
    while (!is_known && count < GR_STACK && number + count < list->count && open[count].at[0] == x &&
           open[count].at[1] == y + count && open[count].at[2] == z && !may_be_cached(&open[count]))
        count++;
    for (uint32_t ahead = LOOKAHEAD; chunk->brick_cache && ahead < LOOKAHEAD + count && number + ahead < list->count;
         ahead++)
        prefetch(chunk->brick_cache, open[ahead].slot);
    if (is_known)
        return count;
    const gr_place first = gr_place_of_brick(window->first, (int32_t)x, (int32_t)y, (int32_t)z, window->level->lod);
    GR_PICK_WIDEST(chunk->job->isa, gr_sample_bricks)
    (window, gr_window_picks(window, x + GR_WINDOW * (y + GR_WINDOW * z)), &first, count, batches);
    for (uint32_t at = 0; at < count; at++)
        if (open[at].is_shared)
            keep(chunk, window, &open[at], &batches[at]);
    return count;
}

// Whether a body is an island does not depend on where the search starts, so a neighbour finds the same, sooner.
void gr_share_kept_samples(const gr_chunk_field *chunk, const gr_open_bricks *list, const gr_brick *bricks) {
    for (const gr_open_brick *open = list->items; open < list->items + list->count; open++) {
        if (!may_be_cached(open))
            continue;
        const gr_brick *brick =
            &bricks[(open->at[2] * chunk->bricks[1] + open->at[1]) * chunk->bricks[0] + open->at[0]];
        const brick_key key = key_of(chunk, list->window, open);
        cached_brick *slot = &chunk->brick_cache->slots[open->slot];
        if (holds(slot, &key, chunk->cave))
            slot->sure |= brick->kept & ~brick->filled;
    }
}
