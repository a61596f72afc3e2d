#include "field/ways/ways.h"

#include "base/error.h"
#include "field/ways/repair.h"
#include "plan/volumes/volumes.h"

#include <stdlib.h>

static const double most_samples = 1.6e8; // in one search
static const double margin = 12;          // metres past a tile's sides that are searched with it, at a scale of 1

// About twice what a tile keeps.
enum {
    SILT_TILE_BYTES = 32 << 10,
    WAYS_TILE_BYTES = 1 << 20,
};

static double samples_in(gr_box box, const gr_level *level) {
    const gr_vec3 size = gr_scale(gr_sub(box.max, box.min), 1 / level->cell);
    return size.x * size.y * size.z;
}

static gr_box tile_box(const gr_ways *ways, gr_region_key key) {
    const gr_vec3 side = ways->tile_size;
    const double x = ways->first_tile.x + (double)key.x * side.x, z = ways->first_tile.z + (double)key.z * side.z;
    return gr_box_intersection((gr_box){{x, -INFINITY, z}, {x + side.x, INFINITY, z + side.z}},
                               gr_plan_resolved(ways->plan)->bounds);
}

static grotto_status plan_tile(const void *context, gr_region_key key, bool strict, gr_arena *kept, const gr_job *job,
                               gr_region *region) {
    (void)strict;
    const gr_ways *ways = context;
    const gr_setting *setting = gr_plan_setting(ways->plan);
    const gr_repair_def def = {
        ways->plan, &ways->level, setting, tile_box(ways, key), margin * setting->clearances.scale, ways->only_silts};
    return gr_repair_traps(&def, kept, job, region);
}

// A bounded cave has room for every tile, since the search for ores goes among them in no order.
static size_t cache_bytes(const gr_ways *ways) {
    const gr_spec *spec = gr_plan_resolved(ways->plan);
    if (spec->endless)
        return ways->only_silts ? GR_REGION_CACHE_BYTES / 8 : GR_REGION_CACHE_BYTES;
    const gr_vec3 size = gr_sub(spec->bounds.max, spec->bounds.min);
    const double tiles = size.x / ways->tile_size.x * (size.z / ways->tile_size.z);
    return (size_t)(tiles * (ways->only_silts ? SILT_TILE_BYTES : WAYS_TILE_BYTES));
}

// Returns whether there are several. Tiles of silt are half as wide as others, so that a first chunk does not wait
// long.
static bool lay_tiles(gr_ways *ways) {
    const gr_setting *setting = gr_plan_setting(ways->plan);
    const gr_box bounds = setting->spec->bounds;
    const double side = gr_region_side(&setting->clearances) / (ways->only_silts ? 2 : 1);
    if (setting->spec->endless) {
        // Centred on the regions' corners, a tile reads four regions, not nine, and one holds all that is near the
        // origin.
        ways->tile_size = (gr_vec3){side, 0, side};
        ways->first_tile = gr_scale(ways->tile_size, -0.5);
        return true;
    }
    const gr_vec3 size = gr_sub(bounds.max, bounds.min);
    const double across = gr_max(floor(size.x / side + 0.5), 1), along = gr_max(floor(size.z / side + 0.5), 1);
    ways->tile_size = (gr_vec3){size.x / across, 0, size.z / along};
    ways->first_tile = bounds.min;
    return across * along > 1;
}

// Ways can join floors only within a tile, so volumes are searched whole if they can be.
static grotto_status plan_ways(gr_ways *ways, const gr_level *levels, const gr_job *job) {
    const gr_setting *setting = gr_plan_setting(ways->plan);
    const gr_spec *spec = setting->spec;
    const bool has_tiles = lay_tiles(ways);
    ways->level = levels[0];
    if (!spec->endless && !(has_tiles && ways->only_silts) && samples_in(spec->bounds, levels) <= most_samples) {
        gr_region *whole = GR_ALLOC(&ways->arena, gr_region, 1);
        ways->whole = whole;
        const gr_repair_def def = {ways->plan, &ways->level, setting, spec->bounds, 0, ways->only_silts};
        return whole ? gr_repair_traps(&def, &ways->arena, job, whole) : gr_no_memory(job->error);
    }
    while (ways->level.lod < GROTTO_MAX_LOD &&
           samples_in(tile_box(ways, (gr_region_key){0, 0}), &ways->level) > most_samples)
        ways->level = levels[ways->level.lod + 1];
    ways->tiles = gr_region_cache_create(plan_tile, ways, cache_bytes(ways));
    return ways->tiles ? GROTTO_OK : gr_no_memory(job->error);
}

