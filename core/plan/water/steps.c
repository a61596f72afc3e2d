// The water at a passage's step: it comes out of the wall, runs along the gutter, and falls into the plunge pool.
#include "plan/events/event.h"
#include "plan/water/planner.h"

#include "base/hash.h"
#include "plan/water/standing.h"

enum {
    GUTTER = 2,        // links before the lip that run straight
    FEEDER = 7,        // and in all
    WIDEST_SWING = 60, // degrees round the pool from the gutter
    RIM_POINTS = 24,
};

// Whether the ramp, or the passage below it, would cut into the banks of a stream at this point.
static bool is_undercut(const gr_water_planner *planner, const gr_passage *passage, const gr_event *step,
                        gr_vec3 point) {
    const double banks = planner->sizes.half_width + 1.5 * planner->clearances->voxel;
    for (const gr_station *station = passage->stations + step->first; station <= passage->stations + step->last;
         station++) {
        const double air = station->half_width + 0.5 * gr_station_relief(planner->clearances, station);
        if (gr_station_floor(station).y < point.y + planner->sizes.freeboard &&
            gr_flat_distance(station->centre, point) < air + banks)
            return true;
    }
    return false;
}

// The same for the lip and the transect before it, where the ramp is at its lowest.
static bool is_spout_undercut(const gr_water_planner *planner, const gr_passage *passage, const gr_event *step,
                              gr_vec3 lip, gr_vec3 forward) {
    return is_undercut(planner, passage, step, lip) ||
           is_undercut(planner, passage, step, gr_sub(lip, gr_scale(forward, planner->sizes.spacing)));
}

// Whether the feeder has room at a transect. It may share air with a space that its passage meets, but would drain into
// one whose floor is lower.
static bool holds_feeder(gr_water_planner *planner, const gr_waypoint *beside, const gr_transect *feeder) {
    const gr_stream_sizes *sizes = &planner->sizes;
    if (!gr_has_room_for_air(planner, beside, feeder->at, feeder->arch_radius + sizes->relief, 2 * sizes->unit))
        return false;
    const gr_slice *own = &planner->network->obstacles.slices.items[beside->slice];
    const double wet = feeder->half_width + planner->clearances->voxel;
    for (uint32_t at = 0; at < planner->near.slices.count; at++) {
        const gr_slice *other = planner->near.slices.items[at];
        if ((other->from != own->from || other->to != own->to) && other->at.y < feeder->at.y &&
            gr_flat_distance(other->at, feeder->at) < other->body.radius + wet)
            return false;
    }
    return true;
}

// From the lip upstream, turning away from the walk. Returns how many have room.
static int trace_feeder(gr_water_planner *planner, const gr_waypoint *beside, const gr_event *step,
                        gr_transect feeder[FEEDER + 1]) {
    const gr_stream_sizes *sizes = &planner->sizes;
    const gr_vec3 gutter = gr_normalize(gr_flat(gr_sub(step->pool, step->lip)));
    const double side =
        gr_cross(gutter, gr_sub(step->lip, beside->passage->stations[beside->station].centre)).y > 0 ? -1 : 1;
    const double out = gr_flat_distance(step->lip, step->pool) + 0.6 * sizes->unit;
    // It comes in as near to the gutter as leaves it a bank on the side of the ramp.
    gr_vec3 forward, at;
    int swing = 0;
    do {
        swing += 10;
        forward = gr_turned(gutter, -side * swing);
        at = gr_sub(step->pool, gr_scale(forward, out));
        at.y = step->lip.y - 0.5 * sizes->freeboard; // under the gutter's floor, which so is its bank
    } while (swing < WIDEST_SWING && is_spout_undercut(planner, beside->passage, step, at, forward));
    if (is_spout_undercut(planner, beside->passage, step, at, forward))
        return 0;
    for (int count = 0; count <= FEEDER; count++) {
        feeder[count] = gr_feeder_at(sizes, at, forward);
        feeder[count].bed = at.y - 0.6 * sizes->gentle * sizes->half_width;
        feeder[count].bank = sizes->gentle;
        feeder[count].bench = at.y + sizes->low_bank;
        feeder[count].arch_radius += sizes->gap;
        feeder[count].passage = beside->passage;
        feeder[count].foam = count ? 0 : 0.3;
        if (count > 0 && !holds_feeder(planner, beside, &feeder[count]))
            return count;
        const double turn = count + 1 < GUTTER || count > GUTTER + 2 ? 0 : -13 * side;
        forward = gr_turned(forward, turn);
        at = gr_sub(at, gr_scale(forward, sizes->spacing));
        forward = gr_turned(forward, turn);
    }
    return FEEDER + 1;
}

