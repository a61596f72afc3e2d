// The ways out of a node: to the triangles beside it, in its own tile or across a seam, and down drops.
#include "nav/paths/map.h"

#include "base/error.h"

// Metres that a portal keeps from a barrier, so that its two sides share no point.
static const double barrier_gap = 0.01;

// The node of the triangle in `tile` that has the seam from `a` to `b` the other way round.
static uint32_t find_twin(const gr_nav_map *map, const gr_map_tile *tile, gr_vec3 a, gr_vec3 b) {
    const double climb = map->grid->climb * map->grid->unit_size;
    for (uint32_t triangle = 0; triangle < tile->mesh.triangle_count; triangle++) {
        for (int edge = 0; edge < 3; edge++) {
            if (tile->mesh.triangles[triangle].beside[edge] != GR_NAV_SEAM)
                continue;
            gr_vec3 corners[3];
            gr_nav_triangle_corners(map, tile, triangle, corners);
            const gr_vec3 c = corners[edge], d = corners[(edge + 1) % 3];
            if (c.x == b.x && c.z == b.z && d.x == a.x && d.z == a.z && fabs(c.y - b.y) <= climb &&
                fabs(d.y - a.y) <= climb)
                return gr_nav_node_of(tile, triangle);
        }
    }
    return GR_NO_NODE;
}

// The tile beyond is in the column of chunks just outside the edge. Most often it is the highest that it can be.
static grotto_status cross_seam(gr_nav_map *map, const gr_map_tile *own, gr_vec3 a, gr_vec3 b, uint32_t *node) {
    const gr_vec3 outwards = gr_normalize((gr_vec3){a.z - b.z, 0, b.x - a.x});
    const gr_vec3 beyond = gr_add(gr_mix(a, b, 0.5), gr_scale(outwards, map->grid->cell_size / 4));
    grotto_chunk_key first, key;
    *node = GR_NO_NODE;
    if (!gr_nav_tiles_in(map, gr_box_around(beyond, 0), &first, &key))
        return GROTTO_OK;
    for (; key.y >= first.y && *node == GR_NO_NODE; key.y--) {
        gr_map_tile *tile = NULL;
        GR_TRY(gr_nav_look_into(map, key, &tile));
        if (tile && tile != own)
            *node = find_twin(map, tile, a, b);
    }
    return GROTTO_OK;
}

// Keeps the part of the portal that is on the node's side of its barrier. False if there is none.
static bool clip(const gr_nav_map *map, uint32_t node, gr_nav_arc *arc) {
    const gr_nav_barrier *cut = gr_nav_cut_of(map, node);
    if (!cut)
        return true;
    const double side = map->nodes.items[node].side, left = side * gr_barrier_distance(cut, arc->left) - barrier_gap,
                 right = side * gr_barrier_distance(cut, arc->right) - barrier_gap;
    if (left * right < 0)
        *(left < 0 ? &arc->left : &arc->right) = gr_mix(arc->left, arc->right, left / (left - right));
    return left > 0 || right > 0;
}

static grotto_status add_falls(gr_nav_map *map, const gr_map_tile *tile, uint32_t node, bool backwards) {
    for (uint32_t at = 0; at < tile->drops.count; at++) {
        const gr_nav_fall *fall = NULL;
        GR_TRY(gr_nav_find_fall(map, tile->drops.items[at], &fall));
        const gr_nav_place *from = backwards ? &fall->bottom : &fall->top, *to = backwards ? &fall->top : &fall->bottom;
        if (from->node == node &&
            !GR_PUSH(map->arena, &map->arcs, (gr_nav_arc){to->node, to->point, to->point, .fall = fall}))
            return gr_no_memory(map->source.job->error);
    }
    return GROTTO_OK;
}

grotto_status gr_nav_find_arcs(gr_nav_map *map, uint32_t node, bool backwards) {
    const uint32_t triangle = map->nodes.items[node].triangle;
    gr_map_tile *tile = map->tiles.items[map->nodes.items[node].tile];
    gr_vec3 corners[3];
    gr_nav_triangle_corners(map, tile, triangle, corners);
    map->arcs.count = 0;
    for (int edge = 0; edge < 3; edge++) {
        const uint16_t beside = tile->mesh.triangles[triangle].beside[edge],
                       *vertices = tile->mesh.triangles[triangle].corners;
        gr_nav_arc whole = {.left = corners[(edge + 1) % 3],
                            .right = corners[edge],
                            .left_on_wall = tile->on_wall[vertices[(edge + 1) % 3]],
                            .right_on_wall = tile->on_wall[vertices[edge]]};
        uint32_t *across = &tile->across[triangle][edge];
        if (beside == GR_NAV_SEAM && (*across == GR_NO_NODE - 1 || (*across == GR_NO_NODE && map->spare)))
            GR_TRY(cross_seam(map, tile, whole.right, whole.left, across));
        whole.to = beside == GR_NAV_SEAM ? *across : beside == GR_NAV_WALL ? GR_NO_NODE : gr_nav_node_of(tile, beside);
        if (whole.to == GR_NO_NODE || !clip(map, node, &whole))
            continue;
        for (uint32_t side = 0; side < (map->nodes.items[whole.to].side ? 2U : 1U); side++) {
            gr_nav_arc arc = whole;
            arc.to += side;
            if (clip(map, arc.to, &arc) && !GR_PUSH(map->arena, &map->arcs, arc))
                return gr_no_memory(map->source.job->error);
        }
    }
    return add_falls(map, tile, node, backwards);
}
