#include "pipeline/queries/floor.h"

#include "base/error.h"
#include "nav/paths/flood.h"
#include "pipeline/navigation.h"
#include "pipeline/queries/ray.h"

#include <stdlib.h>

static grotto_status make_tile(grotto_query *query, const grotto_chunk_def *chunk, gr_cached *made) {
    const grotto_query_def *def = &query->def;
    gr_nav_tile tile;
    GR_TRY(gr_stage_tile(def->cave, chunk->key, chunk->edits, def->cache, def->worker, &query->job, &tile));
    const size_t positions = tile.vertex_count * sizeof *tile.positions,
                 triangles = tile.triangle_count * sizeof *tile.triangles;
    gr_nav_tile *kept = malloc(sizeof *kept + positions + triangles);
    if (!kept)
        return gr_no_memory(query->job.error);
    *kept = tile;
    kept->positions = (void *)(kept + 1);
    kept->triangles = (void *)((char *)(kept + 1) + positions);
    if (triangles) {
        memcpy(kept->positions, tile.positions, positions);
        memcpy(kept->triangles, tile.triangles, triangles);
    }
    *made = (gr_cached){kept, sizeof *kept + positions + triangles, free};
    return GROTTO_OK;
}

static const gr_product tile_product = {.layers = GROTTO_LAYER_NAV, .make = make_tile};

static grotto_status copy_tile(void *context, grotto_chunk_key key, gr_arena *arena, gr_nav_tile *tile) {
    grotto_query *query = context;
    const gr_cached *held = NULL;
    GR_TRY(gr_query_hold(query, &tile_product, key, &held));
    *tile = *(const gr_nav_tile *)held->data;
    tile->positions = gr_arena_copy(arena, tile->positions, tile->vertex_count, sizeof *tile->positions);
    tile->triangles = gr_arena_copy(arena, tile->triangles, tile->triangle_count, sizeof *tile->triangles);
    gr_cache_release(query->def.cache, held);
    return tile->positions && tile->triangles ? GROTTO_OK : gr_no_memory(query->job.error);
}

static grotto_status is_clear(void *query, gr_vec3 from, gr_vec3 to, bool *clear) {
    grotto_hit hit;
    GR_TRY(gr_query_cast_ray(query, from, to, GR_BOTH_FACES, &hit));
    *clear = !hit.found;
    return GROTTO_OK;
}

gr_nav_source gr_query_nav_source(grotto_query *query) {
    return (gr_nav_source){copy_tile, is_clear, query, query->def.history, &query->job};
}

static grotto_status flood_box(gr_nav_map *map, gr_vec3 from, gr_box within,
                               grotto_status (*visit)(void *context, const gr_vec3 corners[3]), void *context) {
    gr_nav_place start;
    gr_nav_flood flood = {0};
    GR_TRY(gr_nav_locate_agent(map, from, &start));
    if (start.node != GR_NO_NODE)
        GR_TRY(gr_nav_flood_add(map, &flood, start.node));
    while (flood.done < flood.reached.count) {
        const uint32_t node = flood.reached.items[flood.done++];
        gr_vec3 corners[3];
        gr_nav_node_corners(map, node, corners);
        if (!gr_boxes_overlap(within, gr_triangle_box(corners)))
            continue;
        GR_TRY(visit(context, corners));
        GR_TRY(gr_nav_flood_spread(map, &flood, node, false));
    }
    return GROTTO_OK;
}

grotto_status gr_visit_reachable_floor(grotto_query *query, gr_vec3 from, gr_box within,
                                       grotto_status (*visit)(void *context, const gr_vec3 corners[3]), void *context) {
    const grotto_cave *cave = query->def.cave;
    const gr_nav_links no_links = {0};
    gr_arena arena = {0};
    gr_nav_map map = {cave->resolved, &cave->nav_grid, &no_links, &arena, .source = gr_query_nav_source(query)};
    const grotto_status status = flood_box(&map, from, within, visit, context);
    gr_arena_free(&arena);
    return status;
}
