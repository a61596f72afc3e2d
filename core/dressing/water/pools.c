#include "dressing/water/pools.h"

// Metres. A drain names its basin by its place.
static const double same_place = 0.001;

uint32_t gr_basin_under(const gr_basin *basins, uint32_t count, gr_vec3 point, double margin) {
    uint32_t deepest = count;
    double least = INFINITY;
    for (uint32_t at = 0; at < count; at++) {
        const double out = gr_flat_distance(point, (gr_vec3){basins[at].x, 0, basins[at].z});
        if (out < basins[at].radius + margin && out / basins[at].radius < least) {
            least = out / basins[at].radius;
            deepest = at;
        }
    }
    return deepest;
}

double gr_basin_level(const gr_pool *pool, uint32_t basin, grotto_edits edits) {
    const gr_vec3 middle = {pool->basins[basin].x, 0, pool->basins[basin].z};
    double level = pool->level;
    for (size_t at = 0; at < edits.count; at++) {
        const grotto_edit *drain = &edits.items[at];
        if (drain->effect == GROTTO_DRAIN && gr_flat_distance(gr_vec3_of(drain->from), middle) < same_place &&
            gr_pool_may_stand_at(pool, drain->from[1]))
            level = gr_min(level, drain->to[1]);
    }
    return level;
}

bool gr_flood_covers(grotto_edits edits, size_t index, gr_vec3 point) {
    const grotto_edit *flood = &edits.items[index];
    if (fabs(point.x - flood->center[0]) > flood->size[0] / 2 + same_place ||
        fabs(point.z - flood->center[2]) > flood->size[2] / 2 + same_place)
        return false;
    for (const grotto_edit *drain = flood + 1; drain < edits.items + edits.count; drain++)
        if (drain->effect == GROTTO_DRAIN && gr_is_same_level(drain->from[1], flood->center[1]) &&
            gr_flat_distance(gr_vec3_of(drain->from), point) < drain->radius)
            return false;
    return true;
}
