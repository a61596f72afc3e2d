// Plans a region's streams and then its pools, and indexes them.
#include "plan/water/planner.h"

#include "base/error.h"
#include "geology/biomes.h"
#include "plan/shape.h"
#include "plan/volumes/volumes.h"
#include "plan/water/standing.h"

static gr_stream_sizes sizes_of(const gr_spec *spec, const gr_clearances *clearances) {
    // A channel must be about three samples wide to show at all, and wide enough for the agent to walk along.
    gr_stream_sizes sizes = {.unit = gr_max(0.7, gr_max(spec->voxel_size / 0.6, spec->agent.radius / 0.5))};
    sizes.unit = gr_max(sizes.unit, gr_min(1, spec->agent.height / 1.8));
    sizes.half_width = 0.8 * sizes.unit;
    sizes.spacing = 1.25 * sizes.unit;
    sizes.freeboard = gr_max(0.1, 0.3 * spec->voxel_size);
    sizes.gentle = 0.85 * clearances->grade;
    sizes.gap = (sizes.freeboard + 0.08) / sizes.gentle;
    sizes.low_bank = sizes.gap * sizes.gentle + 0.4 * spec->agent.step;
    sizes.high_bank = 2.2 * sizes.unit;
    sizes.margin = gr_max(0.8 * sizes.unit, sizes.gap + 0.2);
    sizes.relief = gr_min(0.45 * sizes.unit, 0.4 * clearances->relief);
    return sizes;
}

const gr_water_spec *gr_water_spec_at(const gr_setting *setting, gr_vec3 place) {
    return &gr_biome_at(setting->biomes, place)->water;
}

gr_fluid gr_fluid_at(const gr_setting *setting, gr_vec3 place) {
    const gr_biome_spec *biome = gr_biome_at(setting->biomes, place);
    return (gr_fluid){biome->water.liquid, .milky = biome->like == GR_BIOME_ICE};
}

static gr_box link_box(double relief, const gr_transect *from) {
    gr_box box = gr_box_empty();
    for (const gr_transect *end = from; end <= from + 1; end++) {
        const double out = fabs(end->arch_middle) + end->arch_radius + relief + end->leap;
        box = gr_box_union(box, (gr_box){{end->at.x - out, gr_min(end->bed, end->at.y - from->plunge), end->at.z - out},
                                         {end->at.x + out, end->roof + relief, end->at.z + out}});
    }
    return box;
}

// A shape may take the bed from under a stream. The channel stays, as shapes change nothing else.
static uint32_t find_last_wet(const gr_water_planner *planner, const gr_transects *transects) {
    const gr_spec *spec = planner->network->setting->spec;
    const double voxel = spec->voxel_size;
    gr_box all = gr_box_empty();
    for (uint32_t at = 0; at + 1 < transects->count; at++)
        all = gr_box_union(all, link_box(planner->sizes.relief, &transects->items[at]));
    uint32_t last = transects->count - 1;
    for (const gr_shape *shape = spec->shapes; shape < spec->shapes + spec->shape_count; shape++) {
        const gr_box cut = gr_box_grow(gr_shape_box(shape), voxel + planner->sizes.spacing);
        if (gr_own_op(&shape->solid) != GROTTO_DIG || !gr_boxes_overlap(cut, all))
            continue;
        for (uint32_t at = 0; at <= last; at++) {
            const gr_transect *here = &transects->items[at];
            gr_box water = gr_box_around(here->at, here->half_width);
            water.min.y = gr_min(here->bed, here->at.y) + planner->sizes.spacing - voxel;
            water.max.y = here->at.y - planner->sizes.spacing;
            if (gr_boxes_overlap(cut, water))
                last = at ? at - 1 : 0;
        }
    }
    // Water soaks away only in a channel, and not at once under a fall.
    for (uint32_t at = last; last + 1 < transects->count && at > 0 && at + 6 > last; at--)
        if (transects->items[at].link != GR_RUNS)
            last = at - 1;
    return last;
}

