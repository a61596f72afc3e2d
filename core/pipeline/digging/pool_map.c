#include "pipeline/digging/pool_map.h"

gr_box gr_pool_map_box(const gr_pool *pool, double cell) {
    const double spread = gr_pool_spread(cell), lowest = gr_min(pool->level, pool->bottom + GR_BASIN_DEPTH) - spread;
    gr_box box = gr_box_empty();
    for (const gr_basin *basin = pool->basins; basin < pool->basins + pool->basin_count; basin++) {
        const double out = basin->radius + spread;
        box = gr_box_union(
            box, (gr_box){{basin->x - out, lowest, basin->z - out}, {basin->x + out, pool->level, basin->z + out}});
    }
    return box;
}

gr_vec3 gr_pool_cell_middle(const gr_pool_map *map, int32_t index) {
    const int32_t x = map->first.at[0] + index % map->width, z = map->first.at[2] + index / map->width;
    return gr_scale((gr_vec3){x + 0.5, 0, z + 0.5}, map->today.draft->cell);
}

static gr_pool_cell cell_at(const gr_pool *pool, gr_vec3 middle, double cell) {
    gr_pool_cell made = {.owner =
                             (uint8_t)gr_basin_under(pool->basins, pool->basin_count, middle, GR_SHEET_MARGIN * cell)};
    for (uint32_t at = 0; at < pool->basin_count; at++) {
        const gr_basin basin = pool->basins[at];
        if (gr_flat_distance(middle, (gr_vec3){basin.x, 0, basin.z}) < basin.radius + gr_pool_spread(cell))
            made.near |= (uint8_t)(1U << at);
    }
    return made;
}

grotto_status gr_pool_map_open(const gr_draft *draft, const gr_pool *pool, gr_pool_map *map) {
    // Water is never followed out of the pool's box, so a margin spares the search any test of its indexes.
    const gr_box own = gr_pool_map_box(pool, draft->cell), box = gr_box_grow(own, 3 * draft->cell);
    const gr_tiling tiling = {.side = 4 * GR_BRICK};
    *map = (gr_pool_map){pool, own, .today = {draft, tiling, gr_draft_now(draft), .twin = &map->unedited},
                         .unedited = {draft, tiling, {.unedited = true}, .twin = &map->today}};
    int32_t sides[3];
    for (int axis = 0; axis < 3; axis++) {
        map->first.at[axis] = (int32_t)floor(gr_axis(box.min, axis) / draft->cell);
        sides[axis] = (int32_t)ceil(gr_axis(box.max, axis) / draft->cell) - map->first.at[axis] + 1;
    }
    map->width = sides[0];
    map->layers = sides[1];
    map->depth = sides[2];
    const size_t count = (size_t)map->width * (size_t)map->depth, samples = count * (size_t)map->layers;
    map->cells = GR_ALLOC(draft->job->scratch, gr_pool_cell, count);
    map->visits = GR_ALLOC(draft->job->scratch, uint32_t, samples);
    if (!map->cells || !map->visits)
        return gr_no_memory(draft->job->error);
    memset(map->visits, 0, samples * sizeof *map->visits);
    for (size_t at = 0; at < count; at++)
        map->cells[at] = cell_at(pool, gr_pool_cell_middle(map, (int32_t)at), draft->cell);
    return gr_pool_map_read_marks(map);
}

grotto_status gr_pool_map_read_marks(gr_pool_map *map) {
    const gr_draft *draft = map->today.draft;
    const int32_t count = map->width * map->depth;
    grotto_edits edits;
    const grotto_status status = gr_draft_marks(draft, map->box, &edits);
    for (uint32_t at = 0; at < map->pool->basin_count; at++)
        map->levels[at] = gr_basin_level(map->pool, at, edits);
    for (int32_t at = 0; at < count; at++)
        map->cells[at].flooded = -INFINITY;
    for (size_t mark = 0; mark < edits.count; mark++) {
        const double level = edits.items[mark].center[1];
        if (edits.items[mark].effect != GROTTO_FLOOD || !gr_pool_may_stand_at(map->pool, level))
            continue;
        for (int32_t at = 0; at < count; at++)
            if (gr_flood_covers(edits, mark, gr_pool_cell_middle(map, at)))
                map->cells[at].flooded = level;
    }
    grotto_edits_free(&edits);
    return status;
}
