// A pool drains to the lowest place where its bed has been dug away. Its lobes share that as far as the sills between
// them allow, which is found by flooding a map of the bed from the breaches (Barnes, Lehman and Mulla 2014).
#include "base/heap.h"
#include "dressing/pools.h"
#include "pipeline/digging/effects.h"
#include "pipeline/digging/view.h"
#include "plan/water.h"

static const double coarsest_map = 0.25; // metres between columns
static const double least_cut = 0.15;    // cells; a dig that only comes near may move the bed by less
static const double least_depth = 0.05;  // metres; with less left, a basin is dry

typedef struct pool {
    uint64_t key; // its chamber's
    double level, bottom;
    gr_box box;
    gr_basin basins[GR_MOST_BASINS];
    uint32_t basin_count;
} pool;

typedef struct pool_search {
    const gr_draft *draft;
    gr_box near;
    const grotto_edit *dig;
    GR_LIST(pool) found;
} pool_search;

static pool pool_of(const gr_spec *spec, const gr_chamber *chamber) {
    pool made = {chamber->key, gr_pool_level(spec, chamber), chamber->floor - GR_BASIN_DEPTH, gr_box_empty(),
                 .basin_count = chamber->basin_count};
    for (uint32_t at = 0; at < made.basin_count; at++) {
        const gr_basin basin = made.basins[at] = chamber->basins[at];
        made.box = gr_box_union(made.box, (gr_box){{basin.x - basin.radius, made.bottom, basin.z - basin.radius},
                                                   {basin.x + basin.radius, made.level, basin.z + basin.radius}});
    }
    return made;
}

