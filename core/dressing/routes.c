#include "dressing/routes.h"

#include "base/error.h"
#include "plan/events/event.h"
#include "plan/forms/landform.h"
#include "plan/water/waters.h"

static const double twilight = 18; // metres that daylight reaches past an entrance's chamber

typedef struct gatherer {
    const gr_clearances *clearances;
    gr_box box;
    const gr_job *job;
    gr_routes *routes;
    bool is_water; // what is being gathered
} gatherer;

static bool add_corridor(const gatherer *gather, gr_vec3 from, gr_vec3 to, double radius, double below, double above) {
    gr_box box = gr_box_union(gr_box_around(from, 0), gr_box_around(to, 0));
    box =
        (gr_box){gr_sub(box.min, (gr_vec3){radius, below, radius}), gr_add(box.max, (gr_vec3){radius, above, radius})};
    return !gr_boxes_overlap(box, gather->box) ||
           GR_PUSH(gather->job->scratch, &gather->routes->corridors,
                   (gr_corridor){box, gr_flat(from), gr_flat(to), radius, to.y - from.y, gather->is_water});
}

static bool add_cladding(const gatherer *gather, gr_cladding cladding) {
    return !gr_box_contains(gather->box, cladding.anchor) ||
           GR_PUSH(gather->job->scratch, &gather->routes->claddings, cladding);
}

static bool add_landform(const gatherer *gather, const gr_chamber *chamber) {
    const gr_landform *landform = chamber->landform;
    for (uint32_t at = 0; at < landform->cladding_count; at++)
        if (!add_cladding(gather, landform->claddings[at]))
            return false;
    return GR_PUSH(gather->job->scratch, &gather->routes->landforms,
                   (gr_form_room){chamber->position, landform->debris, landform->frame.reach,
                                  landform->frame.bottom - gather->clearances->relief, chamber->top,
                                  1.25 * landform->debris_radius, landform->frame.form->holds_water});
}

static bool add_chamber(const gatherer *gather, const gr_chamber *chamber) {
    const gr_clearances *clearances = gather->clearances;
    if (chamber->landform && !add_landform(gather, chamber))
        return false;
    const gr_vec3 middle = {chamber->position.x, chamber->floor, chamber->position.z};
    const double core = gr_poi_air_radius(clearances), top = chamber->position.y + core - chamber->floor;
    return add_corridor(gather, middle, middle,
                        gr_max(core, chamber->has_spawn ? clearances->lane + chamber->pad_spare : 0), 0,
                        gr_max(top, chamber->has_spawn ? clearances->headroom : 0));
}

static bool add_stretch(const gatherer *gather, const gr_passage *passage, gr_stretch stretch) {
    const gr_clearances *clearances = gather->clearances;
    const double core = gr_crawl_radius(clearances);
    bool complete = true;
    for (uint32_t at = 0; complete && at < passage->feature_count; at++)
        if (passage->features[at].cladding && gr_stretch_holds(stretch, &passage->features[at]))
            complete = add_cladding(gather, gr_feature_cladding(&passage->features[at]));
    for (uint32_t at = stretch.first; complete && at < stretch.last; at++) {
        const gr_station *from = &passage->stations[at], *to = from + 1;
        // A surveyed passage promises no walk, but is often the only one there is.
        complete = passage->traverse == GR_WALK || passage->surveyed
                       ? add_corridor(gather, gr_station_floor(from), gr_station_floor(to), clearances->lane, 0,
                                      gr_stretch_headroom(clearances, passage, stretch))
                       : add_corridor(gather, from->centre, to->centre, core, core, core);
    }
    return complete;
}

static grotto_status gather_region(void *context, const gr_region *region) {
    const gatherer *gather = context;
    gr_ids found = {0};
    const gr_box search = gr_box_grow(gather->box, gather->clearances->lane);
    bool complete = gr_index_find_in_order(region->index, search, gather->job->scratch, &found);
    for (uint32_t at = 0; complete && at < found.count; at++) {
        const uint32_t id = found.items[at];
        if (id < region->chamber_count) {
            complete = add_chamber(gather, &region->chambers[id]);
        } else {
            const gr_stretch stretch = region->stretches[id - region->chamber_count];
            complete = add_stretch(gather, &region->passages[stretch.passage], stretch);
        }
    }
    return complete ? GROTTO_OK : gr_no_memory(gather->job->error);
}

