// Each basin of a pool falls to the highest level at which the rock still holds its water. The hollows that it then
// fills are marked, since a chunk alone cannot tell them from holes that it does not reach.
#include "dressing/water/pools.h"
#include "pipeline/digging/effects.h"
#include "pipeline/digging/pool_map.h"
#include "plan/water/standing.h"

static const double least_depth = 0.05; // metres; with less left, a basin is dry

typedef struct pool_search {
    const gr_draft *draft;
    const grotto_edit *dig;
    GR_LIST(gr_pool) found;
} pool_search;

// An endless cave's region may be evicted after the visit, so the pool is copied.
static grotto_status find_pool(void *context, const gr_pool *pool) {
    pool_search *find = context;
    const gr_draft *draft = find->draft;
    const grotto_cave *cave = draft->query->def.cave;
    bool wanted = pool->level > gr_plan_water_level(cave->plan) &&
                  gr_edit_reaches(cave->field, find->dig, 0, gr_pool_map_box(pool, draft->cell));
    for (uint32_t known = 0; wanted && known < find->found.count; known++)
        wanted = find->found.items[known].key != pool->key || find->found.items[known].box.min.x != pool->box.min.x;
    if (!wanted)
        return GROTTO_OK;
    gr_pool copy = *pool;
    copy.basins = gr_arena_copy(draft->job->scratch, pool->basins, pool->basin_count, sizeof *pool->basins);
    return copy.basins && GR_PUSH(draft->job->scratch, &find->found, copy) ? GROTTO_OK
                                                                           : gr_no_memory(draft->job->error);
}

// Tile by tile, since a long dig's box holds regions that it never comes near.
static grotto_status search_along(pool_search *find, uint32_t dig) {
    const gr_draft *draft = find->draft;
    const gr_run run = {dig, dig + 1};
    const gr_tiling tiling = {.side = 2 * GR_CELLS};
    const double margin = draft->cell;
    grotto_chunk_list tiles;
    GR_TRY(gr_list_tiles(draft, tiling, run, (gr_margins){margin, INFINITY, 0}, &tiles));
    find->dig = &draft->edits.items[dig];
    for (size_t at = 0; at < tiles.count; at++) {
        const gr_box near =
            gr_box_intersection(gr_run_box(draft, run, margin), gr_tile_box(draft, tiling, tiles.keys[at]));
        if (!gr_box_is_empty(near))
            GR_TRY(gr_visit_waters(draft->query->def.cave->plan,
                                   gr_box_grow(near, GR_BASIN_DEPTH + gr_pool_spread(draft->cell)), draft->job,
                                   (gr_water_visitor){find_pool, .context = find}));
    }
    return GROTTO_OK;
}

// Bisects the heights that water can have, from one at which it leaks.
static grotto_status lower_basin(gr_pool_map *map, uint32_t basin) {
    const gr_spec *spec = map->today.draft->spec;
    const double dry = gr_water_height(spec, map->pool->bottom - least_depth);
    double held = dry, leaking = map->levels[basin];
    gr_water_state state = GR_WATER_NONE;
    for (;;) {
        const double level = gr_water_height(spec, (held + leaking) / 2);
        if (level <= held)
            break;
        GR_TRY(gr_follow_water(map, basin, level, &state));
        *(state == GR_WATER_LEAKS ? &leaking : &held) = level;
    }
    state = GR_WATER_NONE;
    if (held >= map->pool->bottom)
        GR_TRY(gr_follow_water(map, basin, held - least_depth, &state));
    map->levels[basin] = state == GR_WATER_NONE ? dry : held;
    return GROTTO_OK;
}

// Follows the water of every basin at its level, and lowers those that leak.
static grotto_status test_basins(gr_pool_map *map, bool *fell) {
    *fell = false;
    for (int32_t at = 0; at < map->width * map->depth; at++)
        map->cells[at].is_bare = false;
    for (uint32_t at = 0; at < map->pool->basin_count; at++) {
        gr_water_state state = GR_WATER_NONE;
        if (map->levels[at] >= map->pool->bottom)
            GR_TRY(gr_follow_water(map, at, map->levels[at], &state));
        if (state == GR_WATER_LEAKS)
            GR_TRY(lower_basin(map, at));
        *fell |= state == GR_WATER_LEAKS;
    }
    return GROTTO_OK;
}

