// The plain rooms that stand in for pieces. They close the shell exactly, at its doors.
#include "base/error.h"
#include "mesh/extractors.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"

#include <string.h>

static const uint8_t plaster[4] = {92, 92, 96, 255};

static grotto_status build(const gr_layer_job *work) {
    const gr_job *job = work->job;
    if (!gr_is_near_piece(work->cave, work->scene->key))
        return GROTTO_OK;
    const gr_mesh_input input = gr_mesh_input_of(work);
    gr_part part = {.name = "pieces", .layer = GROTTO_LAYER_PIECES};
    GR_TRY(gr_extract(&input, job, &part.mesh));
    GR_TRY(gr_cut_rock(work->cave, work->scene->key, GR_KEEP_STAND_INS, job, &part.mesh));
    GR_TRY(gr_mesh_finish(0, job, &part.mesh));
    for (uint32_t at = 0; at < part.mesh.vertex_count; at++)
        memcpy(part.mesh.colours[at], plaster, sizeof plaster);
    gr_add_part(work, part);
    return GROTTO_OK;
}

const gr_layer gr_pieces_layer = {GROTTO_LAYER_PIECES, GR_NEEDS_WALL, GROTTO_STAGE_MESH, build};
