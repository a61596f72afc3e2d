#include "pipeline/queries/room.h"

#include "plan/endless/endless.h"

#include <stdlib.h>

typedef struct room_search {
    const gr_plan *plan;
    const char *name;
    const gr_region *region;
    const gr_chamber *chamber;
} room_search;

static grotto_status search_region(void *context, const gr_region *region) {
    room_search *search = context;
    for (uint32_t at = 0; at < region->chamber_count && !search->chamber; at++) {
        if (strcmp(region->chambers[at].name, search->name) != 0)
            continue;
        gr_plan_hold_region(search->plan, region);
        search->region = region;
        search->chamber = &region->chambers[at];
    }
    return GROTTO_OK;
}

// What an endless cave's region makes is named with a word and the region's key, as in "chamber -3 12 1". The box is
// at that region's middle, or empty.
static gr_box place_of_name(const grotto_query *query, const char *name) {
    char *end = strchr(name, ' ');
    if (!end)
        return gr_box_empty();
    const double x = (double)strtoll(end, &end, 10), z = (double)strtoll(end, &end, 10);
    const double side = gr_region_side(&query->clearances);
    const gr_vec3 middle = {(x + 0.5) * side, (query->extent.min.y + query->extent.max.y) / 2, (z + 0.5) * side};
    return gr_box_intersection(gr_box_around(middle, 0), query->extent);
}

grotto_status gr_query_hold_room(grotto_query *query, const char *name, const gr_region **region,
                                 const gr_chamber **chamber) {
    room_search search = {query->def.cave->plan, .name = name};
    search_region(&search, gr_plan_home(search.plan));
    const gr_box place = place_of_name(query, name);
    grotto_status status = GROTTO_OK;
    if (!search.chamber && !gr_box_is_empty(place))
        status = gr_plan_visit_regions(search.plan, place, &query->job, search_region, &search);
    if (status != GROTTO_OK && search.region)
        gr_plan_release_region(search.plan, search.region);
    GR_TRY(status);
    *region = search.region;
    *chamber = search.chamber;
    if (!search.chamber)
        return gr_fail_at(query->job.error, GROTTO_INVALID, "/room",
                          "The graph has no node of that name to take as the room: \"%s\".", name);
    return GROTTO_OK;
}
