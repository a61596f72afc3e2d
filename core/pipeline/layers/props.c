// The props that are anchored in the chunk.
#include "base/error.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"

static grotto_status build(const gr_layer_job *work) {
    gr_scene *scene = work->scene;
    const gr_plot_memory plots = {work->worker->plots, grotto_spec_id(work->cave->spec)};
    GR_TRY(gr_dress_chunk(work->cave->dressing, scene->key, work->field, work->edits, plots, work->job, &scene->props));
    return gr_cut_props(work->cave, work->job, &scene->props);
}

const gr_layer gr_props_layer = {GROTTO_LAYER_PROPS, GR_NEEDS_WALL, GROTTO_STAGE_DRESSING, build};
