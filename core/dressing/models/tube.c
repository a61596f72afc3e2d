#include "base/trig.h"
#include "dressing/models/sculpt.h"

static void join(const gr_tube *tube, uint32_t upper, uint32_t count) {
    gr_sculpt *sculpt = tube->sculpt;
    const bool is_glowing = sculpt->is_glowing;
    for (uint32_t side = 0; side < tube->sides; side++) {
        sculpt->is_glowing = is_glowing && !(tube->striped && side % 2);
        gr_sculpt_quad(sculpt, tube->first + side % tube->count, upper + side % count, upper + (side + 1) % count,
                       tube->first + (side + 1) % tube->count);
    }
    sculpt->is_glowing = is_glowing;
}

void gr_tube_ring(gr_tube *tube, gr_vec3 centre, double radius, gr_vec3 colour) {
    gr_sculpt *sculpt = tube->sculpt;
    const uint32_t first = sculpt->point_count, count = radius > 0 ? tube->sides : 1;
    if (!gr_sculpt_has_room(sculpt, count))
        return;
    const uint64_t key = tube->key = tube->is_fluted && tube->count ? tube->key : gr_sculpt_key(sculpt);
    // Each ring's first point is carried over from the last one's, so that the tube does not twist.
    const gr_vec3 guide = tube->count ? tube->side : gr_random_in_cube(~key);
    const gr_vec3 across = gr_normalize(gr_cross(guide, tube->axis));
    tube->side = gr_cross(tube->axis, across);
    for (uint32_t side = 0; side < count; side++) {
        const double bearing = 360 * (side + (tube->striped && side % 2 ? 0.55 : 0)) / tube->sides,
                     lump = tube->lumps * gr_random_between(key, side, -1, 1);
        const gr_vec3 out = gr_add(gr_scale(tube->side, gr_cos(bearing)), gr_scale(across, gr_sin(bearing)));
        gr_sculpt_point(sculpt, (gr_point){.position = gr_add(centre, gr_scale(out, radius * (1 + lump))),
                                           .colour = gr_scale(colour, 1 + lump)});
    }
    if (tube->count)
        join(tube, first, count);
    tube->first = first;
    tube->count = count;
}