// A mark for each run of bare cells along X. Only a cell that a drain from this level would reach may have one.
static grotto_status mark_bare_cells(gr_draft *draft, gr_pool_map *map, double level) {
    uint32_t basins = 0;
    for (uint32_t at = 0; at < map->pool->basin_count; at++)
        basins |= (uint32_t)gr_is_same_level(map->levels[at], level) << at;
    for (int32_t at = 0, run = 0; at < map->width * map->depth; at++) {
        gr_pool_cell *cell = &map->cells[at];
        const bool is_wanted = cell->is_bare && cell->near & basins;
        cell->is_bare = false;
        if (is_wanted) {
            cell->flooded = level;
            run++;
        } else if (run) {
            const gr_vec3 middle = gr_mix(gr_pool_cell_middle(map, at - run), gr_pool_cell_middle(map, at - 1), 0.5);
            GR_TRY(gr_draft_add(draft, (grotto_edit){GROTTO_MARK,
                                                     GROTTO_BOX,
                                                     {middle.x, level, middle.z},
                                                     .size = {run * draft->cell, draft->cell, draft->cell},
                                                     .effect = GROTTO_FLOOD}));
            run = 0;
        }
    }
    return GROTTO_OK;
}

static grotto_status mark_drains(gr_draft *draft, gr_pool_map *map, const double *before) {
    const uint32_t count = draft->edits.count;
    for (uint32_t at = 0; at < map->pool->basin_count; at++) {
        const gr_basin basin = map->pool->basins[at];
        if (map->levels[at] < before[at])
            GR_TRY(gr_draft_add(draft,
                                (grotto_edit){GROTTO_MARK, GROTTO_CAPSULE, .from = {basin.x, before[at], basin.z},
                                              .to = {basin.x, map->levels[at], basin.z},
                                              .radius = basin.radius + gr_pool_spread(draft->cell) + draft->cell / 2,
                                              .effect = GROTTO_DRAIN}));
    }
    return draft->edits.count > count ? gr_pool_map_read_marks(map) : GROTTO_OK;
}

static grotto_status settle_pool(gr_draft *draft, const gr_pool *pool) {
    gr_pool_map map;
    double before[GR_MOST_BASINS];
    GR_TRY(gr_pool_map_open(draft, pool, &map));
    memcpy(before, map.levels, sizeof before);
    // A basin that falls may take its neighbours with it.
    bool has_work = false;
    for (bool fell = true; fell; has_work |= fell)
        GR_TRY(test_basins(&map, &fell));
    for (int32_t at = 0; at < map.width * map.depth; at++) {
        has_work |= map.cells[at].is_bare;
        map.cells[at].is_bare = false;
    }
    GR_TRY(mark_drains(draft, &map, before));
    for (uint32_t at = 0; has_work && at < pool->basin_count; at++) {
        gr_water_state state = GR_WATER_NONE;
        if (map.levels[at] < pool->bottom)
            continue;
        GR_TRY(gr_follow_water(&map, at, map.levels[at], &state));
        GR_TRY(mark_bare_cells(draft, &map, map.levels[at]));
    }
    return GROTTO_OK;
}

grotto_status gr_drain_pools(gr_draft *draft, gr_run digs) {
    pool_search find = {.draft = draft};
    for (uint32_t at = digs.first; at < digs.end; at++)
        GR_TRY(search_along(&find, at));
    for (uint32_t at = 0; at < find.found.count; at++) {
        const gr_arena_mark mark = gr_arena_save(draft->job->scratch);
        GR_TRY(settle_pool(draft, &find.found.items[at]));
        gr_arena_rewind(draft->job->scratch, mark);
    }
    return GROTTO_OK;
}
