// A chained hash table under one lock, and a ring of the entries that nobody holds, in order of last use. Nothing is
// made under the lock and no thread waits for another's work, so two may make the same thing; they make the same bytes.
#include "query/cache.h"

#include "base/hash.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BUCKETS = 256
};

typedef struct entry {
    gr_cached made; // first, so that its address is the entry's
    gr_cache_key key;
    struct entry *next; // in its bucket
    struct entry *older, *newer;
    uint32_t holders;
} entry;

struct grotto_cache {
    pthread_mutex_t lock;
    entry **buckets;
    size_t bucket_count; // a power of two
    size_t count, bytes, budget;
    entry idle; // closes the ring: its `newer` is the next to be evicted
};

grotto_cache *grotto_cache_create(size_t budget) {
    grotto_cache *cache = malloc(sizeof *cache);
    entry **buckets = calloc(FIRST_BUCKETS, sizeof(entry *));
    if (!cache || !buckets) {
        free(cache);
        free(buckets);
        return NULL;
    }
    *cache = (grotto_cache){PTHREAD_MUTEX_INITIALIZER, buckets, FIRST_BUCKETS, .budget = budget,
                            .idle = {.older = &cache->idle, .newer = &cache->idle}};
    return cache;
}

static void free_chain(entry *first) {
    for (entry *next; first; first = next) {
        next = first->next; // NOLINT(clang-analyzer-unix.Malloc): it misses that each entry leaves the ring
        first->made.free(first->made.data);
        free(first);
    }
}

void grotto_cache_free(grotto_cache *cache) {
    if (!cache)
        return;
    for (size_t at = 0; at < cache->bucket_count; at++)
        free_chain(cache->buckets[at]);
    pthread_mutex_destroy(&cache->lock);
    free(cache->buckets);
    free(cache);
}

size_t grotto_cache_bytes(grotto_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    const size_t bytes = cache->bytes;
    pthread_mutex_unlock(&cache->lock);
    return bytes;
}

size_t gr_cache_budget(const grotto_cache *cache) {
    return cache->budget;
}

static entry **bucket_of(const grotto_cache *cache, const gr_cache_key *key) {
    uint64_t cave = 0;
    memcpy(&cave, key->cave, sizeof cave);
    const uint64_t hash = gr_hash_cell(gr_hash(cave, key->version), key->chunk.x, key->chunk.y, key->chunk.z);
    return &cache->buckets[hash & (cache->bucket_count - 1)];
}

static bool same_key(const gr_cache_key *a, const gr_cache_key *b) {
    return a->kind == b->kind && a->version == b->version && !memcmp(&a->chunk, &b->chunk, sizeof a->chunk) &&
           !memcmp(a->cave, b->cave, sizeof a->cave);
}

static entry **link_to(const grotto_cache *cache, const gr_cache_key *key) {
    entry **link = bucket_of(cache, key);
    while (*link && !same_key(&(*link)->key, key))
        link = &(*link)->next;
    return link;
}

static void leave_ring(const entry *item) {
    item->older->newer = item->newer;
    item->newer->older = item->older;
}

static entry *hold(entry *item) {
    if (item && item->holders++ == 0)
        leave_ring(item);
    return item;
}

// With its share of the buckets.
static size_t cost_of(const entry *item) {
    return item->made.bytes + sizeof *item + 2 * sizeof(entry *);
}

static void remove_idle(grotto_cache *cache, const entry *item) {
    leave_ring(item);
    *link_to(cache, &item->key) = item->next;
    cache->count--;
    cache->bytes -= cost_of(item);
}

// Returns what it evicted, to be freed once the lock is given back.
static entry *evict(grotto_cache *cache) {
    entry *evicted = NULL;
    while (cache->bytes > cache->budget && cache->idle.newer != &cache->idle) {
        entry *oldest = cache->idle.newer;
        remove_idle(cache, oldest);
        oldest->next = evicted;
        evicted = oldest;
    }
    return evicted;
}

static bool double_buckets(grotto_cache *cache) {
    entry **before = cache->buckets, **doubled = calloc(2 * cache->bucket_count, sizeof(entry *));
    if (!doubled)
        return false;
    cache->buckets = doubled;
    cache->bucket_count *= 2;
    for (size_t at = 0; at < cache->bucket_count / 2; at++) {
        for (entry *item = before[at], *next; item; item = next) {
            entry **bucket = bucket_of(cache, &item->key);
            next = item->next;
            item->next = *bucket;
            *bucket = item;
        }
    }
    free(before);
    return true;
}

const gr_cached *gr_cache_find(grotto_cache *cache, const gr_cache_key *key) {
    pthread_mutex_lock(&cache->lock);
    const entry *found = hold(*link_to(cache, key));
    pthread_mutex_unlock(&cache->lock);
    return (const gr_cached *)found;
}

const gr_cached *gr_cache_add(grotto_cache *cache, const gr_cache_key *key, gr_cached made) {
    entry *fresh = malloc(sizeof *fresh);
    if (!fresh) {
        made.free(made.data);
        return NULL;
    }
    *fresh = (entry){made, *key, .holders = 1};
    pthread_mutex_lock(&cache->lock);
    entry *kept = hold(*link_to(cache, key)), *unwanted = fresh;
    if (!kept && (cache->count < cache->bucket_count || double_buckets(cache))) {
        kept = *link_to(cache, key) = fresh;
        cache->count++;
        cache->bytes += cost_of(fresh);
        unwanted = evict(cache);
    }
    pthread_mutex_unlock(&cache->lock);
    free_chain(unwanted);
    return (const gr_cached *)kept;
}

void *gr_cache_take(grotto_cache *cache, const gr_cache_key *key) {
    pthread_mutex_lock(&cache->lock);
    entry *found = *link_to(cache, key);
    found = found && !found->holders ? found : NULL;
    if (found)
        remove_idle(cache, found);
    pthread_mutex_unlock(&cache->lock);
    void *data = found ? found->made.data : NULL;
    free(found);
    return data;
}

void gr_cache_release(grotto_cache *cache, const gr_cached *held) {
    if (!held)
        return;
    entry *item = (entry *)held;
    pthread_mutex_lock(&cache->lock);
    if (--item->holders == 0) {
        item->newer = &cache->idle;
        item->older = cache->idle.older;
        item->older->newer = item->newer->older = item;
    }
    entry *evicted = evict(cache);
    pthread_mutex_unlock(&cache->lock);
    free_chain(evicted);
}
