#include "pipeline/seams.h"

#include "base/error.h"
#include "mesh/seams.h"

// The field leaves the volume of a chunk with no wall unset, but the other level may have a wall there.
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

static grotto_status close_sides(const gr_scene *scene, gr_mesh_input chunk, gr_chunk_field *above, const gr_job *job,
                                 gr_part parts[3]) {
    static const char *const names[3][2] = {
        {"seam_neg_x", "seam_pos_x"}, {"seam_neg_y", "seam_pos_y"}, {"seam_neg_z", "seam_pos_z"}};
    gr_mesh_input parent = chunk;
    grotto_content content = GROTTO_GEOMETRY;
    GR_TRY(gr_chunk_field_sample(above, &content, &parent.volume));
    if (content != GROTTO_GEOMETRY && content == scene->content)
        return GROTTO_OK;
    parent.probe = gr_chunk_field_probe(above);
    GR_TRY(fill_if_uniform(content, job, &parent.volume));
    GR_TRY(fill_if_uniform(scene->content, job, &chunk.volume));
    for (int axis = 0; axis < 3; axis++) {
        parts[axis] = (gr_part){
            .name = names[axis][gr_key_axis(scene->key, axis) & 1], .layer = GROTTO_LAYER_SEAMS, .axis = axis};
        GR_TRY(gr_make_seam(&chunk, &parent, scene->key, axis, job, &parts[axis].mesh));
    }
    return GROTTO_OK;
}

grotto_chunk_key gr_coarser_neighbour(grotto_chunk_key key, int axis) {
    const int32_t step = gr_key_axis(key, axis) & 1 ? 1 : -1;
    const grotto_chunk_key parent = gr_parent_key(key);
    return (grotto_chunk_key){parent.lod, parent.x + (axis == 0) * step, parent.y + (axis == 1) * step,
                              parent.z + (axis == 2) * step};
}

grotto_status gr_build_seams(const grotto_cave *cave, const gr_scene *scene, gr_mesh_input chunk, grotto_edits edits,
                             const gr_job *job, gr_part parts[3]) {
    parts[0] = parts[1] = parts[2] = (gr_part){0};
    if (scene->key.lod == GROTTO_MAX_LOD)
        return GROTTO_OK;
    gr_chunk_field *above = NULL;
    GR_TRY(gr_chunk_field_open(cave->field, gr_parent_key(scene->key), edits, job, &above));
    const grotto_status status = close_sides(scene, chunk, above, job, parts);
    gr_chunk_field_close(above);
    return status;
}
