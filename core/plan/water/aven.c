// A fall from the roof. It has a shaft of its own, which goes on above all the air round it, so its lip is sure to be
// in rock whatever shape the automata gave the roof.
#include "plan/water/planner.h"

#include "base/hash.h"

// A transect of the low tunnel that brings the water to the shaft.
static gr_transect feeder_at(const gr_stream_sizes *sizes, gr_vec3 at, gr_vec3 forward) {
    return (gr_transect){at,
                         forward,
                         sizes->half_width,
                         .bed = at.y - 0.3 * sizes->unit,
                         .brim = at.y,
                         .bench = at.y + 0.6 * sizes->unit,
                         .bank = 3,
                         .arch_radius = sizes->half_width + sizes->relief,
                         .roof = at.y + 1.4 * sizes->unit,
                         .speed = 1.4,
                         .foam = 0.3};
}

bool gr_cut_aven(gr_water_planner *planner, const gr_waypoint *pool, uint64_t key, gr_transects *transects) {
    const gr_stream_sizes *sizes = &planner->sizes;
    const double unit = sizes->unit, radius = unit * gr_random_between(key, 1, 1.7, 2.3), wide = radius + sizes->relief;
    const double leap = wide, low = sizes->high_bank + sizes->half_width;
    const gr_vec3 forward = pool->forward, middle = gr_add(pool->at, gr_scale(forward, 0.4 * unit));
    if (!gr_has_room_for_air(planner, pool, middle, wide + 3 * unit, low))
        return false;
    gr_vec3 lip = gr_sub(pool->at, gr_scale(forward, leap));
    for (uint32_t at = 0; at < planner->near.slices.count; at++)
        lip.y = gr_max(lip.y, planner->near.slices.items[at]->at.y + planner->near.slices.items[at]->body.above);
    lip.y += planner->clearances->wall + unit * gr_random_between(key, 2, 0.6, 1.5);
    const double top = lip.y + 2 * unit;
    const gr_vec3 under_feeder = gr_add(lip, gr_add(gr_scale(forward, -unit), (gr_vec3){0, -0.5 * unit, 0}));
    if (!gr_has_room_for_air(planner, pool, middle, wide, top + sizes->relief - middle.y) ||
        !gr_has_room_for_air(planner, NULL, under_feeder, 3 * unit, 2.5 * unit))
        return false;

    gr_transect made[6];
    for (int at = 0; at < 3; at++)
        made[at] = feeder_at(sizes, gr_add(lip, gr_scale(forward, (at - 2) * sizes->spacing)), forward);
    made[0].bed = made[0].brim = made[0].bench;
    made[2].link = GR_FALLS;
    made[2].leap = leap;
    // A chute under the fall's arc, as far as the shaft's wall may jut.
    const double chute = 2 * sizes->relief + 0.5 * unit, share = chute / leap;
    made[3] = feeder_at(
        sizes,
        gr_add(lip, (gr_vec3){chute * forward.x, -(lip.y - pool->level) * share * share - unit, chute * forward.z}),
        forward);
    made[3].bed = made[3].brim = made[3].bench = gr_max(made[3].bed, pool->at.y);
    made[3].at.y = pool->level;
    made[3].roof = made[2].roof;
    made[3].link = GR_BREAK;
    for (int at = 4; at < 6; at++) {
        made[at] = (gr_transect){gr_add(middle, gr_scale(forward, (at - 4.5) * 0.2)),
                                 forward,
                                 sizes->half_width,
                                 .bed = middle.y,
                                 .brim = middle.y,
                                 .bench = middle.y,
                                 .arch_radius = radius,
                                 .roof = top,
                                 .link = at == 4 ? GR_AVEN : GR_BREAK};
        made[at].at.y = pool->level;
    }
    for (int at = 0; at < 6; at++)
        planner->out_of_memory |= !GR_PUSH(planner->network->job->scratch, transects, made[at]);
    return true;
}
