#include "field/channels.h"

#include "plan/water/waters.h"

static double envelope_across(const gr_transect *transect, double slack) {
    return gr_max(fabs(transect->arch_middle) + transect->arch_radius + slack,
                  transect->half_width + GR_CHANNEL_SHOULDER);
}

// `shared` has what the whole reach shares.
static gr_channel channel_of(gr_channel shared, const gr_watercourse *course, uint32_t at, gr_vec3 anchor) {
    const gr_transect *from = &course->transects[at], *to = from + 1;
    const gr_vec3 start = gr_sub(from->at, anchor), end = gr_sub(to->at, anchor);
    const gr_vec3 forward = gr_normalize(gr_flat(gr_sub(end, start)));
    gr_channel made = shared;
    made.start = gr_plane_through(start, from->forward);
    made.end = gr_plane_through(end, to->forward);
    made.side = gr_plane_through(start, (gr_vec3){-forward.z, 0, forward.x});
    made.start_cap = at == 0 || from[-1].link == GR_BREAK ? 1 : 0;
    made.end_cap = to->link == GR_BREAK ? 1 : 0;
    made.half_width = gr_ramp_between(from->half_width, to->half_width);
    made.bed = gr_ramp_between(from->bed - anchor.y, to->bed - anchor.y);
    made.brim = gr_ramp_between(from->brim - anchor.y, to->brim - anchor.y);
    made.bench = gr_ramp_between(from->bench - anchor.y, to->bench - anchor.y);
    made.roof = gr_ramp_between(from->roof - anchor.y, to->roof - anchor.y);
    made.bank = gr_ramp_between(from->bank, to->bank);
    made.arch_middle = gr_ramp_between(from->arch_middle, to->arch_middle);
    made.arch_radius = gr_ramp_between(from->arch_radius, to->arch_radius);
    made.ford = from->is_ford ? 1 : 0;
    return made;
}

static bool add_reach(gr_window *window, const gr_waters *waters, gr_reach reach, gr_box box, gr_arena *arena) {
    const gr_level *level = window->level;
    const gr_watercourse *course = &waters->courses[reach.course];
    const double step = level->clearances->voxel / GR_SUBCELLS, slack = waters->relief + level->margin;
    const gr_vec3 anchor = gr_snapped(course->transects[reach.first].at, step);
    double lowest = INFINITY, highest = -INFINITY;
    for (uint32_t at = reach.first; at <= reach.last; at++) {
        lowest = gr_min(lowest, course->transects[at].bed - level->margin);
        highest = gr_max(highest, course->transects[at].roof + slack);
    }
    gr_channel shared = {gr_place_near(anchor, step), window->channels.count, .relief = (float)waters->relief,
                         .lowest = (float)(lowest - anchor.y), .highest = (float)(highest - anchor.y)};
    for (uint32_t at = reach.first; at < reach.last; at++) {
        const gr_transect *from = &course->transects[at], *to = from + 1;
        shared.out = (float)gr_max(envelope_across(from, slack), envelope_across(to, slack));
        const double out = GR_MITRE_REACH * shared.out + 0.1;
        gr_footprint footprint = {gr_box_union(gr_box_around(from->at, out), gr_box_around(to->at, out)), anchor};
        footprint.box.min.y = lowest - 0.1;
        footprint.box.max.y = highest + 0.1;
        if (gr_boxes_overlap(footprint.box, box) &&
            !(GR_PUSH(arena, &window->channels, channel_of(shared, course, at, anchor)) &&
              GR_PUSH(arena, &window->footprints[GR_CHANNEL], footprint)))
            return false;
    }
    return true;
}

bool gr_gather_channels(gr_window *window, const gr_region *region, gr_box box, gr_arena *arena) {
    const gr_waters *waters = region->waters;
    if (!waters || !waters->reach_count)
        return true;
    gr_ids found = {0};
    bool complete = gr_index_find_in_order(
        &waters->index, gr_box_grow(box, 2 * (window->level->margin + GR_CHANNEL_SHOULDER)), arena, &found);
    for (uint32_t at = 0; complete && at < found.count; at++)
        if (found.items[at] >= waters->pool_count)
            complete = add_reach(window, waters, waters->reaches[found.items[at] - waters->pool_count], box, arena);
    return complete;
}
