// The rules for which slices may overlap, as ranges of forbidden heights.
#include "plan/passages/obstacles.h"

#include "plan/pieces/pieces.h"

gr_box gr_slice_box(const gr_slice *slice) {
    const double radius = gr_max(slice->body.radius, slice->core.radius);
    return (gr_box){gr_sub(slice->at, (gr_vec3){radius, gr_max(slice->body.below, slice->core.below), radius}),
                    gr_add(slice->at, (gr_vec3){radius, gr_max(slice->body.above, slice->core.above), radius})};
}

bool gr_obstacles_add(gr_obstacles *obstacles, gr_arena *arena, const gr_slice *slice) {
    return GR_PUSH_LARGE(arena, &obstacles->slices, *slice) &&
           gr_index_add(&obstacles->index, arena, gr_slice_box(slice));
}

static bool share_a_junction(const gr_slice *a, const gr_slice *b) {
    for (int end = 0; end < 2; end++)
        if (a->junctions[end] && (a->junctions[end] == b->junctions[0] || a->junctions[end] == b->junctions[1]))
            return true;
    return false;
}

static bool must_not_touch(const gr_slice *slice, const gr_slice *other, bool keep_apart) {
    if (gr_is_guarded_from(slice->zone, other->zone))
        return true;
    return (other->keeps_off || (keep_apart && !slice->sheltered)) && !share_a_junction(slice, other);
}

// The heights that are barred where two cores overlap on the map. Two corridors must meet at exactly one height, or
// pass clear of each other. A passage that nobody walks may share a corridor's air, but not the rock under it.
static gr_barred barred_by_cores(const gr_slice *slice, const gr_slice *other) {
    const double height = other->at.y;
    const double under = height - other->core.below - slice->core.above;
    const double over = height + other->core.above + slice->core.below;
    if (slice->walked && other->walked)
        return (gr_barred){under, over, height};
    if (other->walked)
        return (gr_barred){under, height + slice->core.below, NAN};
    return (gr_barred){height - other->core.below, over, NAN};
}

bool gr_barred_heights(const gr_clearances *clearances, const gr_slice *slice, const gr_slice *other, bool keep_apart,
                       gr_barred *barred) {
    if (other->piece)
        return gr_barred_by_piece(clearances, slice, other->piece, keep_apart, barred);
    const gr_vec3 apart = gr_flat(gr_sub(slice->at, other->at));
    const double squared = gr_dot(apart, apart);
    const double cores = slice->core.radius + other->core.radius;
    const double bodies = slice->body.radius + other->body.radius + clearances->wall;
    const bool by_cores = squared < cores * cores && (slice->walked || other->walked);
    const bool by_bodies =
        (other->solid && by_cores) || (squared < bodies * bodies && must_not_touch(slice, other, keep_apart));
    *barred = by_cores ? barred_by_cores(slice, other) : (gr_barred){INFINITY, -INFINITY, NAN};
    if (by_bodies) {
        barred->low = gr_min(barred->low, other->at.y - other->body.below - clearances->wall - slice->body.above);
        barred->high = gr_max(barred->high, other->at.y + other->body.above + clearances->wall + slice->body.below);
        barred->except = NAN;
    }
    return by_cores || by_bodies;
}

bool gr_slices_clash(const gr_clearances *clearances, const gr_slice *slice, const gr_slice *other, bool keep_apart) {
    gr_barred barred;
    return gr_barred_heights(clearances, slice, other, keep_apart, &barred) && slice->at.y > barred.low &&
           slice->at.y < barred.high && slice->at.y != barred.except;
}
