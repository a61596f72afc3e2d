// The surfaces of the water table and of pools.
#include "dressing/water.h"
#include "base/error.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"
#include "spec/generators.h"

static grotto_status build(const gr_layer_job *work) {
    if (!work->cave->resolved->water.enabled)
        return GROTTO_OK;
    const gr_scene *scene = work->scene;
    const gr_spec *spec = work->cave->resolved;
    gr_water_input input = {scene->key, work->edits,
                            .samples = scene->content == GROTTO_GEOMETRY ? scene->volume.samples : NULL};
    if (input.samples && work->edits.count && spec->water.pools > 0 &&
        gr_generator_of(spec->generator)->settled_edits) {
        grotto_content content = GROTTO_ALL_ROCK;
        gr_volume unedited = {0};
        GR_TRY(gr_chunk_field_sample_unedited(work->field, &content, &unedited));
        input.unedited = unedited.samples;
    }
    gr_part part = {.name = "water", .layer = GROTTO_LAYER_WATER};
    GR_TRY(gr_make_water(work->cave->dressing, &input, work->job, &part.mesh));
    GR_TRY(gr_cut_part(work->cave, scene->key, work->job, &part.mesh));
    gr_add_part(work, part);
    return GROTTO_OK;
}

const gr_layer gr_water_layer = {GROTTO_LAYER_WATER, GR_NEEDS_AIR, GROTTO_STAGE_DRESSING, build};
