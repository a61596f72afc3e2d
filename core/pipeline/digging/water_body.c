// Following water through the samples of air under its surface. The highest layer is moved down to the surface itself,
// so that it has the values from which the sheet is made, and the sheet can end nowhere but in rock.
#include "dressing/water/pools.h"
#include "pipeline/digging/pool_map.h"

// A dug hollow that is larger than both of these swallows a pool, though not a lake.
static const double largest_hollow = 12; // m³
static const double fewest_samples = 8;

typedef struct follower {
    gr_pool_map *map;
    double level, cell;
    int32_t top;                        // the layer at the surface
    uint8_t peers;                      // a bit for each basin whose water stands at least as high
    GR_LIST(gr_sample_at) natural, dug; // reached, and not yet looked round. Places are counted from the map's first
    bool leaks, has_room;
} follower;

static bool is_air(const follower *water, gr_view *view, gr_sample_at place) {
    const bool at_surface = place.at[1] == water->top;
    for (int axis = 0; axis < 3; axis++)
        place.at[axis] += water->map->first.at[axis];
    const double value = gr_view_at(view, place)->value;
    if (!at_surface)
        return value > 0;
    place.at[1]--;
    return gr_lerp(gr_view_at(view, place)->value, value, water->level / water->cell - place.at[1]) > 0;
}

static gr_sample_at corner_of(const follower *water, int32_t cell, int corner) {
    return (gr_sample_at){
        {cell % water->map->width + (corner & 1), water->top, cell / water->map->width + (corner >> 1)}};
}

static int32_t cell_beside(const follower *water, gr_sample_at place, int which) {
    return (place.at[2] - (which >> 1)) * water->map->width + place.at[0] - (which & 1);
}

static bool was_water(const follower *water, int32_t cell) {
    bool found = false;
    for (int corner = 0; corner < 4 && !found; corner++)
        found = is_air(water, &water->map->unedited, corner_of(water, cell, corner));
    return found;
}

static bool is_shown(const follower *water, int32_t index) {
    const gr_pool_map *map = water->map;
    const gr_pool_cell *cell = &map->cells[index];
    return gr_is_same_level(cell->flooded, water->level) ||
           (cell->owner < map->pool->basin_count && gr_is_same_level(map->levels[cell->owner], water->level) &&
            was_water(water, index));
}

static double height_of(const follower *water, gr_sample_at place) {
    return (water->map->first.at[1] + place.at[1]) * water->cell;
}

// Whether a sample of natural air is in a basin. Water leaks into a basin whose own is lower.
static bool enter_basin(follower *water, gr_sample_at place) {
    const gr_pool_map *map = water->map;
    bool found = false;
    for (int which = 0; which < 4 && height_of(water, place) >= map->pool->bottom - water->cell; which++) {
        const uint8_t owner = map->cells[cell_beside(water, place, which)].owner;
        found |= owner < map->pool->basin_count;
        water->leaks |= owner < map->pool->basin_count && place.at[1] == water->top && !(water->peers >> owner & 1);
    }
    return found;
}

static void enter_hollow(follower *water, gr_sample_at place) {
    water->leaks |= height_of(water, place) < water->map->box.min.y;
    for (int which = 0; which < 4; which++) {
        const int32_t index = cell_beside(water, place, which);
        gr_pool_cell *cell = &water->map->cells[index];
        water->leaks |= !(cell->near & water->peers);
        if (place.at[1] == water->top)
            cell->is_bare = !is_shown(water, index);
    }
}

static void visit(follower *water, gr_sample_at place, bool from_hollow) {
    gr_pool_map *map = water->map;
    uint32_t *last =
        &map->visits[((size_t)place.at[1] * (size_t)map->depth + (size_t)place.at[2]) * (size_t)map->width +
                     (size_t)place.at[0]];
    if (place.at[1] > water->top || *last == map->search || !is_air(water, &map->today, place))
        return;
    gr_arena *scratch = map->today.draft->job->scratch;
    if (!is_air(water, &map->unedited, place)) {
        enter_hollow(water, place);
        water->has_room &= GR_PUSH(scratch, &water->dug, place);
    } else if (enter_basin(water, place)) {
        water->has_room &= GR_PUSH(scratch, &water->natural, place);
    } else {
        water->leaks |= from_hollow;
        return;
    }
    *last = map->search;
}

enum {
    NEIGHBOURS = 10
};

// The eight in its layer, which share a cell of the sheet with it, and those below and above.
static gr_sample_at neighbour_of(gr_sample_at place, int which) {
    static const int8_t steps[NEIGHBOURS][3] = {{-1, 0, -1}, {0, 0, -1}, {1, 0, -1}, {-1, 0, 0}, {1, 0, 0},
                                                {-1, 0, 1},  {0, 0, 1},  {1, 0, 1},  {0, -1, 0}, {0, 1, 0}};
    for (int axis = 0; axis < 3; axis++)
        place.at[axis] += steps[which][axis];
    return place;
}

static bool goes_on(const follower *water) {
    return water->has_room && !water->leaks;
}

// A hollow is followed to its end as soon as it is met, so that each is measured by itself.
static void reach(follower *water, gr_sample_at start) {
    const double most = gr_max(largest_hollow / (water->cell * water->cell * water->cell), fewest_samples);
    visit(water, start, false);
    for (uint32_t samples = 0; water->dug.count && goes_on(water);) {
        const gr_sample_at place = water->dug.items[--water->dug.count];
        samples += place.at[1] < water->top;
        water->leaks = samples > most && water->map->pool->kind != GR_POOL_LAKE;
        for (int which = 0; which < NEIGHBOURS; which++)
            visit(water, neighbour_of(place, which), true);
    }
}

// Reaches the air at the corners of the basin's sheet. False if it would have no cell.
static bool start_at_sheet(follower *water, uint32_t basin) {
    const gr_pool_map *map = water->map;
    bool found = false;
    for (int32_t at = 0; at < map->width * map->depth && goes_on(water); at++) {
        const gr_pool_cell *cell = &map->cells[at];
        if (!(cell->owner == basin && was_water(water, at)) &&
            !(cell->near >> basin & 1 && gr_is_same_level(cell->flooded, water->level)))
            continue;
        found = true;
        for (int corner = 0; corner < 4; corner++)
            reach(water, corner_of(water, at, corner));
    }
    return found;
}

grotto_status gr_follow_water(gr_pool_map *map, uint32_t basin, double level, gr_water_state *state) {
    const gr_draft *draft = map->today.draft;
    follower water = {map, level, draft->cell, (int32_t)ceil(level / draft->cell) - map->first.at[1], .has_room = true};
    for (uint32_t at = 0; at < map->pool->basin_count; at++)
        water.peers |= (uint8_t)((map->levels[at] > level || gr_is_same_level(map->levels[at], level)) << at);
    map->search++;
    const bool has_sheet = start_at_sheet(&water, basin);
    while (water.natural.count && goes_on(&water)) {
        const gr_sample_at place = water.natural.items[--water.natural.count];
        for (int which = 0; which < NEIGHBOURS; which++)
            reach(&water, neighbour_of(place, which));
    }
    *state = water.leaks ? GR_WATER_LEAKS : has_sheet ? GR_WATER_HELD : GR_WATER_NONE;
    if (!water.has_room)
        return gr_no_memory(draft->job->error);
    return map->today.status != GROTTO_OK ? map->today.status : map->unedited.status;
}
