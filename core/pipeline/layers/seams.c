// Triangles that close the cracks between a chunk and neighbours one level coarser: a part for each axis. They are
// made from the samples of the chunk's parent as well as its own.
#include "mesh/seams.h"
#include "base/error.h"
#include "pipeline/layers/table.h"
#include "pipeline/openings.h"

// The field gives no samples for a chunk that is all rock or all air. A seam needs them, as the other level may have a
// wall there.
static grotto_status fill_if_uniform(grotto_content content, const gr_job *job, gr_volume *volume) {
    if (content == GROTTO_GEOMETRY)
        return GROTTO_OK;
    const size_t rows = (size_t)GR_SIDE * GR_SIDE, samples = rows * GR_SIDE + 8;
    *volume = (gr_volume){GR_ALLOC(job->scratch, float, samples), GR_ALLOC(job->scratch, uint64_t, rows), NULL};
    if (!volume->samples || !volume->air)
        return gr_no_memory(job->error);
    const bool air = content == GROTTO_ALL_AIR;
    for (size_t i = 0; i < samples; i++)
        volume->samples[i] = air ? GR_BAND : -GR_BAND;
    for (size_t row = 0; row < rows; row++)
        volume->air[row] = air ? (UINT64_C(1) << GR_SIDE) - 1 : 0;
    return GROTTO_OK;
}

static grotto_status close_sides(const gr_layer_job *work, gr_chunk_field *above, gr_part parts[3]) {
    static const char *const names[3][2] = {
        {"seam_neg_x", "seam_pos_x"}, {"seam_neg_y", "seam_pos_y"}, {"seam_neg_z", "seam_pos_z"}};
    const gr_scene *scene = work->scene;
    const gr_job *job = work->job;
    gr_mesh_input chunk = gr_mesh_input_of(work), parent = chunk;
    grotto_content content = GROTTO_GEOMETRY;
    GR_TRY(gr_chunk_field_sample(above, &content, &parent.volume));
    if (content != GROTTO_GEOMETRY && content == scene->content)
        return GROTTO_OK;
    parent.probe = gr_chunk_field_probe(above);
    GR_TRY(fill_if_uniform(content, job, &parent.volume));
    GR_TRY(fill_if_uniform(scene->content, job, &chunk.volume));
    for (int axis = 0; axis < 3; axis++) {
        if (work->layers & (uint32_t)GROTTO_NO_SEAM_X << axis)
            continue;
        parts[axis] = (gr_part){
            .name = names[axis][gr_key_axis(scene->key, axis) & 1], .layer = GROTTO_LAYER_SEAMS, .axis = axis};
        GR_TRY(gr_make_seam(&chunk, &parent, scene->key, axis, job, &parts[axis].mesh));
    }
    return GROTTO_OK;
}

static grotto_status build(const gr_layer_job *work) {
    const grotto_chunk_key key = work->scene->key;
    if (key.lod == GROTTO_MAX_LOD)
        return GROTTO_OK;
    gr_part parts[3] = {0};
    gr_chunk_field *parent = NULL;
    GR_TRY(gr_chunk_field_open(work->cave->field, gr_parent_key(key), work->edits, work->job, &parent));
    const grotto_status status = close_sides(work, parent, parts);
    gr_chunk_field_close(parent);
    GR_TRY(status);
    for (gr_part *part = parts; part < parts + 3; part++) {
        GR_TRY(gr_cut_rock(work->cave, key, GR_KEEP_CAVE, work->job, &part->mesh));
        GR_TRY(gr_add_rock_part(work, *part));
    }
    return GROTTO_OK;
}

const gr_layer gr_seams_layer = {GROTTO_LAYER_SEAMS, GR_NEEDS_NOTHING, GROTTO_STAGE_MESH, build};
