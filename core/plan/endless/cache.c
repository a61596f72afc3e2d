// A store is a hash table under one lock. The regions that no thread holds are also in a ring, in order of last use,
// and only those are evicted.
#include "plan/endless/cache.h"

#include "base/error.h"
#include "base/hash.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    BUCKETS = 1024
};

typedef struct entry {
    gr_region region; // first, so that a region's address is its entry's
    const gr_region_cache *owner;
    gr_region_key key;
    gr_arena arena;
    struct entry *next;          // in its bucket
    struct entry *older, *newer; // in the ring
    int holders;
    bool ready;
} entry;

struct grotto_regions {
    pthread_mutex_t lock;
    pthread_cond_t planned;
    size_t budget;
    atomic_size_t bytes; // of the entries that are ready. It may be read without the lock
    entry ring;          // stands between the newest and the oldest
    entry *buckets[BUCKETS];
};

struct gr_region_cache {
    gr_region_planner *planner;
    const void *context;
    grotto_regions *store;
    bool shares_store;
};

grotto_regions *grotto_regions_create(size_t budget_bytes) {
    grotto_regions *store = malloc(sizeof *store);
    if (store)
        *store = (grotto_regions){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, budget_bytes,
                                  .ring = {.older = &store->ring, .newer = &store->ring}};
    return store;
}

size_t grotto_regions_bytes(const grotto_regions *regions) {
    return regions->bytes;
}

void grotto_regions_free(grotto_regions *regions) {
    if (!regions)
        return;
    pthread_mutex_destroy(&regions->lock);
    pthread_cond_destroy(&regions->planned);
    free(regions);
}

// ---- With the store's lock held

static size_t bytes_of(const entry *kept) {
    return sizeof *kept + kept->arena.reserved;
}

// The link to the region's entry, or else the one that ends its bucket.
static entry **find(const gr_region_cache *cache, gr_region_key key) {
    entry **link = &cache->store->buckets[gr_hash_cell((uintptr_t)cache, key.x, 0, key.z) % BUCKETS];
    while (*link && ((*link)->owner != cache || (*link)->key.x != key.x || (*link)->key.z != key.z))
        link = &(*link)->next;
    return link;
}

static void join_ring(grotto_regions *store, entry *idle) {
    idle->older = store->ring.older;
    idle->newer = &store->ring;
    idle->older->newer = store->ring.older = idle;
}

static void leave_ring(const entry *idle) {
    idle->older->newer = idle->newer;
    idle->newer->older = idle->older;
}

// Takes an entry that nobody holds out of its store, and puts it on a list.
static void take_out(entry *idle, entry **list) {
    leave_ring(idle);
    *find(idle->owner, idle->key) = idle->next;
    idle->owner->store->bytes -= bytes_of(idle);
    idle->next = *list;
    *list = idle;
}

// ----

static void free_entries(entry *list) {
    for (entry *next = NULL; list; list = next) {
        next = list->next; // NOLINT(clang-analyzer-unix.Malloc): it misses that each entry leaves the ring
        gr_arena_free(&list->arena);
        free(list);
    }
}

// Memory is freed outside the lock, since the kernel is slow to take it back.
static void evict_and_unlock(grotto_regions *store) {
    entry *evicted = NULL;
    while (store->bytes > store->budget && store->ring.newer != &store->ring)
        take_out(store->ring.newer, &evicted);
    pthread_mutex_unlock(&store->lock);
    free_entries(evicted);
}

// Takes all the cache's entries out of its store, and frees that unless it is shared.
static entry *leave_store(const gr_region_cache *cache) {
    grotto_regions *store = cache->store;
    entry *taken = NULL;
    pthread_mutex_lock(&store->lock);
    for (entry *idle = store->ring.older; idle != &store->ring; idle = idle->older)
        if (idle->owner == cache)
            take_out(idle, &taken);
    pthread_mutex_unlock(&store->lock);
    if (!cache->shares_store)
        grotto_regions_free(store);
    return taken;
}