static grotto_status find_pools(void *context, const gr_region *region) {
    pool_search *find = context;
    const gr_job *job = find->draft->job;
    gr_ids near = {0};
    if (!gr_index_find(region->index, gr_box_grow(find->near, GR_BASIN_DEPTH), job->scratch, &near))
        return gr_no_memory(job->error);
    gr_sort_ids(&near);
    for (uint32_t at = 0; at < near.count && near.items[at] < region->chamber_count; at++) {
        const pool one = pool_of(find->draft->spec, &region->chambers[near.items[at]]);
        bool wanted = one.basin_count && one.level > gr_plan_water_level(find->draft->query->def.cave->plan) &&
                      gr_edit_reaches(find->draft->query->def.cave->field, find->dig, 0, one.box);
        for (uint32_t known = 0; wanted && known < find->found.count; known++)
            wanted = find->found.items[known].key != one.key || find->found.items[known].box.min.x != one.box.min.x;
        if (wanted && !GR_PUSH(job->scratch, &find->found, one))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

// Tile by tile, since a long dig's box holds regions that it never comes near.
static grotto_status search_along(pool_search *find, uint32_t dig) {
    const gr_draft *draft = find->draft;
    const gr_run run = {dig, dig + 1};
    const gr_tiling tiling = {.side = 2 * GR_CELLS};
    const double margin = draft->cell;
    grotto_chunk_list tiles;
    GR_TRY(gr_list_tiles(draft, tiling, run, (gr_margins){margin, INFINITY}, &tiles));
    find->dig = &draft->edits.items[dig];
    for (size_t at = 0; at < tiles.count; at++) {
        find->near = gr_box_intersection(gr_run_box(draft, run, margin), gr_tile_box(draft, tiling, tiles.keys[at]));
        if (!gr_box_is_empty(find->near))
            GR_TRY(gr_plan_visit_regions(draft->query->def.cave->plan, find->near, draft->job, find_pools, find));
    }
    return GROTTO_OK;
}

// ---- The map of a pool's bed. Heights are infinite on land

typedef struct column {
    double bed;   // the higher of the natural one and today's
    double spill; // the lowest level from which water here runs to a breach
} column;

typedef struct bed_map {
    gr_vec3 corner;
    double step;
    uint32_t width, count; // X runs fastest
    column *columns;
    gr_heap heap;
} bed_map;

static gr_vec3 position_of(const bed_map *map, uint32_t index) {
    const uint32_t x = index % map->width, z = index / map->width;
    return gr_add(map->corner, gr_scale((gr_vec3){x, 0, z}, map->step));
}

// The first rock under the pool's surface. It looks no farther than a cell under the deepest basin.
static double bed_under(gr_view *view, const pool *water, gr_vec3 at) {
    const double cell = view->draft->cell;
    double upper_y = at.y = water->level, upper = gr_view_value(view, at);
    if (upper <= 0)
        return INFINITY;
    for (int64_t layer = (int64_t)ceil(water->level / cell) - 1; upper_y > water->bottom - cell; layer--) {
        at.y = (double)layer * cell;
        const double lower = gr_view_value(view, at);
        if (lower <= 0)
            return gr_lerp(upper_y, at.y, upper / (upper - lower));
        upper_y = at.y;
        upper = lower;
    }
    return upper_y;
}

static grotto_status survey(const gr_draft *draft, const pool *water, gr_box box, bed_map *map) {
    const gr_job *job = draft->job;
    const double step = gr_min(draft->cell, coarsest_map);
    box = gr_box_intersection(box, gr_box_grow(water->box, draft->cell + step));
    *map = (bed_map){0};
    if (gr_box_is_empty(box))
        return GROTTO_OK;
    box.min = gr_snapped(box.min, step);
    const uint32_t width = (uint32_t)((box.max.x - box.min.x) / step + 1.5);
    *map = (bed_map){box.min, step, width, .count = width * (uint32_t)((box.max.z - box.min.z) / step + 1.5)};
    map->columns = GR_ALLOC(job->scratch, column, map->count);
    if (!map->columns)
        return gr_no_memory(job->error);
    box.min.y = water->bottom - draft->cell;
    box.max.y = water->level;
    const gr_tiling tiling = gr_tiling_round(draft, gr_box_grow(box, draft->cell));
    gr_view today = {draft, tiling, .moment = gr_draft_now(draft)};
    gr_view unedited = {draft, tiling, .moment = {.unedited = true}};
    for (uint32_t at = 0; at < map->count; at++) {
        const double now = bed_under(&today, water, position_of(map, at));
        const double natural = isinf(now) ? now : bed_under(&unedited, water, position_of(map, at));
        const bool breached = now < gr_min(natural, water->level) - least_cut * draft->cell;
        map->columns[at] = (column){gr_max(natural, now), breached ? now : INFINITY};
        if (breached && !gr_heap_push(job->scratch, &map->heap, map->columns[at].spill, at))
            return gr_no_memory(job->error);
    }
    return today.status != GROTTO_OK ? today.status : unedited.status;
}

static bool flood(bed_map *map, gr_arena *scratch) {
    while (map->heap.count) {
        const uint32_t from = gr_heap_pop(&map->heap), x = from % map->width;
        const uint32_t beside[4] = {x ? from - 1 : from, x + 1 < map->width ? from + 1 : from, from - map->width,
                                    from + map->width};
        for (const uint32_t *to = beside; to < beside + 4; to++) {
            if (*to >= map->count)
                continue;
            const double spill = gr_max(map->columns[from].spill, map->columns[*to].bed);
            if (spill >= map->columns[*to].spill)
                continue;
            map->columns[*to].spill = spill;
            if (!gr_heap_push(scratch, &map->heap, spill, *to))
                return false;
        }
    }
    return true;
}

// ---- The whole

// The level to which the breaches in a box would drain each basin, as far as that part of the map shows. It is
// infinite for one that they leave alone, and under the pool's bottom for one that runs dry.
static grotto_status find_spills(const gr_draft *draft, const pool *water, gr_box box, double *spills) {
    bed_map map;
    GR_TRY(survey(draft, water, box, &map));
    if (!flood(&map, draft->job->scratch))
        return gr_no_memory(draft->job->error);
    column lowest[GR_MOST_BASINS + 1]; // the last is for the columns in none
    for (uint32_t at = 0; at <= water->basin_count; at++)
        lowest[at] = (column){INFINITY, INFINITY};
    for (uint32_t at = 0; at < map.count; at++) {
        const column one = map.columns[at];
        if (isinf(one.bed))
            continue;
        column *own = &lowest[gr_basin_under(water->basins, water->basin_count, position_of(&map, at), 0)];
        *own = (column){gr_min(own->bed, one.bed), gr_min(own->spill, gr_max(one.spill, one.bed))};
    }
    const bool is_whole = isinf(box.max.x);
    for (uint32_t at = 0; at < water->basin_count; at++) {
        const bool is_dry = is_whole && lowest[at].spill < lowest[at].bed + least_depth;
        spills[at] = gr_water_height(draft->spec, is_dry ? water->bottom - least_depth : lowest[at].spill);
    }
    return GROTTO_OK;
}

static grotto_status drain(gr_draft *draft, gr_run digs, const pool *water) {
    double levels[GR_MOST_BASINS], spills[GR_MOST_BASINS];
    grotto_edits edits;
    const grotto_status status = gr_draft_edits(draft, gr_draft_now(draft), water->box, &edits);
    for (uint32_t at = 0; at < water->basin_count; at++)
        levels[at] = gr_basin_level(&water->basins[at], water->level, edits);
    grotto_edits_free(&edits);
    GR_TRY(status);
    // Most digs near a pool let no water out, which a map of their own part of it shows.
    GR_TRY(find_spills(draft, water, gr_run_box(draft, digs, draft->cell), spills));
    bool leaks = false;
    for (uint32_t at = 0; at < water->basin_count; at++)
        leaks |= spills[at] < levels[at];
    if (!leaks)
        return GROTTO_OK;
    GR_TRY(find_spills(draft, water, gr_box_grow(water->box, INFINITY), spills));
    for (uint32_t at = 0; at < water->basin_count; at++) {
        const gr_basin basin = water->basins[at];
        if (spills[at] < levels[at] && levels[at] >= water->bottom)
            GR_TRY(
                gr_draft_add(draft, (grotto_edit){GROTTO_MARK, GROTTO_CAPSULE, .from = {basin.x, levels[at], basin.z},
                                                  .to = {basin.x, spills[at], basin.z}, .radius = basin.radius,
                                                  .effect = GROTTO_DRAIN}));
    }
    return GROTTO_OK;
}

grotto_status gr_drain_pools(gr_draft *draft, gr_run digs) {
    pool_search find = {.draft = draft};
    for (uint32_t at = digs.first; at < digs.end; at++)
        GR_TRY(search_along(&find, at));
    for (uint32_t at = 0; at < find.found.count; at++) {
        const gr_arena_mark mark = gr_arena_save(draft->job->scratch);
        GR_TRY(drain(draft, digs, &find.found.items[at]));
        gr_arena_rewind(draft->job->scratch, mark);
    }
    return GROTTO_OK;
}
