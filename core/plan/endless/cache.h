// The most recently used regions of an endless cave, shared by all threads and bounded in bytes.
#pragma once

#include "plan/endless/endless.h"

#include <grotto/regions.h>

enum {
    GR_REGION_CACHE_BYTES = 24 << 20
}; // held regions may take it past this

typedef struct gr_region_cache gr_region_cache;

// Makes a region, as gr_plan_region does.
typedef grotto_status gr_region_planner(const void *context, gr_region_key key, bool strict, gr_arena *kept,
                                        const gr_job *job, gr_region *region);

// NULL when memory runs out.
gr_region_cache *gr_region_cache_create(gr_region_planner *planner, const void *context, size_t most_bytes);
// These three take NULL.
void gr_region_cache_free(gr_region_cache *cache);
// Moves its regions, of which none may be held, to a store that other caches share. It then has no budget of its own.
void gr_region_cache_share(gr_region_cache *cache, grotto_regions *shared);
size_t gr_region_cache_budget(const gr_region_cache *cache);

// NULL unless the plan is endless.
gr_region_cache *gr_plan_region_cache(const gr_plan *plan);

// Plans the region unless it is there, or waits for the thread that is planning it. The caller then holds it.
grotto_status gr_region_cache_get(gr_region_cache *cache, gr_region_key key, bool strict, const gr_job *job,
                                  const gr_region **region);
// Plans the region unless it is there or another thread is planning it.
grotto_status gr_region_cache_prepare(gr_region_cache *cache, gr_region_key key, const gr_job *job);
// Adds 1 or -1 to the reference count of a region that the caller holds.
void gr_region_cache_hold(gr_region_cache *cache, const gr_region *region, int change);
