// A landform's floor: a height map on the world's axes, which is banked to meet the walks.
#include "plan/forms/builder.h"

static double middle_of(const gr_floor_map *map) {
    return (map->side - 1) / 2.0;
}

gr_vec3 gr_floor_cell(const gr_form_builder *builder, uint32_t x, uint32_t z) {
    const gr_floor_map *map = &builder->landform->floor;
    const gr_vec3 offset = {(x - middle_of(map)) * map->cell, 0, (z - middle_of(map)) * map->cell};
    return gr_into_frame(builder->frame, gr_add(gr_flat(builder->landform->anchor), offset));
}

void gr_lay_floor(gr_form_builder *builder, double (*height)(const void *context, gr_vec3 point), const void *context) {
    const uint32_t side = builder->landform->floor.side;
    for (uint32_t z = 0; z < side; z++)
        for (uint32_t x = 0; x < side; x++)
            builder->heights[z * side + x] =
                (float)gr_max(height(context, gr_floor_cell(builder, x, z)), builder->frame->bottom);
}

gr_vec3 gr_on_floor(const gr_form_builder *builder, gr_vec3 point) {
    const gr_floor_map *map = &builder->landform->floor;
    const gr_vec3 offset = gr_from_anchor(builder, point);
    const double x = gr_clamp(offset.x / map->cell + middle_of(map), 0, map->side - 1.000001);
    const double z = gr_clamp(offset.z / map->cell + middle_of(map), 0, map->side - 1.000001), across = x - floor(x);
    const float *near = builder->heights + (size_t)z * map->side + (size_t)x, *far = near + map->side;
    point.y = gr_lerp(gr_lerp(near[0], near[1], across), gr_lerp(far[0], far[1], across), z - floor(z));
    return point;
}

// Gives the cells under a segment its height in `lows`, and the negative of that in `highs`.
static void stamp(const gr_form_builder *builder, gr_vec3 from, gr_vec3 to, float *lows, float *highs) {
    const gr_floor_map *map = &builder->landform->floor;
    const double lane = builder->clearances->lane;
    const gr_box box = gr_box_union(gr_box_around(gr_from_anchor(builder, from), lane),
                                    gr_box_around(gr_from_anchor(builder, to), lane));
    const gr_floor_patch patch = gr_floor_patch_of(map, box);
    const double slope = fabs(to.y - from.y) / gr_flat_distance(from, to);
    for (uint32_t z = patch.first[1]; z <= patch.last[1]; z++) {
        for (uint32_t x = patch.first[0]; x <= patch.last[0]; x++) {
            const gr_vec3 point = gr_floor_cell(builder, x, z);
            const double share = gr_nearest_share(gr_flat(from), gr_flat(to), point);
            const gr_vec3 nearest = gr_mix(from, to, share);
            const double out = gr_flat_distance(nearest, point);
            if (out > lane)
                continue;
            // Past its ends, the next segment knows better.
            const double doubt = share > 0 && share < 1 ? 0 : out * gr_max(slope, builder->clearances->grade);
            lows[z * map->side + x] = (float)gr_max(lows[z * map->side + x], nearest.y - doubt);
            highs[z * map->side + x] = (float)gr_max(highs[z * map->side + x], -nearest.y - doubt);
        }
    }
}

// Spreads a cone of this fall a cell from every value, by a chamfer transform: one pass forwards, and one back.
static void spread_cones(float *values, int32_t side, float fall) {
    const float diagonal = fall * (float)M_SQRT2;
    for (int32_t way = 1; way >= -1; way -= 2) {
        for (int32_t row = 1; row < side; row++) {
            float *own = values + (ptrdiff_t)(way > 0 ? row : side - 1 - row) * side;
            const float *last = own - (ptrdiff_t)way * side;
            for (int32_t step = 1; step + 1 < side; step++) {
                const int32_t x = way > 0 ? step : side - 1 - step;
                const double straight = gr_max(last[x], own[x - way]) - fall;
                own[x] = (float)gr_max(own[x], gr_max(straight, gr_max(last[x - 1], last[x + 1]) - diagonal));
            }
        }
    }
}

void gr_bank_walks(gr_form_builder *builder, double slope) {
    const gr_floor_map *map = &builder->landform->floor;
    const size_t cells = (size_t)map->side * map->side;
    float *lows = GR_ALLOC(builder->network->job->scratch, float, 2 * cells);
    builder->failed |= !lows;
    if (!lows)
        return;
    float *highs = lows + cells;
    for (size_t at = 0; at < 2 * cells; at++)
        lows[at] = -INFINITY;
    for (const gr_walk *walk = builder->walks.items; walk < builder->walks.items + builder->walks.count; walk++)
        for (const gr_vec3 *point = walk->points; point + 1 < walk->points + walk->count; point++)
            if (point->y - gr_on_floor(builder, *point).y < walk->fill)
                stamp(builder, point[0], point[1], lows, highs);
    spread_cones(lows, (int32_t)map->side, (float)(slope * map->cell));
    spread_cones(highs, (int32_t)map->side, (float)(slope * map->cell));
    for (size_t at = 0; at < cells; at++)
        builder->heights[at] = (float)gr_clamp(builder->heights[at], lows[at], -highs[at]);
}
