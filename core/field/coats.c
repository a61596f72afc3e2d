// A mass with a material of its own, such as a shelf of calcite, is given it by a paint that comes before the spec's
// shapes. So colours, yields and queries all agree on it.
#include "base/error.h"
#include "field/internal.h"
#include "plan/events/event.h"

// The shell may lie a little outside a mass, and its colour is taken a little behind the shell.
static gr_box extent_of(const gr_level *level, const gr_feature *mass) {
    return gr_box_grow(gr_feature_extent(mass), 0.25 * level->clearances->voxel);
}

static gr_window_solid coat_of(const gr_level *level, const gr_feature *mass, gr_box body, gr_box box) {
    const gr_box extent = extent_of(level, mass);
    const grotto_edit paint = {.op = GROTTO_PAINT,
                               .shape = GROTTO_BOX,
                               .center = {mass->centre.x, mass->centre.y, mass->centre.z},
                               .size = {2 * extent.max.x, 2 * extent.max.y, 2 * extent.max.z},
                               .material = mass->material};
    gr_window_solid coat = gr_solid_of_edit(&paint, gr_step_size(level->clearances->voxel, 0));
    for (int axis = 0; axis < 3; axis++)
        for (int part = 0; part < 3; part++)
            coat.form.axes[axis][part] = (float)gr_axis(mass->axes[axis], part);
    coat.body = body;
    coat.box = box;
    return coat;
}

static grotto_status gather_region(void *context, const gr_region *region) {
    gr_chunk_field *chunk = context;
    gr_arena *scratch = chunk->job->scratch;
    const gr_box near = gr_box_grow(chunk->box, 1.5 * chunk->level->band);
    gr_ids ids = {0};
    bool complete = gr_index_find_in_order(region->index, near, scratch, &ids);
    for (uint32_t at = 0; complete && at < ids.count; at++) {
        if (ids.items[at] < region->chamber_count)
            continue;
        const gr_stretch stretch = region->stretches[ids.items[at] - region->chamber_count];
        const gr_passage *passage = &region->passages[stretch.passage];
        for (uint32_t number = 0; complete && number < passage->feature_count; number++) {
            const gr_feature *mass = &passage->features[number];
            if (!mass->material || !gr_stretch_holds(stretch, mass))
                continue;
            const gr_box body = gr_feature_box(mass, extent_of(chunk->level, mass)),
                         box = gr_box_grow(body, 1.05 * chunk->level->band);
            complete = !gr_boxes_overlap(box, chunk->box) ||
                       GR_PUSH(scratch, &chunk->solids, coat_of(chunk->level, mass, body, box));
        }
    }
    return complete ? GROTTO_OK : gr_no_memory(chunk->job->error);
}

grotto_status gr_gather_coats(gr_chunk_field *chunk) {
    return gr_plan_visit_regions(chunk->field->plan, gr_box_grow(chunk->box, 1.5 * chunk->level->band), chunk->job,
                                 gather_region, chunk);
}
