#include "nav/paths/map.h"

#include "base/error.h"

#include <grotto/nav.h>

// Metres. A triangle that comes this near to a barrier counts as cut by it.
static const double touch = 0.02;

// Stands for two barriers in one triangle. Every point is on its plane, so the triangle has no floor on either side.
static const gr_nav_barrier everywhere;

uint32_t gr_nav_node_of(const gr_map_tile *tile, uint32_t triangle) {
    return tile->first_node + (tile->cuts ? 2 * triangle : triangle);
}

// From whole lattice steps, so that two tiles give a vertex the very same coordinates.
void gr_nav_triangle_corners(const gr_nav_map *map, const gr_map_tile *tile, uint32_t triangle, gr_vec3 corners[3]) {
    const gr_vec3 origin = gr_scale((gr_vec3){tile->key.x, tile->key.y, tile->key.z}, GR_CHUNK_STEPS);
    for (int corner = 0; corner < 3; corner++) {
        const int16_t *at = tile->mesh.positions[tile->mesh.triangles[triangle].corners[corner]];
        corners[corner] =
            gr_scale(gr_add(origin, (gr_vec3){at[0], at[1], at[2]}), gr_step_size(map->grid->voxel_size, 0));
    }
}

void gr_nav_node_corners(const gr_nav_map *map, uint32_t node, gr_vec3 corners[3]) {
    const gr_nav_node *own = &map->nodes.items[node];
    gr_nav_triangle_corners(map, map->tiles.items[own->tile], own->triangle, corners);
}

bool gr_nav_tiles_in(const gr_nav_map *map, gr_box box, grotto_chunk_key *first, grotto_chunk_key *last) {
    const gr_nav_grid *grid = map->grid;
    const double size = gr_chunk_size(grid->voxel_size, 0), half_cell = grid->cell_size / 2;
    box = (gr_box){gr_add(box.min, (gr_vec3){half_cell, -grid->overhang * grid->unit_size, half_cell}),
                   gr_add(box.max, (gr_vec3){half_cell, 0, half_cell})};
    box = gr_box_intersection(gr_box_intersection(box, gr_box_grow(map->spec->bounds, size)),
                              gr_box_around((gr_vec3){0}, (GROTTO_MAX_CHUNK_INDEX - 1) * size));
    if (gr_box_is_empty(box))
        return false;
    *first = gr_key_at(size, box.min);
    *last = gr_key_at(size, box.max);
    return true;
}

static bool is_cut(const gr_nav_barrier *barrier, const gr_vec3 corners[3]) {
    gr_box met = gr_box_empty(); // on the barrier's plane: along it in X, and above its floor in Y
    for (int corner = 0; corner < 3; corner++) {
        const gr_vec3 a = corners[corner], b = corners[(corner + 1) % 3];
        const double from = gr_barrier_distance(barrier, a), to = gr_barrier_distance(barrier, b);
        if (fabs(from) > touch && from * to >= 0)
            continue;
        const gr_vec3 point = from * to < 0 ? gr_mix(a, b, from / (from - to)) : a;
        met = gr_box_union(
            met, gr_box_around((gr_vec3){gr_barrier_offset(barrier, point), point.y - barrier->floor.y, 0}, 0));
    }
    return gr_boxes_overlap(
        met, (gr_box){{-barrier->half_width, -barrier->below, 0}, {barrier->half_width, barrier->above, 0}});
}

static bool apply_links(gr_nav_map *map, gr_map_tile *tile) {
    const gr_nav_grid *grid = map->grid;
    gr_box box = gr_box_grow(gr_chunks_box(grid->voxel_size, tile->key, tile->key), grid->cell_size);
    box.max.y += grid->overhang * grid->unit_size;
    gr_ids near = {0};
    if (!gr_index_find(&map->links->drop_index, box, map->arena, &tile->drops) ||
        !gr_index_find(&map->links->barrier_index, box, map->arena, &near))
        return false;
    if (!near.count)
        return true;
    tile->cuts = GR_ZEROED(map->arena, const gr_nav_barrier *, tile->mesh.triangle_count);
    for (uint32_t triangle = 0; tile->cuts && triangle < tile->mesh.triangle_count; triangle++) {
        gr_vec3 corners[3];
        gr_nav_triangle_corners(map, tile, triangle, corners);
        for (uint32_t at = 0; at < near.count; at++) {
            const gr_nav_barrier *barrier = &map->links->barriers.items[near.items[at]];
            if (is_cut(barrier, corners))
                tile->cuts[triangle] = tile->cuts[triangle] ? &everywhere : barrier;
        }
    }
    return tile->cuts;
}

static bool add_nodes(gr_nav_map *map, gr_map_tile *tile) {
    const uint32_t count = tile->mesh.triangle_count;
    tile->first_node = map->nodes.count;
    tile->across = gr_arena_alloc(map->arena, count, sizeof *tile->across);
    tile->on_wall = GR_ZEROED(map->arena, bool, tile->mesh.vertex_count);
    if (!tile->across || !tile->on_wall || (count && !apply_links(map, tile)))
        return false;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        const gr_nav_triangle *own = &tile->mesh.triangles[triangle];
        for (int edge = 0; edge < 3; edge++) {
            tile->across[triangle][edge] = GR_NO_NODE - 1;
            if (own->beside[edge] == GR_NAV_WALL)
                tile->on_wall[own->corners[edge]] = tile->on_wall[own->corners[(edge + 1) % 3]] = true;
        }
        gr_nav_node node = {(uint16_t)map->tiles.count, (uint16_t)triangle,
                            .side = (int8_t)(tile->cuts && tile->cuts[triangle]), .parent = GR_NO_NODE,
                            .cost = INFINITY};
        for (int side = 0; side < (tile->cuts ? 2 : 1); side++, node.side = (int8_t)-node.side)
            if (!GR_PUSH(map->arena, &map->nodes, node))
                return false;
    }
    return true;
}

static bool is_full(const gr_nav_map *map) {
    return map->tiles.count == GROTTO_MAX_PATH_CHUNKS || map->nodes.count > GROTTO_MAX_PATH_TRIANGLES;
}

grotto_status gr_nav_give_up(const gr_nav_map *map) {
    return gr_fail(map->source.job->error, GROTTO_OVER_LIMIT,
                   "The search was given up at the limit of %d chunks or %d triangles, so there may still be a way. "
                   "Ask for one between nearer points.",
                   GROTTO_MAX_PATH_CHUNKS, GROTTO_MAX_PATH_TRIANGLES);
}

grotto_status gr_nav_look_into(gr_nav_map *map, grotto_chunk_key key, gr_map_tile **tile) {
    const uint32_t number = gr_key_map_get(&map->numbers, key);
    *tile = number ? map->tiles.items[number - 1] : NULL;
    if (number || (map->frozen && (!map->spare || is_full(map))))
        return GROTTO_OK;
    map->spare -= map->frozen;
    const gr_job *job = map->source.job;
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    if (is_full(map))
        return gr_nav_give_up(map);
    gr_map_tile *added = GR_ZEROED(map->arena, gr_map_tile, 1);
    if (!added)
        return gr_no_memory(job->error);
    added->key = key;
    GR_TRY(map->source.copy_tile(map->source.context, key, map->arena, &added->mesh));
    if (!add_nodes(map, added) || !GR_PUSH(map->arena, &map->tiles, added) ||
        !gr_key_map_add(&map->numbers, map->arena, key, map->tiles.count))
        return gr_no_memory(job->error);
    *tile = added;
    return GROTTO_OK;
}
