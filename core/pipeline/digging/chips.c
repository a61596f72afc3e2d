// A round edit that is smaller than a cell may hold no sample, and would do nothing. If it meets what it is meant to
// change, a chip changes the nearest such sample for it.
#include "base/hash.h"
#include "pipeline/digging/effects.h"
#include "pipeline/digging/view.h"
#include "plan/solid.h"
#include "spec/generators.h"

// In cells.
static const double half_diagonal = 0.87; // a sphere of this radius holds a sample wherever it is
static const double chip_radius = 0.5;
static const double slack = 0.1; // by which the shell may stray from the interpolated samples

bool gr_needs_chip(const gr_spec *spec, const grotto_edit *edit) {
    const double length = gr_distance(gr_vec3_of(edit->from), gr_vec3_of(edit->to));
    return gr_generator_of(spec->generator)->settled_edits && !edit->effect && edit->op <= GROTTO_FILL &&
           (edit->shape == GROTTO_SPHERE || (edit->shape == GROTTO_CAPSULE && length <= spec->voxel_size)) &&
           edit->radius < half_diagonal * spec->voxel_size;
}

static uint64_t id_of(gr_vec3 middle, double radius) {
    const double parts[] = {middle.x, middle.y, middle.z, radius};
    uint64_t id = 0;
    for (size_t at = 0; at < sizeof parts / sizeof *parts; at++)
        id = gr_hash(id, (uint64_t)(int64_t)floor(parts[at] * 1e4 + 0.5));
    return id;
}

// An equal solid takes the same sample again, so that a second dig takes no more, and a dig undoes a fill.
static grotto_status find_earlier(const gr_draft *draft, gr_box near, grotto_edit *chip, bool *found) {
    grotto_edits edits;
    const grotto_status status = gr_draft_edits(draft, gr_draft_now(draft), near, &edits);
    for (size_t at = 0; at < edits.count && !*found; at++) {
        *found = edits.items[at].effect == GROTTO_CHIP && edits.items[at].id == chip->id;
        if (*found)
            memcpy(chip->center, edits.items[at].center, sizeof chip->center);
    }
    grotto_edits_free(&edits);
    return status;
}

static bool find_nearest(gr_view *view, gr_vec3 middle, grotto_edit *chip) {
    const double cell = view->draft->cell;
    double least = INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        gr_sample_at place;
        for (int axis = 0; axis < 3; axis++)
            place.at[axis] = (int32_t)floor(gr_axis(middle, axis) / cell) + (corner >> axis & 1);
        const gr_vec3 position = gr_sample_position(place, cell);
        if ((gr_view_at(view, place)->value > 0) == (chip->op == GROTTO_FILL) &&
            gr_distance(position, middle) < least) {
            least = gr_distance(position, middle);
            memcpy(chip->center, &position, sizeof chip->center);
        }
    }
    return isfinite(least);
}

grotto_status gr_add_chip(gr_draft *draft) {
    const uint32_t last = draft->edits.count - 1;
    const grotto_edit edit = draft->edits.items[last];
    const gr_box box = gr_solid_box(&edit);
    const gr_vec3 middle = gr_mix(box.min, box.max, 0.5);
    if (!gr_box_contains(gr_box_intersection(draft->spec->bounds, draft->query->extent), middle))
        return GROTTO_OK;
    grotto_edit chip = {edit.op,
                        GROTTO_SPHERE,
                        .radius = chip_radius * draft->cell,
                        .material = edit.material,
                        .effect = GROTTO_CHIP,
                        .id = id_of(middle, edit.radius)};
    const gr_box near = gr_box_around(middle, draft->cell);
    bool found = false;
    GR_TRY(find_earlier(draft, near, &chip, &found));
    if (!found) {
        gr_view view = {draft, gr_tiling_round(draft, near), .moment = {.count = last}};
        const double gap = gr_view_value(&view, middle) * (edit.op == GROTTO_DIG ? 1 : -1);
        found = gap < edit.radius / draft->cell + slack && find_nearest(&view, middle, &chip);
        GR_TRY(view.status);
    }
    return found ? gr_draft_add(draft, chip) : GROTTO_OK;
}
