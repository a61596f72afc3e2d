// The rock's surface.
#include "base/error.h"
#include "pipeline/layers/kept_shell.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"

static grotto_status build(const gr_layer_job *work) {
    gr_part part = {.name = "shell", .layer = GROTTO_LAYER_SHELL};
    if (gr_can_keep_shell(work)) {
        GR_TRY(gr_update_kept_shell(work, &part.mesh));
        return gr_add_painted_part(work, part);
    }
    const gr_mesh_input input = gr_mesh_input_of(work);
    GR_TRY(gr_extract(&input, work->job, &part.mesh));
    GR_TRY(gr_cut_rock(work->cave, work->scene->key, GR_KEEP_CAVE, work->job, &part.mesh));
    return gr_add_rock_part(work, part);
}

const gr_layer gr_shell_layer = {GROTTO_LAYER_SHELL, GR_NEEDS_WALL, GROTTO_STAGE_MESH, build};
