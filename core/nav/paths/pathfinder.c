#include "nav/paths/pathfinder.h"

#include "base/error.h"

#include <grotto/nav.h>

enum {
    PATIENCE = 12,       // fruitless tiles before the flood takes turns with the search
    SPARE_TILES = 8,     // for shortcuts, which may clip the corner of a chunk that the search passed by
    SHORTCUT_ROUNDS = 3, // more seldom shorten a path by a centimetre
};

static const double height_tolerance = 0.2; // of the agent's step

static grotto_status locate(gr_pathfinder *finder) {
    gr_nav_place from, to;
    GR_TRY(gr_nav_locate_agent(&finder->map, finder->from, &from));
    GR_TRY(gr_nav_locate_agent(&finder->map, finder->to, &to));
    finder->phase = from.node == GR_NO_NODE || to.node == GR_NO_NODE ? GR_PATH_DONE : GR_PATH_GUIDING;
    if (finder->phase == GR_PATH_DONE)
        return GROTTO_OK;
    // A way crosses every row of chunks between its ends.
    const double rows = gr_max(fabs(to.point.x - from.point.x), fabs(to.point.z - from.point.z)) /
                        gr_chunk_size(finder->map.grid->voxel_size, 0);
    if (rows > GROTTO_MAX_PATH_CHUNKS)
        return gr_nav_give_up(&finder->map);
    GR_TRY(gr_guide_start(&finder->guide, finder->plan, &finder->map, from.point, to.point));
    finder->search = (gr_nav_search){.from = from, .to = to};
    return gr_nav_flood_add(&finder->map, &finder->flood, to.node);
}

static grotto_status start_search(gr_pathfinder *finder) {
    finder->phase = GR_PATH_SEARCHING;
    return gr_search_start(&finder->search, &finder->map, &finder->guide, finder->search.from, finder->search.to);
}

static gr_nav_arc arc_at(gr_nav_place place) {
    return (gr_nav_arc){place.node, place.point, .right = place.point};
}

// Ends the corridor at this place, and appends its line.
static grotto_status end_walk(gr_pathfinder *finder, gr_nav_corridor corridor, gr_nav_place end) {
    gr_nav_map *map = &finder->map;
    const gr_job *job = map->source.job;
    gr_nav_corners corners = {0};
    bool complete = GR_PUSH(job->scratch, &corridor, arc_at(end)) && gr_pull_string(&corridor, job->scratch, &corners);
    for (int round = 0; complete && round < SHORTCUT_ROUNDS && corners.count > 2; round++) {
        GR_TRY(gr_take_shortcuts(map, &corners, job->scratch, &corridor));
        complete = gr_pull_string(&corridor, job->scratch, &corners);
    }
    // The mesh's edge may be a cell nearer to a wall than the agent's radius.
    gr_keep_off_walls(&corridor, map->grid->cell_size);
    return complete && gr_pull_string(&corridor, job->scratch, &corners) &&
                   gr_drape(&corridor, &corners, height_tolerance * map->spec->agent.step, map->arena, &finder->line)
               ? GROTTO_OK
               : gr_no_memory(job->error);
}

// Turns the way that the search has found into walks, with a fall between each two.
static grotto_status follow_parents(gr_pathfinder *finder) {
    gr_nav_map *map = &finder->map;
    const gr_job *job = map->source.job;
    gr_ids way = {0};
    gr_nav_corridor corridor = {0};
    bool complete = GR_PUSH(job->scratch, &corridor, arc_at(finder->search.from));
    for (uint32_t node = finder->search.to.node; complete && node != GR_NO_NODE; node = map->nodes.items[node].parent)
        complete = GR_PUSH(job->scratch, &way, node);
    for (uint32_t left = way.count; complete && left > 1; left--) {
        GR_TRY(gr_nav_find_arcs(map, way.items[left - 1], false));
        const gr_nav_arc *found = map->arcs.items;
        while (found->to != way.items[left - 2])
            found++;
        const gr_nav_arc arc = *found;
        if (arc.fall) {
            GR_TRY(end_walk(finder, corridor, arc.fall->top));
            corridor = (gr_nav_corridor){0};
        }
        complete =
            GR_PUSH(job->scratch, &corridor, arc) && (!arc.fall || GR_PUSH(map->arena, &finder->line, arc.fall->brink));
    }
    return complete ? end_walk(finder, corridor, finder->search.to) : gr_no_memory(job->error);
}

// The guided search has chosen the tiles. The shortest way through them costs little more.
static grotto_status finish(gr_pathfinder *finder) {
    gr_nav_search *search = &finder->search;
    finder->map.frozen = true;
    GR_TRY(gr_search_start(search, &finder->map, NULL, search->from, search->to));
    while (!search->found)
        GR_TRY(gr_search_advance(search));
    finder->map.spare = SPARE_TILES;
    return follow_parents(finder);
}

static grotto_status advance(gr_pathfinder *finder) {
    gr_nav_map *map = &finder->map;
    gr_nav_search *search = &finder->search;
    gr_nav_flood *flood = &finder->flood;
    const uint32_t tiles = map->tiles.count;
    if (search->found || !search->open.count || (!finder->joined && flood->done == flood->reached.count)) {
        finder->phase = GR_PATH_DONE;
        return search->found ? finish(finder) : GROTTO_OK;
    }
    if (finder->fruitless_tiles > PATIENCE && !finder->joined) {
        const uint32_t node = flood->reached.items[flood->done++];
        finder->joined = map->nodes.items[node].cost < INFINITY;
        GR_TRY(gr_nav_flood_spread(map, flood, node, true));
        finder->fruitless_tiles -= map->tiles.count > tiles;
        return GROTTO_OK;
    }
    const double nearest = search->nearest;
    GR_TRY(gr_search_advance(search));
    finder->fruitless_tiles = search->nearest < nearest ? 0 : finder->fruitless_tiles + map->tiles.count - tiles;
    return GROTTO_OK;
}

static size_t work_of(const gr_pathfinder *finder) {
    return (size_t)finder->map.tiles.count + finder->guide.sectors.count;
}

grotto_status gr_find_path(gr_pathfinder *finder, size_t chunks) {
    for (const size_t before = work_of(finder); finder->phase != GR_PATH_DONE && work_of(finder) - before < chunks;) {
        if (finder->phase == GR_PATH_LOCATING)
            GR_TRY(locate(finder));
        else if (finder->phase == GR_PATH_SEARCHING)
            GR_TRY(advance(finder));
        else if (finder->guide.done)
            GR_TRY(start_search(finder));
        else
            GR_TRY(gr_guide_advance(&finder->guide));
    }
    return GROTTO_OK;
}