// Where a passage is wide or bends, its way on down cuts into the pool's rim. Returns the Y at which water would spill.
static double lowest_rim(gr_water_planner *planner, const gr_event *step) {
    const gr_vec3 out = {step->pool_radius + planner->clearances->voxel, 0, 0};
    gr_vec3 rim[RIM_POINTS];
    for (int at = 0; at < RIM_POINTS; at++)
        rim[at] = gr_add(step->pool, gr_turned(out, 360.0 * at / RIM_POINTS));
    return gr_spill_height(planner, rim, RIM_POINTS);
}

static void fill_step(gr_water_planner *planner, const gr_passage *passage, const gr_event *step, uint64_t key) {
    const gr_network *network = planner->network;
    const uint32_t middle = (step->first + step->last) / 2;
    const gr_waypoint beside = {step->lip, .passage = passage, .station = middle,
                                .slice = passage->first_slice + middle, .is_at_step = true};
    const gr_basin basin = {step->pool.x, step->pool.z, step->pool_radius};
    gr_pool pool = {key,
                    gr_fluid_at(network->setting, step->pool),
                    gr_level_under(network->setting->spec, lowest_rim(planner, step)),
                    step->pool.y - step->pool_depth,
                    gr_arena_copy(network->kept, &basin, 1, sizeof basin),
                    1,
                    gr_box_around(step->pool, step->pool_radius),
                    .kind = GR_POOL_PLUNGE};
    // A fall needs some water to land in.
    if (pool.level <= pool.bottom + 0.3 * step->pool_depth ||
        gr_nears_a_way_out(planner, step->pool, step->pool_radius))
        return;
    planner->out_of_memory |= !pool.basins || !GR_PUSH(network->working, &planner->pools, pool);

    gr_transect feeder[FEEDER + 1];
    gr_transects transects = {0};
    const int count = trace_feeder(planner, &beside, step, feeder);
    if (count <= GUTTER)
        return;
    feeder[count - 1].bed = feeder[count - 1].brim = feeder[count - 1].bench;
    for (int at = count - 1; at > 0; at--)
        gr_add_transect(planner, &transects, feeder[at]);
    feeder[0].plunge = pool.level - pool.bottom;
    gr_add_fall(planner, feeder[0], 0.6 * planner->sizes.unit + 0.62 * step->pool_radius, 0.9 * planner->sizes.unit,
                pool.level, &transects);
    gr_keep_watercourse(planner, &transects, pool.fluid, key);
}

void gr_fill_steps(gr_water_planner *planner) {
    const gr_setting *setting = planner->network->setting;
    const gr_region *region = planner->region;
    const gr_arena_mark mark = gr_arena_save(planner->network->job->scratch);
    for (const gr_passage *passage = region->passages; passage < region->passages + region->passage_count; passage++) {
        for (const gr_event *event = passage->events; event < passage->events + passage->event_count; event++) {
            const uint64_t key = gr_hash(gr_stream_key(setting->spec, passage), event->first);
            if (event->kind == GR_EVENT_STEP && gr_random(key, 0) < gr_water_spec_at(setting, event->pool)->streams)
                fill_step(planner, passage, event, key);
            gr_rewind_water(planner, mark);
        }
    }
}
