#include "pipeline/selection.h"

#include "base/error.h"
#include "pipeline/range.h"

static grotto_status find_extent(const grotto_cave *cave, const grotto_selection *selection, gr_box *box,
                                 grotto_error *error) {
    switch (selection->extent) {
    case GROTTO_WHOLE_CAVE:
        if (cave->resolved->endless)
            return gr_fail(error, GROTTO_INVALID,
                           "An endless cave has no whole: give a box (min and max) or a sphere (center and radius).");
        *box = cave->resolved->bounds;
        return GROTTO_OK;
    case GROTTO_IN_BOX:
        *box = (gr_box){gr_vec3_of(selection->box.min), gr_vec3_of(selection->box.max)};
        if (gr_box_is_empty(*box))
            return gr_fail(error, GROTTO_INVALID, "The box's min must be at most its max on every axis.");
        return GROTTO_OK;
    case GROTTO_IN_SPHERE:
        if (!isfinite(gr_length(gr_vec3_of(selection->center))))
            return gr_fail(error, GROTTO_INVALID, "The sphere's center must be three numbers within the world.");
        if (!isfinite(selection->radius) || selection->radius < 0)
            return gr_fail(error, GROTTO_INVALID, "The sphere's radius must be a number of metres, 0 or more.");
        *box = gr_box_around(gr_vec3_of(selection->center), selection->radius);
        return GROTTO_OK;
    }
    return gr_fail(error, GROTTO_INVALID, "There is no extent number %d.", (int)selection->extent);
}

grotto_status gr_selection_box(const grotto_cave *cave, const grotto_selection *selection, gr_box *box,
                               grotto_error *error) {
    GR_TRY(gr_check_lod(selection->lod, error));
    if (!isfinite(selection->lod_distance) || selection->lod_distance < 0)
        return gr_fail(error, GROTTO_INVALID, "lod_distance must be a number of metres, 0 or more.");
    if (selection->lod_distance > 0 && selection->extent != GROTTO_IN_SPHERE)
        return gr_fail(error, GROTTO_INVALID, "lod_distance needs a sphere: give center and radius.");
    GR_TRY(find_extent(cave, selection, box, error));
    *box = gr_box_intersection(*box, cave->resolved->bounds);
    return GROTTO_OK;
}
