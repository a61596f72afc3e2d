// How passages come up to a piece's doors, and keep clear of the rest of it.
#include "plan/noise.h"
#include "plan/pieces/pieces.h"

// The way from `start` round the box, turning one way, as far as the first corner from which `goal` is in sight. All is
// in the piece's own axes. Returns its length, to the goal.
static double go_round(gr_vec3 half, gr_vec3 sight, gr_vec3 out, double way, gr_vec3 goal, gr_lead_in *approach) {
    double length = 0;
    for (int corners = 0; corners < 3; corners++) {
        if (gr_dot(out, goal) >= fabs(gr_dot(out, sight)))
            break;
        const gr_vec3 last = approach->points[approach->count - 1], next = {way * out.z, 0, -way * out.x};
        const gr_vec3 corner = {(out.x + next.x) * half.x, last.y, (out.z + next.z) * half.z};
        length += gr_flat_distance(last, corner);
        approach->points[approach->count++] = corner;
        out = next;
    }
    return length + gr_flat_distance(approach->points[approach->count - 1], goal);
}

gr_lead_in gr_lead_in_at(const gr_brief *brief, int end) {
    const gr_clearances *clearances = brief->clearances;
    const gr_door *door = end ? brief->link->to.door : brief->link->from.door;
    if (!door)
        return (gr_lead_in){0};
    const gr_piece *piece = door->piece;
    const gr_vec3 pin = brief->pins[end ? brief->pin_count - 1 : 0], next = brief->pins[end ? brief->pin_count - 2 : 1];
    const double porch = gr_porch_distance(clearances);
    const double clear = porch + gr_max(clearances->turn, 1.2 * brief->radius + clearances->relief);
    const gr_vec3 out = gr_side_normal(door->spec->side), goal = gr_to_piece(piece, next);
    const gr_vec3 ahead = gr_to_door(door, next);
    // Between doors that are near and face each other there is no room to lead out.
    const bool faces = ahead.z >= porch;
    const double lead = faces ? gr_min(clear - porch, gr_flat_distance(pin, next) / 3) : clear - porch;
    if (lead < clearances->spacing)
        return (gr_lead_in){0};
    gr_lead_in ways[2] = {{{gr_add(gr_to_piece(piece, pin), gr_scale(out, lead))}, 1}};
    ways[1] = ways[0];
    const gr_vec3 half = gr_add(piece->half, (gr_vec3){clear, 0, clear});
    const gr_vec3 sight = gr_add(piece->half, (gr_vec3){0.99 * porch, 0, 0.99 * porch});
    const bool overhead = gr_flat_distance_to_piece(piece, 0.99 * porch, next) == 0;
    const bool second =
        !overhead && go_round(half, sight, out, 1, goal, &ways[0]) > go_round(half, sight, out, -1, goal, &ways[1]);
    gr_lead_in best = ways[second];
    for (int at = 0; at < best.count; at++)
        best.points[at] = gr_from_piece(piece, best.points[at]);
    return best;
}

void gr_size_for_door(const gr_door *door, double arc, gr_station least, gr_station *station) {
    if (!door)
        return;
    // A rounded section must be larger than the rectangle that it frames.
    const double half_width = gr_max(least.half_width, 0.6 * door->spec->width + 0.3);
    const double half_height = gr_max(least.half_height, 0.6 * door->spec->height + 0.2);
    const double share = gr_ease(arc / (4 * gr_max(half_width, half_height)));
    station->half_width = gr_lerp(half_width, station->half_width, share);
    station->half_height = gr_lerp(half_height, station->half_height, share);
}

static void bar(gr_barred *barred, double low, double high) {
    *barred = (gr_barred){gr_min(barred->low, low), gr_max(barred->high, high), NAN};
}

// The casing is laid over whatever reaches it, so only a passage's core must stay outside. One that has the choice also
// keeps its walls off the casing, and leaves the fronts of doors free for their own passages.
bool gr_barred_by_piece(const gr_clearances *clearances, const gr_slice *slice, const gr_piece *piece, bool keep_apart,
                        gr_barred *barred) {
    bool own = false;
    for (const gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++) {
        if (slice->junctions[0] != door->key && slice->junctions[1] != door->key)
            continue;
        if (gr_to_door(door, slice->at).z > 0.99 * gr_porch_distance(clearances))
            return false;
        own = true;
    }
    const gr_cylinder size = keep_apart || !slice->to ? slice->body : slice->core;
    const double casing = gr_casing(clearances), reach = piece->half.y + casing;
    *barred = (gr_barred){INFINITY, -INFINITY, NAN};
    if (gr_flat_distance_to_piece(piece, casing, slice->at) < size.radius)
        bar(barred, piece->centre.y - reach - size.above, piece->centre.y + reach + size.below);
    for (const gr_door *door = piece->doors; keep_apart && !own && door < piece->doors + piece->door_count; door++)
        if (gr_flat_distance(gr_porch(clearances, door), slice->at) < size.radius + 2 * clearances->lane)
            bar(barred, door->sill.y - clearances->slab - size.above,
                door->sill.y + gr_max(door->spec->height, clearances->headroom) + clearances->wall + size.below);
    return barred->low < barred->high;
}
