// The height of a stream's surface. It follows a gentle floor, goes down a steep one in steps and pools, and cuts
// through a low rise.
//
// A channel is no trap, because the agent can always go down it, and it ends where its banks are low and gentle.
#include "plan/water/planner.h"

#include "base/hash.h"

// Rise over run: of the slowest water, and of the steepest that does not fall.
static const double least_slope = 0.002, steepest_riffle = 0.13;
static const double least_step = 0.35; // metres, for the default sizes

// A lip's banks must hold the water for a little way past it. The last three waypoints hold one pool.
static double highest_at(const gr_waypoint *points, uint32_t count, uint32_t at) {
    if (at + 3 < count)
        return gr_min(points[at].highest, (points[at].highest + points[at + 1].highest) / 2);
    return gr_min(points[count - 3].highest, gr_min(points[count - 2].highest, points[count - 1].highest));
}

// The level of a pool that starts at a waypoint, and is at least two long.
static double pool_level(const gr_water_planner *planner, const gr_waypoint *points, uint32_t count, uint32_t at,
                         uint64_t key) {
    const uint32_t length = 2 + (uint32_t)(gr_hash(key, points[at].slice) % 3);
    double level = highest_at(points, count, at);
    for (uint32_t ahead = 1; ahead < length && at + ahead < count; ahead++) {
        const double lower = gr_min(level, highest_at(points, count, at + ahead));
        if (ahead >= 2 && points[at].rim - lower > 0.55 * planner->sizes.high_bank)
            break;
        level = lower;
    }
    return level;
}

static bool is_near_ford(const gr_waypoint *points, uint32_t count, uint32_t at) {
    return points[at].is_ford || (at > 0 && points[at - 1].is_ford) || (at + 1 < count && points[at + 1].is_ford);
}

// Returns how many of the waypoints can have their levels.
static uint32_t set_levels(const gr_water_planner *planner, gr_waypoint *points, uint32_t count, uint64_t key) {
    const gr_stream_sizes *sizes = &planner->sizes;
    const double deepest =
        planner->network->setting->spec->bounds.min.y + planner->clearances->voxel + sizes->half_width;
    for (uint32_t at = 0; at < count; at++) {
        gr_waypoint *point = &points[at];
        const double highest = highest_at(points, count, at), above = at ? point[-1].level : INFINITY;
        const bool falls = highest < above - steepest_riffle * sizes->spacing;
        point->is_lip = false;
        point->level = falls ? gr_min(pool_level(planner, points, count, at, key), above - least_step * sizes->unit)
                             : gr_min(highest, above - least_slope * sizes->spacing);
        const bool is_forded = is_near_ford(points, count, at);
        if (point->at.y - point->level > (is_forded ? sizes->low_bank : sizes->high_bank) || point->level < deepest ||
            (at && falls && (is_forded || is_near_ford(points, count, at - 1))))
            return at;
        if (at)
            point[-1].is_lip = falls;
    }
    return count;
}

uint32_t gr_level_stream(const gr_water_planner *planner, gr_waypoint *points, uint32_t count, uint64_t key) {
    if (points[0].is_ford || points[1].is_ford)
        return 0;
    // Where it ends changes the levels before that, so this goes on until the two agree.
    while (count >= 4) {
        uint32_t length = set_levels(planner, points, count, key);
        while (length >= 4 && (is_near_ford(points, length, length - 2) ||
                               gr_min(points[length - 2].rim, points[length - 1].rim) - points[length - 1].level >
                                   planner->sizes.low_bank))
            length--;
        if (length == count)
            return count;
        count = length;
    }
    return 0;
}