void gr_keep_watercourse(gr_water_planner *planner, const gr_transects *transects, gr_fluid fluid, uint64_t key) {
    if (planner->out_of_memory)
        return;
    gr_network *network = planner->network;
    const gr_watercourse course = {
        key, fluid, gr_arena_copy(network->kept, transects->items, transects->count, sizeof(gr_transect)),
        transects->count, find_last_wet(planner, transects)};
    planner->out_of_memory |= !course.transects || !GR_PUSH(network->working, &planner->courses, course);
    for (const gr_transect *here = transects->items; here < transects->items + transects->count; here++) {
        gr_slice slice = {.at = gr_add(here->at, gr_scale(gr_transect_side(here), here->arch_middle)),
                          .keeps_off = true,
                          .from = "a stream"};
        slice.at.y = here->bed;
        slice.body =
            (gr_cylinder){here->arch_radius + planner->sizes.relief, 0, here->roof + planner->sizes.relief - here->bed};
        planner->out_of_memory |= !gr_obstacles_add(&network->obstacles, network->working, &slice);
    }
}

static bool add_chamber_pool(gr_water_planner *planner, gr_chamber *chamber) {
    const gr_setting *setting = planner->network->setting;
    if (!gr_sink_basins(planner, chamber))
        return false;
    gr_pool pool = {chamber->key,
                    gr_fluid_at(setting, chamber->position),
                    gr_level_under(setting->spec, chamber->floor),
                    chamber->floor - GR_BASIN_DEPTH,
                    chamber->basins,
                    chamber->basin_count,
                    gr_chamber_box(chamber),
                    .kind = GR_POOL_SHALLOW};
    pool.box.min.y = pool.bottom;
    return !pool.basin_count || GR_PUSH(planner->network->working, &planner->pools, pool);
}

bool gr_index_waters(gr_waters *waters, gr_arena *kept) {
    GR_LIST(gr_reach) reaches = {0};
    bool complete = true;
    for (uint32_t at = 0; complete && at < waters->pool_count; at++)
        complete = gr_index_add(&waters->index, kept, waters->pools[at].box);
    for (uint32_t course = 0; course < waters->course_count; course++) {
        const gr_transect *transects = waters->courses[course].transects;
        for (uint32_t at = 0; complete && at < waters->courses[course].count;) {
            gr_reach reach = {course, at, at};
            gr_box box = gr_box_empty();
            while (transects[reach.last].link != GR_BREAK && reach.last - at < GR_LONGEST_REACH &&
                   gr_dot(transects[at].forward, transects[reach.last].forward) > 0.5)
                box = gr_box_union(box, link_box(waters->relief, &transects[reach.last++]));
            complete =
                reach.last == at || (GR_PUSH_LARGE(kept, &reaches, reach) && gr_index_add(&waters->index, kept, box));
            at = reach.last + (reach.last == at);
        }
    }
    waters->reaches = reaches.items;
    waters->reach_count = reaches.count;
    return complete && gr_index_seal(&waters->index, kept);
}

grotto_status gr_plan_waters(gr_network *network, const gr_region *region, gr_chamber *chambers, gr_waters *waters) {
    const gr_setting *setting = network->setting;
    gr_water_planner planner = {network, region, &setting->clearances,
                                .sizes = sizes_of(setting->spec, &setting->clearances)};
    planner.first_slice = network->obstacles.slices.count;
    // A volume may open the rock under any floor, and the water would drain.
    if (gr_spec_has_water(setting->spec) && !gr_has_volumes(setting->spec)) {
        const gr_arena_mark mark = gr_arena_save(network->job->scratch);
        for (uint32_t at = 0; at < region->chamber_count; at++) {
            if (chambers[at].landform)
                gr_water_landform(&planner, chambers[at].landform);
            gr_rewind_water(&planner, mark);
        }
        gr_fill_steps(&planner);
        gr_plan_streams(&planner);
        GR_TRY(gr_check_cancel(network->job->cancel, network->job->error));
        for (uint32_t at = 0; at < region->chamber_count; at++)
            planner.out_of_memory |= !add_chamber_pool(&planner, &chambers[at]);
        gr_drain_breaches(&planner);
    }
    waters->pools = gr_arena_copy(network->kept, planner.pools.items, planner.pools.count, sizeof(gr_pool));
    waters->courses =
        gr_arena_copy(network->kept, planner.courses.items, planner.courses.count, sizeof(gr_watercourse));
    waters->pool_count = planner.pools.count;
    waters->course_count = planner.courses.count;
    waters->relief = planner.sizes.relief;
    return !planner.out_of_memory && waters->pools && waters->courses ? GROTTO_OK : gr_no_memory(network->job->error);
}
