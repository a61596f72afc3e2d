#include "pipeline/queries/piece_spots.h"

#include "plan/pieces/piece.h"
#include "query/spread.h"

// Metres that spots keep inside the box, so that they are still in the room once they are rounded.
static const double skin = 0.01;

typedef struct spotter {
    const gr_piece *piece;
    grotto_surface on;
} spotter;

// A face that looks along `normal`, of a box with this half size. All is in the piece's own axes.
static bool add_face(const gr_piece *piece, gr_vec3 half, gr_vec3 normal, gr_arena *arena, gr_facets *facets) {
    const gr_vec3 first = {fabs(normal.y), fabs(normal.z), fabs(normal.x)}, second = gr_cross(normal, first);
    gr_vec3 corners[5];
    for (int at = 0; at < 5; at++) {
        const gr_vec3 unit =
            gr_sub(gr_add(gr_scale(first, (at + 1) & 2 ? 1 : -1), gr_scale(second, at & 2 ? 1 : -1)), normal);
        corners[at] = gr_from_piece(piece, (gr_vec3){unit.x * half.x, unit.y * half.y, unit.z * half.z});
    }
    return gr_add_facet(arena, facets, corners) && gr_add_facet(arena, facets, corners + 2);
}

static grotto_status settle(void *context, grotto_spot *spot, bool *accepted) {
    const spotter *work = context;
    const gr_piece *piece = work->piece;
    const gr_vec3 at = gr_vec3_of(spot->position);
    const double floor = gr_stand_in_floor(piece, at);
    if (work->on == GROTTO_ON_FLOOR)
        spot->position[1] = floor + (floor > piece->centre.y - piece->half.y ? 0 : skin / 10);
    *accepted = spot->position[1] >= floor;
    for (const gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++) {
        const gr_vec3 own = gr_to_door(door, at);
        *accepted &= own.z < -2 * skin || gr_outside_door(door, own) > 0;
    }
    return GROTTO_OK;
}

grotto_status gr_spots_in_piece(grotto_query *query, const gr_piece *piece, const grotto_spots_def *def, uint64_t key,
                                grotto_spot *spots, size_t *found) {
    spotter work = {piece, def->on};
    const double clear = (GR_STAND_IN_INSET + 0.5) * query->clearances.voxel + query->def.cave->resolved->agent.radius;
    const double inset = def->on == GROTTO_ON_FLOOR ? clear : skin;
    const gr_vec3 half = {gr_max(piece->half.x - inset, skin), piece->half.y - skin,
                          gr_max(piece->half.z - inset, skin)};
    gr_spread_def spread = {.box = gr_piece_box(piece, 0), def->count, def->spacing, key, settle, &work};
    for (gr_side side = GR_PLUS_X; side <= (def->on == GROTTO_ON_WALL ? GR_MINUS_Z : GR_PLUS_X); side++) {
        const gr_vec3 normal =
            def->on == GROTTO_ON_WALL ? gr_side_normal(side) : (gr_vec3){0, def->on == GROTTO_ON_FLOOR ? 1 : -1, 0};
        if (!add_face(piece, half, normal, query->job.scratch, &spread.facets))
            return gr_no_memory(query->job.error);
    }
    return gr_spread_spots(&spread, &query->job, spots, found);
}
