#include "plan/pieces/piece.h"

double gr_flat_distance_to_piece(const gr_piece *piece, double margin, gr_vec3 point) {
    const gr_vec3 own = gr_to_piece(piece, point);
    return gr_length(
        (gr_vec3){gr_max(fabs(own.x) - piece->half.x - margin, 0), 0, gr_max(fabs(own.z) - piece->half.z - margin, 0)});
}

gr_box gr_piece_box(const gr_piece *piece, double margin) {
    const gr_vec3 own = gr_add(piece->half, (gr_vec3){margin, margin, margin});
    const double sine = fabs(piece->sine), cosine = fabs(piece->cosine);
    const gr_vec3 half = {own.x * cosine + own.z * sine, own.y, own.x * sine + own.z * cosine};
    return (gr_box){gr_sub(piece->centre, half), gr_add(piece->centre, half)};
}

const gr_piece *gr_piece_at(const gr_region *region, gr_vec3 point, double margin) {
    for (uint32_t at = 0; at < region->piece_count; at++)
        if (gr_outside_piece(&region->pieces[at], point) <= margin)
            return &region->pieces[at];
    return NULL;
}

bool gr_is_in_throat(const gr_clearances *clearances, const gr_piece *piece, gr_vec3 point, double margin) {
    for (const gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++) {
        const gr_vec3 own = gr_to_door(door, point);
        if (door->used && own.z >= 0 && own.z <= gr_porch_distance(clearances) && gr_outside_door(door, own) <= margin)
            return true;
    }
    return false;
}

// How much a ramp may climb between the level floor inside a door and the point.
static double rise_from(const gr_door *door, gr_vec3 point) {
    const gr_piece *piece = door->piece;
    const gr_vec3 own = gr_to_door(door, point);
    return piece->grade *
           gr_length((gr_vec3){gr_max(fabs(own.x) - door->spec->width / 2, 0), 0, gr_max(-own.z - piece->landing, 0)});
}

// The highest that the floor can be here, and still slope down to every door.
static double highest_floor(const gr_piece *piece, gr_vec3 point) {
    double highest = INFINITY;
    for (const gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++)
        highest = door->used ? gr_min(highest, door->sill.y + rise_from(door, point)) : highest;
    return highest;
}

// A cone falls away from each raised door, and is cut back where it would bury a lower one.
double gr_stand_in_floor(const gr_piece *piece, gr_vec3 point) {
    const double bottom = piece->centre.y - piece->half.y;
    double floor = bottom;
    for (const gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++)
        floor = door->has_ramp ? gr_max(floor, door->sill.y - rise_from(door, point)) : floor;
    return floor > bottom ? gr_min(floor, highest_floor(piece, point)) : floor;
}

void gr_lay_ramps(gr_piece *piece) {
    for (gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++) {
        int reached = 0; // of the door's middle and its two sides
        for (int side = -1; side <= 1 && door->used; side++) {
            const gr_vec3 inside = gr_from_door(door, (gr_vec3){side * door->spec->width / 2, 0, -piece->landing / 2});
            reached += highest_floor(piece, inside) >= door->sill.y - 0.01;
        }
        door->has_ramp = door->spec->sill > 0 && reached >= 2;
        door->has_ladder = door->used && reached < 3;
    }
}
