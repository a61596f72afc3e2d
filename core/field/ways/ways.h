// The ways and the silt that keep a cave free of traps. They are planned from the field's own samples (see repair.h),
// for a whole cave at once, or a tile at a time as chunks need them. A tile's depend on the plan alone.
#pragma once

#include "field/window.h"
#include "plan/endless/cache.h"

enum {
    GR_COARSEST_TILED_WAYS = 1 // coarser levels of detail do without, or one chunk would need many tiles
};

struct gr_ways {
    const gr_region *whole; // NULL if they are in tiles
    gr_region_cache *tiles;
    gr_vec3 first_tile, tile_size; // the least corner of tile (0, 0), and each one's sides on the map
    bool only_silts;               // see gr_repair_def
    const gr_plan *plan;
    gr_level level; // that is searched for traps; it has no ways
    gr_arena arena;
};

// `levels` are the field's, by level of detail. Sets `*ways` to NULL if the cave needs none.
grotto_status gr_ways_create(const gr_plan *plan, const gr_level *levels, const gr_job *job, gr_ways **ways);
void gr_ways_free(gr_ways *ways);
size_t gr_ways_memory_bytes(const gr_ways *ways);

// Searches the tiles round a box that no thread has begun, and waits for none. So the workers that make neighbouring
// chunks share those tiles out, and do not all queue for the first. It takes NULL.
grotto_status gr_ways_prepare(const gr_ways *ways, gr_box box, const gr_job *job);
// As gr_plan_visit_regions, but a region may not be held past the call. Ways count as reaching `spread` metres farther.
grotto_status gr_ways_visit(const gr_ways *ways, gr_box box, double spread, const gr_job *job,
                            grotto_status (*visit)(void *context, const gr_region *region), void *context);
