// The surfaces of the water table and of pools.
#include "dressing/water.h"
#include "base/error.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"

static grotto_status build(const gr_layer_job *work) {
    if (!work->cave->resolved->water.enabled)
        return GROTTO_OK;
    const gr_scene *scene = work->scene;
    const float *samples = scene->content == GROTTO_GEOMETRY ? scene->volume.samples : NULL;
    gr_part part = {.name = "water", .layer = GROTTO_LAYER_WATER};
    GR_TRY(gr_make_water(work->cave->dressing, scene->key, samples, work->job, &part.mesh));
    GR_TRY(gr_cut_part(work->cave, scene->key, work->job, &part.mesh));
    gr_add_part(work, part);
    return GROTTO_OK;
}

const gr_layer gr_water_layer = {GROTTO_LAYER_WATER, GR_NEEDS_AIR, GROTTO_STAGE_DRESSING, build};
