#include "nav/paths/flood.h"

#include "base/error.h"

grotto_status gr_nav_flood_add(gr_nav_map *map, gr_nav_flood *flood, uint32_t node) {
    if (map->nodes.items[node].flooded)
        return GROTTO_OK;
    map->nodes.items[node].flooded = true;
    return GR_PUSH(map->arena, &flood->reached, node) ? GROTTO_OK : gr_no_memory(map->source.job->error);
}

grotto_status gr_nav_flood_spread(gr_nav_map *map, gr_nav_flood *flood, uint32_t node, bool backwards) {
    GR_TRY(gr_nav_find_arcs(map, node, backwards));
    for (uint32_t at = 0; at < map->arcs.count; at++)
        GR_TRY(gr_nav_flood_add(map, flood, map->arcs.items[at].to));
    return GROTTO_OK;
}