// With no room, passage or sky there is nowhere for the agent to set out from, and so no trap.
static bool has_a_start(const gr_plan *plan) {
    const gr_region *home = gr_plan_home(plan);
    return gr_plan_resolved(plan)->endless || home->ground || home->chamber_count > 0 || home->passage_count > 0;
}

grotto_status gr_ways_create(const gr_plan *plan, const gr_level *levels, const gr_job *job, gr_ways **ways) {
    const gr_spec *spec = gr_plan_resolved(plan);
    *ways = NULL;
    if (!gr_generator_of(spec->generator)->no_traps || !has_a_start(plan))
        return GROTTO_OK;
    *ways = calloc(1, sizeof **ways);
    if (!*ways)
        return gr_no_memory(job->error);
    (*ways)->plan = plan;
    (*ways)->only_silts = !gr_has_volumes(spec);
    return plan_ways(*ways, levels, job);
}

void gr_ways_free(gr_ways *ways) {
    if (!ways)
        return;
    gr_region_cache_free(ways->tiles);
    gr_arena_free(&ways->arena);
    free(ways);
}

size_t gr_ways_memory_bytes(const gr_ways *ways) {
    return ways ? sizeof *ways + ways->arena.reserved + gr_region_cache_budget(ways->tiles) : 0;
}

typedef struct tile_range {
    gr_region_key first, last;
} tile_range;

// Along X or Z. A bounded cave has none past its bounds.
static void find_tiles_along(const gr_ways *ways, gr_box box, int axis, int64_t *first, int64_t *last) {
    const double start = gr_axis(ways->first_tile, axis), side = gr_axis(ways->tile_size, axis);
    const gr_box bounds = gr_plan_resolved(ways->plan)->bounds;
    const double slack = 0.001; // or rounding would make a tile of no width at the bounds
    const double low = gr_max(gr_axis(box.min, axis), gr_axis(bounds.min, axis) + slack),
                 high = gr_min(gr_axis(box.max, axis), gr_axis(bounds.max, axis) - slack);
    *first = (int64_t)floor((low - start) / side);
    *last = low <= high ? (int64_t)floor((high - start) / side) : *first - 1;
}

// The tiles whose plugs, or whose ways with `spread` metres round them, may come into a box.
static tile_range tiles_near(const gr_ways *ways, gr_box box, double spread) {
    // A tile's plugs may lie as far out as it was searched, but only the walls of its ways pass its sides.
    const double scale = ways->level.clearances->scale;
    box = gr_box_grow(box, gr_max(margin * scale, spread) + 4 * scale);
    tile_range range = {.last = {-1, -1}};
    if (gr_boxes_overlap(box, gr_plan_resolved(ways->plan)->bounds)) {
        find_tiles_along(ways, box, 0, &range.first.x, &range.last.x);
        find_tiles_along(ways, box, 2, &range.first.z, &range.last.z);
    }
    return range;
}

grotto_status gr_ways_prepare(const gr_ways *ways, gr_box box, const gr_job *job) {
    if (!ways || !ways->tiles)
        return GROTTO_OK;
    const tile_range range = tiles_near(ways, box, 0);
    for (gr_region_key key = range.first; key.z <= range.last.z; key.z++)
        for (key.x = range.first.x; key.x <= range.last.x; key.x++)
            GR_TRY(gr_region_cache_prepare(ways->tiles, key, job));
    return GROTTO_OK;
}

grotto_status gr_ways_visit(const gr_ways *ways, gr_box box, double spread, const gr_job *job,
                            grotto_status (*visit)(void *context, const gr_region *region), void *context) {
    if (ways->whole)
        return visit(context, ways->whole);
    const tile_range range = tiles_near(ways, box, spread);
    for (gr_region_key key = range.first; key.z <= range.last.z; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            const gr_region *tile = NULL;
            GR_TRY(gr_region_cache_get(ways->tiles, key, false, job, &tile));
            const grotto_status status = visit(context, tile);
            gr_region_cache_hold(ways->tiles, tile, -1);
            GR_TRY(status);
        }
    }
    return GROTTO_OK;
}
