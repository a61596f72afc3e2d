// The library's view of pieces and openings.
#include "pipeline/cave.h"
#include "plan/pieces/piece.h"

#include <grotto/pieces.h>

static const gr_piece *piece_of(const grotto_cave *cave, size_t poi) {
    return poi < cave->resolved->poi_count ? gr_plan_poi(cave->plan, (uint32_t)poi)->piece : NULL;
}

// Adding 0 makes a negative zero positive.
static grotto_door door_of(const char *name, gr_opening opening, bool used) {
    const gr_vec3 at = opening.sill, out = opening.outwards;
    return (grotto_door){name, {at.x, at.y, at.z}, {out.x + 0, 0, out.z + 0}, opening.width, opening.height, used};
}

bool grotto_cave_piece(const grotto_cave *cave, size_t poi, grotto_piece_info *piece) {
    const gr_piece *own = piece_of(cave, poi);
    if (own) {
        const gr_piece_spec *spec = &own->poi->piece;
        *piece = (grotto_piece_info){{own->centre.x, own->centre.y, own->centre.z},
                                     {spec->size.x, spec->size.y, spec->size.z},
                                     spec->turn,
                                     own->door_count};
    }
    return own;
}

bool grotto_cave_door(const grotto_cave *cave, size_t poi, size_t index, grotto_door *door) {
    const gr_piece *piece = piece_of(cave, poi);
    if (!piece || index >= piece->door_count)
        return false;
    const gr_door *own = &piece->doors[index];
    *door = door_of(own->spec->name, (gr_opening){own->sill, own->outwards, own->spec->width, own->spec->height},
                    own->used);
    return true;
}

bool grotto_cave_opening(const grotto_cave *cave, size_t poi, grotto_door *opening) {
    const gr_opening *own = poi < cave->resolved->poi_count ? gr_field_opening(cave->field, (uint32_t)poi) : NULL;
    if (own)
        *opening = door_of(NULL, *own, true);
    return own;
}
