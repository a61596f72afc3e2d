// Puts a planned drop on the mesh. Edits may have moved its lip or its floor, or filled the air between them.
#include "nav/paths/map.h"

#include "base/error.h"

static const gr_nav_fall none = {.top.node = GR_NO_NODE, .bottom.node = GR_NO_NODE};

// Tries lines along the agent's middle and each side: out to the brink at its knees and at its head, and then down.
static grotto_status has_room(const gr_nav_map *map, const gr_nav_fall *fall, gr_vec3 forwards, bool *clear) {
    const gr_agent *agent = &map->spec->agent;
    const gr_nav_source *source = &map->source;
    *clear = true;
    for (int side = -1; side <= 1; side++) {
        const gr_vec3 aside = gr_scale((gr_vec3){forwards.z, 0, -forwards.x}, 0.7 * side * agent->radius);
        const gr_vec3 knees = {aside.x, 0.4 * agent->height, aside.z}, head = {aside.x, 0.9 * agent->height, aside.z};
        const gr_vec3 lines[3][2] = {{gr_add(fall->top.point, knees), gr_add(fall->brink, knees)},
                                     {gr_add(fall->top.point, head), gr_add(fall->brink, head)},
                                     {gr_add(fall->brink, head), gr_add(fall->bottom.point, knees)}};
        for (int line = 0; line < 3 && *clear; line++)
            GR_TRY(source->is_clear(source->context, lines[line][0], lines[line][1], clear));
    }
    return GROTTO_OK;
}

static grotto_status place_fall(gr_nav_map *map, const gr_nav_drop *drop, gr_nav_fall *fall, bool *possible) {
    const gr_agent *agent = &map->spec->agent;
    const double voxel = map->grid->voxel_size, margin = (map->grid->radius + 2) * map->grid->cell_size;
    const gr_vec3 over_foot = {drop->foot.x, drop->lip.floor.y, drop->foot.z};
    GR_TRY(gr_nav_locate(map, over_foot, gr_flat_distance(drop->lip.floor, drop->foot) + margin,
                         agent->step + voxel / 2, agent->step + voxel / 2, &fall->top));
    if (fall->top.node == GR_NO_NODE)
        return GROTTO_OK;
    fall->brink = gr_add(fall->top.point, gr_scale(drop->lip.normal, margin + agent->radius / 2));
    GR_TRY(gr_nav_locate(map, gr_sub(fall->brink, (gr_vec3){0, agent->step, 0}), margin,
                         agent->fall - agent->step + voxel / 2, 0, &fall->bottom));
    return fall->bottom.node == GR_NO_NODE ? GROTTO_OK : has_room(map, fall, drop->lip.normal, possible);
}

// No edit changes a stand-in, so a ladder is always clear.
static grotto_status place_ladder(gr_nav_map *map, const gr_nav_drop *ladder, gr_nav_fall *fall, bool *possible) {
    const double reach = (map->grid->radius + 2) * map->grid->cell_size + map->grid->voxel_size;
    GR_TRY(gr_nav_locate(map, ladder->lip.floor, reach, reach, reach, &fall->top));
    GR_TRY(gr_nav_locate(map, ladder->foot, reach, reach, reach, &fall->bottom));
    const bool up = fall->bottom.point.y > fall->top.point.y;
    fall->brink = gr_mix(fall->top.point, fall->bottom.point, up ? 0.1 : 0.9);
    fall->brink.y = gr_max(fall->top.point.y, fall->bottom.point.y);
    *possible = fall->top.node != GR_NO_NODE && fall->bottom.node != GR_NO_NODE;
    return GROTTO_OK;
}

grotto_status gr_nav_find_fall(gr_nav_map *map, uint32_t drop, const gr_nav_fall **fall) {
    *fall = &none;
    if (!map->falls && !(map->falls = GR_ZEROED(map->arena, gr_nav_fall, map->links->drops.count)))
        return gr_no_memory(map->source.job->error);
    gr_nav_fall *own = &map->falls[drop];
    if (!own->tried && !map->frozen) {
        bool possible = false;
        const gr_nav_drop *planned = &map->links->drops.items[drop];
        GR_TRY((planned->is_ladder ? place_ladder : place_fall)(map, planned, own, &possible));
        if (!possible)
            *own = none;
        own->tried = true;
    }
    *fall = own->tried ? own : &none;
    return GROTTO_OK;
}
