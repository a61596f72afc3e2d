// Joins the spec's own POIs to an endless cave: each connected group gets a passage from its first POI to a new
// chamber, which the region round that chamber then links to.
#include "plan/endless/endless.h"

#include "base/error.h"
#include "base/sets.h"
#include "plan/pieces/pieces.h"

enum {
    MOST_PARTS = 512
};

// Tries the POI's own region, and then the eight around it. After each move it starts at the next of them, and after
// every third it looks a region farther.
static grotto_status add_exit(gr_network *home, uint32_t poi, int moves, gr_nodes *nodes, gr_endless *endless) {
    const gr_node from = nodes->items[poi];
    const double side = gr_region_side(&home->setting->clearances);
    const char *name = gr_arena_printf(home->kept, "%s, way out", from.name);
    char pointer[32];
    snprintf(pointer, sizeof pointer, "/pois/%u", poi);
    if (!name)
        return gr_no_memory(home->job->error);
    const int64_t stride = 1 + moves / 3;
    for (int around = moves; around < moves + 9; around++) {
        const gr_region_key key = {(int64_t)floor(from.position.x / side) + stride * ((around + 1) % 3 - 1),
                                   (int64_t)floor(from.position.z / side) + stride * ((around / 3 + 1) % 3 - 1)};
        const gr_outline outline = gr_region_outline(home->setting, key);
        const uint32_t before = nodes->count;
        GR_TRY(gr_scatter_chamber(home, &outline, name, gr_hash(from.key, (uint64_t)around), &from.position, nodes));
        if (nodes->count == before)
            continue;
        GR_TRY(gr_route_link(
            home, &(gr_link){from, nodes->items[before], &gr_plain_link, GR_BY_ANY_MEANS, .pointer = pointer}));
        return GR_PUSH(home->working, &home->ways_out, home->chambers.count - 1) &&
                       GR_PUSH(home->kept, &endless->exits, (gr_exit){key, nodes->items[before], from.name})
                   ? GROTTO_OK
                   : gr_no_memory(home->job->error);
    }
    return gr_fail_at(home->job->error, GROTTO_IMPOSSIBLE, pointer,
                      "There is no room near \"%.80s\" to join it to the endless cave. List first a POI at the edge of "
                      "your own.",
                      from.name);
}

grotto_status gr_add_exits(gr_network *home, const gr_amendments *amendments, gr_nodes *nodes, gr_endless *endless) {
    const gr_spec *spec = home->setting->spec;
    uint32_t *parts = gr_sets_create(home->job->scratch, spec->poi_count), count = spec->poi_count;
    if (!parts)
        return gr_no_memory(home->job->error);
    for (uint32_t at = 0; at < spec->link_count; at++)
        count -= gr_sets_join(parts, spec->links[at].from, spec->links[at].to);
    if (count > MOST_PARTS)
        return gr_fail_at(home->job->error, GROTTO_OVER_LIMIT, "/pois",
                          "The POIs of an endless cave may form at most %d separate groups. Link more of them.",
                          MOST_PARTS);
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        if (gr_set_of(parts, poi) != poi)
            continue;
        const uint32_t from = gr_find_way_out(home, nodes, parts, poi);
        const grotto_status status =
            add_exit(home, from, amendments->exit_moves ? amendments->exit_moves[poi] : 0, nodes, endless);
        home->in_the_way[0] = spec->pois[poi].name;
        GR_TRY(status);
    }
    return GROTTO_OK;
}
