#include "pipeline/layers/layer.h"

#include "base/error.h"
#include "encode/unwrap.h"
#include "paint/paint.h"

gr_mesh_input gr_mesh_input_of(const gr_layer_job *work) {
    const gr_spec *spec = work->cave->resolved;
    return (gr_mesh_input){spec->extractor, (float)spec->smoothness, work->scene->volume,
                           .probe = gr_chunk_field_probe(work->field)};
}

void gr_add_part(const gr_layer_job *work, gr_part part) {
    if (part.mesh.triangle_count)
        work->scene->parts[work->scene->part_count++] = part;
}

grotto_status gr_paint_rock_mesh(const gr_layer_job *work, gr_mesh *mesh) {
    if (!mesh->triangle_count || work->unpainted)
        return GROTTO_OK;
    gr_worker_lap(work->worker, GROTTO_STAGE_MESH);
    const gr_job *job = work->job;
    const uint32_t extras = work->extras | gr_unwrapping_needs(work->extras);
    const bool weights = extras & GROTTO_EXTRA_WEIGHTS, surfaces = extras & GROTTO_EXTRA_SURFACE,
               blends = extras & GROTTO_EXTRA_BLEND;
    mesh->weights = weights ? GR_ALLOC(job->scratch, gr_weights, mesh->vertex_count) : NULL;
    mesh->surfaces = surfaces ? GR_ALLOC(job->scratch, gr_surface, mesh->vertex_count) : NULL;
    mesh->blends = blends ? GR_ALLOC(job->scratch, gr_texture_blend, mesh->vertex_count) : NULL;
    if ((weights && !mesh->weights) || (surfaces && !mesh->surfaces) || (blends && !mesh->blends))
        return gr_no_memory(job->error);
    const gr_vertex_attributes attributes = {
        .count = mesh->vertex_count,
        .positions = (const int16_t(*)[4])mesh->positions,
        .normals = (const float(*)[3])mesh->normals,
        .colours = mesh->colours,
        .weights = mesh->weights,
        .surfaces = mesh->surfaces,
        .blends = mesh->blends,
    };
    GR_TRY(gr_paint_vertices(work->field, &attributes));
    gr_worker_lap(work->worker, GROTTO_STAGE_FIELD); // a public profile counts painting with the field
    return GROTTO_OK;
}

grotto_status gr_add_painted_part(const gr_layer_job *work, gr_part part) {
    if (!part.mesh.triangle_count || work->unpainted || !(work->extras & (GROTTO_EXTRA_UVS | GROTTO_EXTRA_TEXTURES))) {
        gr_add_part(work, part);
        return GROTTO_OK;
    }
    GR_TRY(gr_add_unwrapped(work->scene, &part, work->extras, work->job));
    gr_worker_lap(work->worker, GROTTO_STAGE_FIELD);
    return GROTTO_OK;
}

grotto_status gr_add_rock_part(const gr_layer_job *work, gr_part part) {
    GR_TRY(gr_paint_rock_mesh(work, &part.mesh));
    return gr_add_painted_part(work, part);
}
