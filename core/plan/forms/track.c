#include "plan/forms/track.h"

gr_vec3 gr_track_point(const gr_track *track, double run, double out) {
    const double half = gr_track_length(track) / 2, laps = floor((run + track->straight) / half);
    const double along = run - laps * half, sign = (int64_t)laps & 1 ? -1 : 1;
    const double radius = track->radius + out + track->wobble * gr_noise1(track->key, run / (1.5 * track->radius));
    const double turned = gr_max(0, along - track->straight) / track->radius * (180 / M_PI);
    return gr_scale(gr_add((gr_vec3){gr_min(along, track->straight), 0, 0}, gr_polar(radius, turned - 90, 0)), sign);
}

gr_entry gr_track_entry(const gr_track *track, double from, double to, double y) {
    const gr_vec3 first = gr_track_point(track, from, 0), last = gr_track_point(track, to, 0);
    const double start = gr_atan2(first.z, first.x), turn = gr_atan2(last.z, last.x) - start;
    const double spread = to > from ? (turn < 0 ? turn + 360 : turn) / 2 : 0;
    return (gr_entry){y, start + spread, spread};
}

// Blocks of uneven size that reach back into the wall, and are undercut towards it. They hide the corridor's slab.
static void lay_shelf(gr_form_builder *builder, gr_walk walk, double shelf, double outwards) {
    const gr_clearances *clearances = builder->clearances;
    for (uint32_t at = 0; at + 1 < walk.count; at += 2) {
        const uint64_t key = gr_hash(builder->frame->key, 2000 + builder->parts.count);
        const gr_vec3 from = walk.points[at], to = walk.points[at + 2 < walk.count ? at + 2 : at + 1];
        const gr_vec3 along = gr_sub(to, from),
                      side = gr_scale(gr_normalize((gr_vec3){along.z, 0, -along.x}), outwards);
        const gr_vec3 up = gr_scale(gr_normalize(gr_cross(along, side)), outwards);
        const double jut = shelf * gr_random_between(key, 0, 1, 1.3), back = 2 * clearances->lane;
        const double thick = clearances->slab * gr_random_between(key, 1, 0.95, 1.35);
        gr_add_block(
            builder, GR_PART_BEDROCK,
            (gr_block_def){
                .centre = gr_add(gr_raised(gr_mix(from, to, 0.5), -thick / up.y - 0.15 * clearances->slab),
                                 gr_scale(side, (back - jut) / 2)),
                .half = {0.5 * gr_length(along) + 0.6 * clearances->lane, thick, (back + jut) / 2 - 0.45 * thick},
                .up = up,
                .bearing = gr_atan2(along.z, along.x),
                .taper = -0.45,
                .chips = 0.3,
                .key = key,
            });
    }
}

gr_walk gr_lay_ledge(gr_form_builder *builder, const gr_track *track, gr_ledge_def def) {
    const uint32_t legs = (uint32_t)ceil(fabs(def.to - def.from) / (1.5 * builder->clearances->spacing));
    gr_vec3 *points = GR_ALLOC(builder->network->job->scratch, gr_vec3, legs + 1);
    builder->failed |= !points;
    if (!points)
        return (gr_walk){.points = &builder->frame->middle, .count = 1};
    points[0] = def.start;
    for (uint32_t at = 1; at <= legs; at++)
        points[at] = gr_raised(gr_track_point(track, gr_lerp(def.from, def.to, (double)at / legs), 0), def.end_y);
    def.walk.points = points;
    def.walk.count = legs + 1;
    const gr_walk walk = gr_lay_walk(builder, def.walk);
    if (def.shelf > 0)
        lay_shelf(builder, walk, def.shelf, def.to > def.from ? 1 : -1);
    return walk;
}
