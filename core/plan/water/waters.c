#include "plan/water/waters.h"

#include "base/error.h"

bool gr_spec_has_water(const gr_spec *spec) {
    bool found = spec->water.enabled;
    for (uint32_t at = 0; at < spec->biome_count; at++)
        found |= spec->biomes[at].water.enabled;
    return found;
}

typedef struct visit {
    gr_box box;
    const gr_job *job;
    gr_water_visitor visitor;
} visit;

static grotto_status visit_region(void *context, const gr_region *region) {
    const visit *tour = context;
    const gr_waters *waters = region->waters;
    const gr_water_visitor visitor = tour->visitor;
    gr_ids near = {0};
    if (!gr_index_find_in_order(&waters->index, tour->box, tour->job->scratch, &near))
        return gr_no_memory(tour->job->error);
    for (uint32_t at = 0; at < near.count; at++) {
        const uint32_t id = near.items[at];
        if (id < waters->pool_count && visitor.pool) {
            GR_TRY(visitor.pool(visitor.context, &waters->pools[id]));
        } else if (id >= waters->pool_count && visitor.reach) {
            const gr_reach reach = waters->reaches[id - waters->pool_count];
            GR_TRY(visitor.reach(visitor.context, &waters->courses[reach.course], reach));
        }
    }
    return GROTTO_OK;
}

grotto_status gr_visit_waters(const gr_plan *plan, gr_box box, const gr_job *job, gr_water_visitor visitor) {
    return gr_plan_visit_regions(plan, box, job, visit_region, &(visit){box, job, visitor});
}

gr_transect gr_transect_at(const gr_watercourse *course, double place) {
    const gr_transect *from = &course->transects[(uint32_t)place], *to = from + 1;
    const double share = place - floor(place);
    gr_transect mixed = *from;
    if (share == 0)
        return mixed;
    mixed.at = gr_mix(from->at, to->at, share);
    mixed.forward = gr_normalize(gr_mix(from->forward, to->forward, share));
    mixed.half_width = gr_lerp(from->half_width, to->half_width, share);
    mixed.bed = gr_lerp(from->bed, to->bed, share);
    mixed.speed = gr_lerp(from->speed, to->speed, share);
    mixed.foam = gr_lerp(from->foam, to->foam, share);
    return mixed;
}