// No prop stands in a stream, under a fall, in lava or in a rimstone or plunge pool.
static grotto_status add_reach(void *context, const gr_watercourse *course, gr_reach reach) {
    const gatherer *gather = context;
    for (const gr_transect *from = course->transects + reach.first; from < course->transects + reach.last; from++) {
        const gr_transect *to = from + 1;
        const gr_vec3 end = from->link == GR_FALLS ? gr_add(to->at, gr_scale(from->forward, from->leap)) : to->at;
        if (from->link != GR_AVEN &&
            !add_corridor(
                gather, from->at, end, gr_max(from->half_width, to->half_width) + 0.4 * gather->clearances->voxel,
                gr_max(0, to->at.y - to->bed), gr_max(0, from->bench - from->at.y) + gather->clearances->voxel))
            return gr_no_memory(gather->job->error);
    }
    return GROTTO_OK;
}

static grotto_status add_pool(void *context, const gr_pool *pool) {
    const gatherer *gather = context;
    const bool is_kept_clear =
        pool->fluid.liquid == GR_LAVA || pool->kind == GR_POOL_RIMSTONE || pool->kind == GR_POOL_PLUNGE;
    for (uint32_t at = 0; is_kept_clear && at < pool->basin_count; at++) {
        const gr_vec3 middle = {pool->basins[at].x, pool->level, pool->basins[at].z};
        if (!add_corridor(gather, middle, middle, pool->basins[at].radius, pool->level - pool->bottom, 0))
            return gr_no_memory(gather->job->error);
    }
    return GROTTO_OK;
}

static bool gather_entrances(const gr_dressing *dressing, gr_box box, gr_arena *arena, gr_routes *routes) {
    gr_ids found = {0};
    bool complete = gr_index_find(&dressing->entrance_index, gr_box_grow(box, twilight), arena, &found);
    for (uint32_t at = 0; complete && at < found.count; at++)
        complete = GR_PUSH(arena, &routes->entrances,
                           gr_plan_home(dressing->plan)->chambers[dressing->entrances.items[found.items[at]]]);
    return complete;
}

// A spawn that shapes have moved has no pad, but needs the same room.
static bool add_moved_spawns(const gatherer *gather, const gr_dressing *dressing) {
    const gr_clearances *clearances = gather->clearances;
    gr_box column = gr_box_grow(gather->box, clearances->lane);
    column.max.y = INFINITY; // a spawn may have gone down a pit
    gr_ids found = {0};
    bool complete = gr_index_find_in_order(gr_plan_home(dressing->plan)->index, column, gather->job->scratch, &found);
    for (uint32_t at = 0; complete && at < found.count; at++) {
        const gr_spawn spawn = found.items[at] < dressing->spec->poi_count
                                   ? gr_field_spawn(dressing->field, found.items[at])
                                   : (gr_spawn){0};
        if (spawn.moved)
            complete = add_corridor(gather, spawn.position, spawn.position, clearances->lane, clearances->slab,
                                    clearances->headroom);
    }
    return complete;
}

static bool make_sieve(gr_routes *routes, gr_vec3 origin, gr_arena *arena) {
    if (!gr_sieve_create(origin, routes->corridors.count, arena, &routes->sieve))
        return false;
    for (uint32_t at = 0; at < routes->corridors.count; at++)
        gr_sieve_set(&routes->sieve, at, routes->corridors.items[at].box);
    return true;
}

