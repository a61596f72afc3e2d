// The seeds are in a ring, where each plot's take the place of the oldest. A table finds them by the plot's hash.
#include "dressing/plot_cache.h"

#include <stdlib.h>

enum {
    RING_SEEDS = 4096, // those of some 50 chunks of a default cave
    ENTRIES = 1024,
};

typedef struct entry {
    uint64_t key;
    uint32_t set;
    int32_t lod;
    char cave[GROTTO_ID_LENGTH];
    uint64_t start; // among all the seeds that were ever kept
    uint32_t count;
} entry;

struct gr_plot_cache {
    uint64_t kept; // seeds, ever, with the places that were skipped
    entry entries[ENTRIES];
    gr_seed ring[RING_SEEDS];
};

gr_plot_cache *gr_plot_cache_create(void) {
    return calloc(1, sizeof(gr_plot_cache));
}

static size_t place_of(gr_plot_name name) {
    return gr_hash_cell(name.key, name.set, name.lod, 0) % ENTRIES;
}

bool gr_find_sown_plot(const gr_plot_cache *cache, gr_plot_name name, gr_seeds *found) {
    const entry *own = &cache->entries[place_of(name)];
    if (own->key != name.key || own->set != name.set || own->lod != name.lod || cache->kept - own->start > RING_SEEDS ||
        memcmp(own->cave, name.cave, sizeof own->cave) != 0)
        return false;
    const gr_seed *first = &cache->ring[own->start % RING_SEEDS];
    *found = (gr_seeds){first, first + own->count};
    return true;
}

void gr_keep_sown_plot(gr_plot_cache *cache, gr_plot_name name, const gr_plot *plot) {
    const uint64_t room = RING_SEEDS - cache->kept % RING_SEEDS;
    cache->kept += room < plot->count ? room : 0; // no plot wraps round
    entry *own = &cache->entries[place_of(name)];
    *own = (entry){name.key, name.set, name.lod, .start = cache->kept, .count = plot->count};
    memcpy(own->cave, name.cave, sizeof own->cave);
    memcpy(&cache->ring[cache->kept % RING_SEEDS], plot->seeds, plot->count * sizeof *plot->seeds);
    cache->kept += plot->count;
}
