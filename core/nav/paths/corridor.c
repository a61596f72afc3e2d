// The funnel algorithm (Lee and Preparata, 1984), in the form that scans again from each new apex.
#include "nav/paths/corridor.h"

void gr_keep_off_walls(const gr_nav_corridor *corridor, double margin) {
    for (gr_nav_arc *arc = corridor->items; arc < corridor->items + corridor->count; arc++) {
        const gr_vec3 left = arc->left, right = arc->right;
        const double share = margin / gr_max(gr_flat_distance(left, right), 2.5 * margin);
        arc->left = arc->left_on_wall ? gr_mix(left, right, share) : left;
        arc->right = arc->right_on_wall ? gr_mix(right, left, share) : right;
    }
}

static bool is_same(gr_vec3 a, gr_vec3 b) {
    return a.x == b.x && a.z == b.z;
}

bool gr_pull_string(const gr_nav_corridor *corridor, gr_arena *arena, gr_nav_corners *corners) {
    gr_nav_corner apex = {corridor->items[0].left, 0}, sides[2] = {apex, apex}; // left and right
    corners->count = 0;
    if (!GR_PUSH(arena, corners, apex))
        return false;
    for (uint32_t at = 1; at < corridor->count; at++) {
        for (int side = 0; side < 2; side++) {
            const gr_vec3 point = side ? corridor->items[at].right : corridor->items[at].left;
            const gr_vec3 to_point = gr_sub(point, apex.point);
            const double outwards = side ? -1 : 1;
            if (outwards * gr_turn(gr_sub(sides[side].point, apex.point), to_point) > 0)
                continue;
            if (outwards * gr_turn(gr_sub(sides[!side].point, apex.point), to_point) >= 0 ||
                is_same(sides[side].point, apex.point)) {
                sides[side] = (gr_nav_corner){point, at};
                continue;
            }
            // This side has crossed the other, whose end is therefore a corner.
            apex = sides[side] = sides[!side];
            at = apex.arc;
            if (!GR_PUSH(arena, corners, apex))
                return false;
            break;
        }
    }
    const uint32_t last = corridor->count - 1;
    corners->count -= corners->count > 1 && is_same(apex.point, corridor->items[last].left);
    return GR_PUSH(arena, corners, (gr_nav_corner){corridor->items[last].left, last});
}

// Where the line from `from` to `to` passes through the portal, at the portal's height.
static gr_vec3 crossing_of(const gr_nav_arc *arc, gr_vec3 from, gr_vec3 to) {
    const gr_vec3 along = gr_sub(to, from);
    const double left = gr_turn(along, gr_sub(arc->left, from)), right = gr_turn(along, gr_sub(arc->right, from));
    const double share = left - right > 1e-9 ? left / (left - right) : gr_nearest_share(arc->left, arc->right, from);
    return gr_mix(arc->left, arc->right, gr_clamp(share, 0, 1));
}

// One pass over the heights along a straight run. It keeps the range of slopes, from the last point kept, that pass
// near all the crossings since; when a crossing falls outside it, the one before is kept.
static bool drape_run(const gr_nav_corridor *corridor, gr_nav_corner from, gr_nav_corner to, double tolerance,
                      gr_arena *arena, gr_polyline *line) {
    gr_vec3 kept = from.point, previous = kept;
    double least = -INFINITY, most = INFINITY;
    for (uint32_t at = from.arc + 1; at <= to.arc; at++) {
        const gr_vec3 point = at == to.arc ? to.point : crossing_of(&corridor->items[at], from.point, to.point);
        if (gr_flat_distance(point, previous) < tolerance / 16)
            continue;
        const double slope = (point.y - kept.y) / gr_flat_distance(point, kept);
        if (slope < least || slope > most) {
            if (!GR_PUSH(arena, line, previous))
                return false;
            kept = previous;
            least = -INFINITY;
            most = INFINITY;
        }
        const double run = gr_flat_distance(point, kept);
        least = gr_max(least, (point.y - tolerance - kept.y) / run);
        most = gr_min(most, (point.y + tolerance - kept.y) / run);
        previous = point;
    }
    return GR_PUSH(arena, line, to.point);
}

bool gr_drape(const gr_nav_corridor *corridor, const gr_nav_corners *corners, double tolerance, gr_arena *arena,
              gr_polyline *line) {
    bool complete = GR_PUSH(arena, line, corners->items[0].point);
    for (uint32_t at = 1; complete && at < corners->count; at++)
        complete = drape_run(corridor, corners->items[at - 1], corners->items[at], tolerance, arena, line);
    return complete;
}
