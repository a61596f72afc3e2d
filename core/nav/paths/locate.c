// Finds the place on the mesh that a point stands for.
#include "nav/paths/map.h"

#include "base/error.h"

// A metre of height counts as this much on the map, so a point above the floor is not taken for one on a ledge nearby.
static const double height_weight = 0.25;

// The triangle's point that is nearest on the map.
static gr_vec3 nearest_on(const gr_vec3 corners[3], gr_vec3 point) {
    double areas[3];
    gr_vec3 nearest = corners[0];
    for (int corner = 0; corner < 3; corner++) {
        const gr_vec3 a = corners[(corner + 1) % 3], b = corners[(corner + 2) % 3];
        const gr_vec3 on_edge = gr_mix(a, b, gr_nearest_share(gr_flat(a), gr_flat(b), gr_flat(point)));
        areas[corner] = gr_turn(gr_sub(b, a), gr_sub(point, a));
        if (gr_flat_distance(on_edge, point) < gr_flat_distance(nearest, point))
            nearest = on_edge;
    }
    if (areas[0] < 0 || areas[1] < 0 || areas[2] < 0)
        return nearest;
    point.y = corners[0].y + (areas[1] * (corners[1].y - corners[0].y) + areas[2] * (corners[2].y - corners[0].y)) /
                                 (areas[0] + areas[1] + areas[2]);
    return point;
}

static void try_tile(const gr_nav_map *map, const gr_map_tile *tile, gr_vec3 point, gr_box box, double *least,
                     gr_nav_place *place) {
    for (uint32_t triangle = 0; triangle < tile->mesh.triangle_count; triangle++) {
        gr_vec3 corners[3];
        gr_nav_triangle_corners(map, tile, triangle, corners);
        if (!gr_boxes_overlap(box, gr_triangle_box(corners)))
            continue;
        const gr_vec3 nearest = nearest_on(corners, point);
        const double aside = gr_flat_distance(nearest, point),
                     score = aside + height_weight * fabs(nearest.y - point.y);
        if (score >= *least || aside > box.max.x - point.x || !gr_box_contains(box, nearest))
            continue;
        const gr_nav_barrier *cut = tile->cuts ? tile->cuts[triangle] : NULL;
        *least = score;
        *place =
            (gr_nav_place){gr_nav_node_of(tile, triangle) + (cut && gr_barrier_distance(cut, nearest) < 0), nearest};
    }
}

grotto_status gr_nav_locate(gr_nav_map *map, gr_vec3 point, double reach, double below, double above,
                            gr_nav_place *place) {
    *place = (gr_nav_place){.node = GR_NO_NODE};
    const gr_box box = {gr_sub(point, (gr_vec3){reach, below, reach}), gr_add(point, (gr_vec3){reach, above, reach})};
    grotto_chunk_key first, last, key = {0};
    if (!gr_nav_tiles_in(map, box, &first, &last))
        return GROTTO_OK;
    double least = INFINITY;
    for (key.x = first.x; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++) {
            for (key.z = first.z; key.z <= last.z; key.z++) {
                gr_map_tile *tile = NULL;
                GR_TRY(gr_nav_look_into(map, key, &tile));
                if (tile)
                    try_tile(map, tile, point, box, &least, place);
            }
        }
    }
    return GROTTO_OK;
}

// The mesh keeps up to a radius and two cells from a wall, and within about a step and half a voxel of the floor.
grotto_status gr_nav_locate_agent(gr_nav_map *map, gr_vec3 point, gr_nav_place *place) {
    const gr_agent *agent = &map->spec->agent;
    const double slack = agent->step + map->grid->voxel_size / 2;
    return gr_nav_locate(map, point, (map->grid->radius + 2) * map->grid->cell_size, agent->height + slack, slack,
                         place);
}
