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

static grotto_status paint(const gr_layer_job *work, uint32_t extras, gr_mesh *mesh) {
    const gr_job *job = work->job;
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
    return gr_paint_vertices(work->field, &attributes);
}

grotto_status gr_add_rock_part(const gr_layer_job *work, gr_part part) {
    if (!part.mesh.triangle_count || work->unpainted) {
        gr_add_part(work, part);
        return GROTTO_OK;
    }
    const uint32_t extras = work->extras;
    const bool unwrapped = extras & (GROTTO_EXTRA_UVS | GROTTO_EXTRA_TEXTURES);
    gr_worker_lap(work->worker, GROTTO_STAGE_MESH);
    GR_TRY(paint(work, extras | gr_unwrapping_needs(extras), &part.mesh));
    if (unwrapped)
        GR_TRY(gr_add_unwrapped(work->scene, &part, extras, work->job));
    else
        gr_add_part(work, part);
    gr_worker_lap(work->worker, GROTTO_STAGE_FIELD); // a public profile counts painting with the field
    return GROTTO_OK;
}