grotto_status gr_gather_routes(const gr_dressing *dressing, int32_t lod, gr_box box, const gr_job *job,
                               gr_routes *routes) {
    const gr_plan *plan = dressing->plan;
    const gr_clearances *clearances = &dressing->clearances;
    *routes = (gr_routes){0};
    gatherer gather = {clearances, box, job, routes, false}, waters = {clearances, box, job, routes, true};
    GR_TRY(gr_plan_visit_regions(plan, gr_box_grow(box, clearances->lane), job, gather_region, &gather));
    GR_TRY(gr_field_visit_additions(dressing->field, lod, gr_box_grow(box, clearances->lane), job, gather_region,
                                    &gather));
    GR_TRY(gr_visit_waters(plan, box, job, (gr_water_visitor){add_pool, add_reach, &waters}));
    const bool complete = (!dressing->spec->shape_count || add_moved_spawns(&gather, dressing)) &&
                          gather_entrances(dressing, box, job->scratch, routes) &&
                          make_sieve(routes, box.min, job->scratch);
    return complete ? GROTTO_OK : gr_no_memory(job->error);
}

static bool enters(const gr_corridor *corridor, gr_vec3 foot, double radius) {
    const gr_vec3 axis = gr_flat(foot);
    const gr_vec3 nearest = gr_mix(corridor->from, corridor->to, gr_nearest_share(corridor->from, corridor->to, axis));
    return gr_distance(nearest, axis) < corridor->radius + radius;
}

double gr_corridor_top(const gr_routes *routes, gr_vec3 foot, double radius, double height) {
    const gr_box box = {{foot.x - radius, foot.y, foot.z - radius},
                        {foot.x + radius, foot.y + height, foot.z + radius}};
    const gr_sieve_box wanted = gr_sieve_box_of(&routes->sieve, box);
    double top = -INFINITY;
    for (uint32_t first = 0; first < routes->corridors.count; first += GR_SIEVE_GROUP) {
        for (uint64_t near = gr_sift(&routes->sieve, first, &wanted); near; near &= near - 1) {
            const gr_corridor *corridor = &routes->corridors.items[first + (uint32_t)__builtin_ctzll(near) / 8];
            if (gr_boxes_overlap(box, corridor->box) && enters(corridor, foot, radius))
                top = gr_max(top, corridor->box.max.y);
        }
    }
    return top;
}

bool gr_is_in_walk(const gr_corridors *corridors, gr_vec3 point) {
    for (uint32_t at = 0; at < corridors->count; at++) {
        const gr_corridor *corridor = &corridors->items[at];
        if (corridor->is_water || !gr_box_contains(corridor->box, point) || !enters(corridor, point, 0))
            continue;
        const double share = gr_nearest_share(corridor->from, corridor->to, gr_flat(point));
        if (point.y < corridor->box.max.y - gr_max(corridor->rise, 0) + share * corridor->rise)
            return true;
    }
    return false;
}

const gr_form_room *gr_landform_at(const gr_routes *routes, gr_vec3 point) {
    for (uint32_t at = 0; at < routes->landforms.count; at++) {
        const gr_form_room *room = &routes->landforms.items[at];
        if (point.y >= room->bottom && point.y <= room->top && gr_flat_distance(point, room->middle) < room->radius)
            return room;
    }
    return NULL;
}

bool gr_is_near_debris(const gr_routes *routes, gr_box box) {
    for (uint32_t at = 0; at < routes->landforms.count; at++)
        if (gr_debris_at(routes, gr_box_nearest(box, routes->landforms.items[at].summit)) > 0)
            return true;
    return false;
}

double gr_debris_at(const gr_routes *routes, gr_vec3 point) {
    double share = 0;
    for (uint32_t at = 0; at < routes->landforms.count; at++) {
        const gr_form_room *room = &routes->landforms.items[at];
        if (room->debris_radius > 0 && point.y >= room->bottom && point.y <= room->top)
            share = gr_max(share, 1 - gr_flat_distance(point, room->summit) / room->debris_radius);
    }
    return share;
}

double gr_daylight(const gr_routes *routes, gr_vec3 point) {
    double light = 0;
    for (uint32_t at = 0; at < routes->entrances.count; at++) {
        const gr_chamber *entrance = &routes->entrances.items[at];
        const gr_vec3 offset = gr_sub(point, entrance->position);
        // Height counts double: a floor that is close above or below may have rock between.
        const double distance = gr_length((gr_vec3){offset.x, 2 * offset.y, offset.z});
        light = gr_max(light, 1 - gr_max(distance - entrance->span, 0) / twilight);
    }
    return light;
}