gr_region_cache *gr_region_cache_create(gr_region_planner *planner, const void *context, size_t most_bytes) {
    gr_region_cache *cache = malloc(sizeof *cache);
    grotto_regions *store = cache ? grotto_regions_create(most_bytes) : NULL;
    if (!store) {
        free(cache);
        return NULL;
    }
    *cache = (gr_region_cache){planner, context, .store = store};
    return cache;
}

void gr_region_cache_free(gr_region_cache *cache) {
    if (cache)
        free_entries(leave_store(cache));
    free(cache);
}

void gr_region_cache_share(gr_region_cache *cache, grotto_regions *shared) {
    if (!cache)
        return;
    entry *moved = leave_store(cache);
    cache->store = shared;
    cache->shares_store = true;
    pthread_mutex_lock(&shared->lock);
    for (entry *next = NULL; moved; moved = next) {
        next = moved->next;
        moved->next = NULL;
        *find(cache, moved->key) = moved;
        join_ring(shared, moved);
        shared->bytes += bytes_of(moved);
    }
    evict_and_unlock(shared);
}

size_t gr_region_cache_budget(const gr_region_cache *cache) {
    return cache && !cache->shares_store ? cache->store->budget : 0;
}

// Called and returns with the lock held, but plans without it.
static grotto_status plan(const gr_region_cache *cache, entry *fresh, bool strict, const gr_job *job) {
    grotto_regions *store = cache->store;
    pthread_mutex_unlock(&store->lock);
    const grotto_status status = cache->planner(cache->context, fresh->key, strict, &fresh->arena, job, &fresh->region);
    pthread_mutex_lock(&store->lock);
    pthread_cond_broadcast(&store->planned);
    fresh->ready = status == GROTTO_OK;
    if (fresh->ready) {
        store->bytes += bytes_of(fresh);
    } else {
        *find(cache, fresh->key) = fresh->next;
        fresh->next = NULL;
        free_entries(fresh);
    }
    return status;
}

static grotto_status get(const gr_region_cache *cache, gr_region_key key, bool strict, const gr_job *job,
                         const gr_region **region) {
    entry **link = find(cache, key);
    for (; *link && !(*link)->ready; link = find(cache, key))
        pthread_cond_wait(&cache->store->planned, &cache->store->lock);
    entry *wanted = *link;
    if (!wanted) {
        wanted = *link = malloc(sizeof *wanted);
        if (!wanted)
            return gr_no_memory(job->error);
        *wanted = (entry){.owner = cache, .key = key, .holders = 1};
        GR_TRY(plan(cache, wanted, strict, job));
    } else if (wanted->holders++ == 0) {
        leave_ring(wanted);
    }
    *region = &wanted->region;
    return GROTTO_OK;
}

grotto_status gr_region_cache_get(gr_region_cache *cache, gr_region_key key, bool strict, const gr_job *job,
                                  const gr_region **region) {
    pthread_mutex_lock(&cache->store->lock);
    const grotto_status status = get(cache, key, strict, job, region);
    evict_and_unlock(cache->store);
    return status;
}

grotto_status gr_region_cache_prepare(gr_region_cache *cache, gr_region_key key, const gr_job *job) {
    const gr_region *planned = NULL;
    pthread_mutex_lock(&cache->store->lock);
    const grotto_status status = *find(cache, key) ? GROTTO_OK : get(cache, key, false, job, &planned);
    pthread_mutex_unlock(&cache->store->lock);
    if (planned)
        gr_region_cache_hold(cache, planned, -1);
    return status;
}

void gr_region_cache_hold(gr_region_cache *cache, const gr_region *region, int change) {
    entry *held = (entry *)region;
    pthread_mutex_lock(&cache->store->lock);
    held->holders += change;
    if (!held->holders)
        join_ring(cache->store, held);
    evict_and_unlock(cache->store);
}
