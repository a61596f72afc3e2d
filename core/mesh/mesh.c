#include "base/error.h"
#include "mesh/extractors.h"

#include <string.h>

const gr_extractor_row gr_extractors[] = {
    [GR_MC33] = {gr_extract_mc33, NULL},
    [GR_DUAL_CONTOURING] = {gr_extract_dual, gr_place_dual_contouring},
    [GR_SURFACE_NETS] = {gr_extract_dual, gr_place_surface_nets},
};

// Below this the shape is nearer to facets than to the wall, and smooth normals would only make it look lumpy.
static const float FLAT_SHADED_BELOW = 0.5F;

grotto_status gr_mesh_reserve(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh) {
    *mesh = (gr_mesh){
        .positions = gr_arena_alloc(job->scratch, vertices, sizeof *mesh->positions),
        .normals = gr_arena_alloc(job->scratch, vertices, sizeof *mesh->normals),
        .indices = GR_ALLOC(job->scratch, uint32_t, 3 * triangles),
    };
    return mesh->positions && mesh->normals && mesh->indices ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_mesh_compact(const gr_mesh *loose, const gr_job *job, gr_mesh *mesh) {
    uint32_t *renumbered = GR_ALLOC(job->scratch, uint32_t, loose->vertex_count);
    uint32_t *sources = GR_ALLOC(job->scratch, uint32_t, loose->vertex_count + 1);
    if (!renumbered || !sources)
        return gr_no_memory(job->error);
    memset(renumbered, 0xFF, loose->vertex_count * sizeof *renumbered);
    uint32_t count = 0;
    for (uint32_t *index = loose->indices, *end = index + 3 * (size_t)loose->triangle_count; index < end; index++) {
        const uint32_t source = *index, known = renumbered[source];
        *index = renumbered[source] = known < count ? known : count;
        sources[count] = source;
        count += known >= count;
    }
    GR_TRY(gr_mesh_reserve(count, 0, job, mesh));
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        memcpy(mesh->positions[vertex], loose->positions[sources[vertex]], sizeof *mesh->positions);
        memcpy(mesh->normals[vertex], loose->normals[sources[vertex]], sizeof *mesh->normals);
    }
    mesh->vertex_count = count;
    mesh->triangle_count = loose->triangle_count;
    mesh->indices = loose->indices;
    return GROTTO_OK;
}

grotto_status gr_mesh_finish(float smoothness, const gr_job *job, gr_mesh *mesh) {
    if (smoothness < FLAT_SHADED_BELOW)
        GR_TRY(gr_mesh_facet(job, mesh));
    mesh->colours = gr_arena_alloc(job->scratch, mesh->vertex_count, sizeof *mesh->colours);
    return mesh->colours ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_extract(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    GR_TRY(gr_extractors[input->extractor].extract(input, job, mesh));
    return gr_mesh_finish(input->smoothness, job, mesh);
}
