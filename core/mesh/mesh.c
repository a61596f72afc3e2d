#include "base/error.h"
#include "mesh/extractors.h"

grotto_status gr_mesh_reserve(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh) {
    *mesh = (gr_mesh){
        .positions = gr_arena_alloc(job->scratch, vertices, sizeof *mesh->positions),
        .normals = gr_arena_alloc(job->scratch, vertices, sizeof *mesh->normals),
        .indices = GR_ALLOC(job->scratch, uint32_t, 3 * triangles),
    };
    return mesh->positions && mesh->normals && mesh->indices ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_extract(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    GR_TRY(gr_extract_mc33(input, job, mesh));
    mesh->colours = gr_arena_alloc(job->scratch, mesh->vertex_count, sizeof *mesh->colours);
    return mesh->colours ? GROTTO_OK : gr_no_memory(job->error);
}
