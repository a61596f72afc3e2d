// Faces in the rock that keep outside light off the shell's back. They leave open POIs and pieces clear.
#include "mesh/hull.h"
#include "base/error.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"

static grotto_status build(const gr_layer_job *work) {
    gr_arena *scratch = work->job->scratch;
    gr_part part = {.name = "hull", .layer = GROTTO_LAYER_HULL};
    gr_trim trim;
    gr_volume volume = work->scene->volume;
    if (!gr_clear_pieces(work->cave, work->scene->key, scratch, &volume) ||
        !gr_find_clearings(work->cave, work->scene->key, scratch, &trim) ||
        !gr_make_hull(&volume, trim.cuts, trim.cut_count, scratch, &part.mesh))
        return gr_no_memory(work->job->error);
    return gr_add_rock_part(work, part);
}

const gr_layer gr_hull_layer = {GROTTO_LAYER_HULL, GR_NEEDS_WALL, GROTTO_STAGE_MESH, build};
