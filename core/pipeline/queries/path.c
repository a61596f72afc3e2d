// The public face of nav/paths/pathfinder.h.
#include "base/error.h"
#include "nav/paths/pathfinder.h"
#include "pipeline/queries/floor.h"

#include <grotto/nav.h>
#include <stdlib.h>

struct grotto_path_search {
    const grotto_cave *cave; // NULL once it is done, or has failed
    gr_arena arena;
    gr_nav_links links;
    gr_pathfinder finder;
};

static grotto_status check_point(const double point[3], const char *pointer, grotto_error *error) {
    if (gr_box_contains(gr_box_around((gr_vec3){0}, GROTTO_MAX_COORDINATE), gr_vec3_of(point)))
        return GROTTO_OK;
    return gr_fail_at(error, GROTTO_INVALID, pointer, "Each coordinate must be a number within %g of 0.",
                      GROTTO_MAX_COORDINATE);
}

grotto_status grotto_path_search_begin(const grotto_cave *cave, const grotto_path_def *def, grotto_path_search **search,
                                       grotto_error *error) {
    *search = NULL;
    GR_TRY(gr_nav_check_built(error));
    GR_TRY(check_point(def->from, "/from", error));
    GR_TRY(check_point(def->to, "/to", error));
    if (def->closed_count > GROTTO_MAX_CLOSED_LINKS)
        return gr_fail_at(error, GROTTO_OVER_LIMIT, "/closed", "This has %zu names, over the limit of %d.",
                          def->closed_count, GROTTO_MAX_CLOSED_LINKS);
    grotto_path_search *own = calloc(1, sizeof *own);
    if (!own)
        return gr_no_memory(error);
    own->cave = cave;
    own->finder = (gr_pathfinder){cave->plan, gr_vec3_of(def->from), gr_vec3_of(def->to),
                                  .map = {cave->resolved, &cave->nav_grid, &own->links, .arena = &own->arena}};
    const grotto_status status =
        gr_nav_find_links(cave->plan, def->closed, def->closed_count, &own->arena, error, &own->links);
    if (status == GROTTO_OK)
        *search = own;
    else
        grotto_path_search_free(own);
    return status;
}

void grotto_path_search_free(grotto_path_search *search) {
    if (search)
        gr_arena_free(&search->arena);
    free(search);
}

static grotto_status hand_over(const gr_polyline *line, grotto_path *path, grotto_error *error) {
    if (line->count && !(path->points = calloc(line->count, sizeof *path->points)))
        return gr_no_memory(error);
    for (path->count = 0; path->count < line->count; path->count++) {
        const gr_vec3 *point = &line->items[path->count];
        memcpy(path->points[path->count], (double[]){point->x, point->y, point->z}, sizeof *path->points);
        path->length += path->count ? gr_distance(point[-1], *point) : 0;
    }
    return GROTTO_OK;
}

grotto_status grotto_path_search_step(grotto_path_search *search, grotto_query *query, size_t chunks, bool *done,
                                      grotto_path *path, grotto_error *error) {
    *done = false;
    *path = (grotto_path){0};
    if (search->cave != query->def.cave)
        return gr_fail(error, GROTTO_INVALID, "The search has ended, or the query is of another cave.");
    gr_pathfinder *finder = &search->finder;
    gr_query_begin(query, error);
    finder->map.source = gr_query_nav_source(query);
    const grotto_status status = gr_query_end(query, gr_find_path(finder, chunks ? chunks : 1));
    if (status == GROTTO_OK && finder->phase != GR_PATH_DONE)
        return GROTTO_OK;
    search->cave = NULL;
    GR_TRY(status);
    GR_TRY(hand_over(&finder->line, path, error));
    *done = true;
    return GROTTO_OK;
}

grotto_status grotto_query_path(grotto_query *query, const grotto_path_def *def, grotto_path *path,
                                grotto_error *error) {
    *path = (grotto_path){0};
    grotto_path_search *search = NULL;
    bool done = false;
    GR_TRY(grotto_path_search_begin(query->def.cave, def, &search, error));
    const grotto_status status = grotto_path_search_step(search, query, SIZE_MAX, &done, path, error);
    grotto_path_search_free(search);
    return status;
}

void grotto_path_free(grotto_path *path) {
    if (!path)
        return;
    free(path->points);
    *path = (grotto_path){0};
}
