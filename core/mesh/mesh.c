#include "base/error.h"
#include "mesh/extractors.h"

#include <string.h>

const gr_extractor_row gr_extractors[] = {
    [GR_MC33] = {gr_extract_mc33, NULL},
    [GR_DUAL_CONTOURING] = {gr_extract_dual, gr_place_dual_contouring},
    [GR_SURFACE_NETS] = {gr_extract_dual, gr_place_surface_nets},
};

grotto_status gr_mesh_reserve(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh) {
    *mesh = (gr_mesh){
        .positions = gr_arena_alloc(job->scratch, vertices, sizeof *mesh->positions),
        .normals = gr_arena_alloc(job->scratch, vertices, sizeof *mesh->normals),
        .indices = GR_ALLOC(job->scratch, uint32_t, 3 * triangles),
        .vertex_room = vertices,
    };
    return mesh->positions && mesh->normals && mesh->indices ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_mesh_make_room(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh) {
    gr_mesh larger;
    vertices = mesh->vertex_count + vertices > mesh->vertex_room ? vertices : 0;
    GR_TRY(gr_mesh_reserve(vertices ? mesh->vertex_count + vertices : 0,
                           triangles ? mesh->triangle_count + triangles : 0, job, &larger));
    if (vertices) {
        mesh->vertex_room = larger.vertex_room;
        mesh->positions = memcpy(larger.positions, mesh->positions, mesh->vertex_count * sizeof *mesh->positions);
        mesh->normals = memcpy(larger.normals, mesh->normals, mesh->vertex_count * sizeof *mesh->normals);
    }
    if (triangles)
        mesh->indices = memcpy(larger.indices, mesh->indices, mesh->triangle_count * sizeof(uint32_t[3]));
    return GROTTO_OK;
}

grotto_status gr_mesh_compact(const gr_mesh *loose, uint32_t quads, const gr_job *job, gr_mesh *mesh) {
    const gr_mesh from = *loose;
    uint32_t *numbers = GR_ALLOC(job->scratch, uint32_t, from.vertex_count);
    if (!numbers)
        return gr_no_memory(job->error);
    memset(numbers, 0xFF, from.vertex_count * sizeof *numbers);
    uint32_t count = 0, *index = from.indices;
    for (const uint32_t *end = index + 6 * (size_t)quads; index < end; index += 6) {
        index[0] = index[3] = gr_renumber(index[0], numbers, &count);
        index[1] = gr_renumber(index[1], numbers, &count);
        index[2] = index[4] = gr_renumber(index[2], numbers, &count);
        index[5] = gr_renumber(index[5], numbers, &count);
    }
    for (const uint32_t *end = from.indices + 3 * (size_t)from.triangle_count; index < end; index++)
        *index = gr_renumber(*index, numbers, &count);

    gr_mesh to; // with one spare vertex, where unused ones are written to avoid a branch
    GR_TRY(gr_mesh_reserve(count + 1, 0, job, &to));
    for (size_t vertex = 0; vertex < from.vertex_count; vertex++) {
        const size_t number = numbers[vertex] < count ? numbers[vertex] : count;
        memcpy(to.positions[number], from.positions[vertex], sizeof *to.positions);
        memcpy(to.normals[number], from.normals[vertex], sizeof *to.normals);
    }
    *mesh = (gr_mesh){count, from.triangle_count, to.positions, to.normals, .indices = from.indices};
    return GROTTO_OK;
}

grotto_status gr_mesh_finish(float smoothness, const gr_job *job, gr_mesh *mesh) {
    if (gr_is_shaded_flat(smoothness))
        GR_TRY(gr_mesh_shade_flat(job, mesh));
    mesh->colours = gr_arena_alloc(job->scratch, mesh->vertex_count, sizeof *mesh->colours);
    return mesh->colours ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_extract(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    GR_TRY(gr_extractors[input->extractor].extract(input, job, mesh));
    return gr_mesh_finish(input->smoothness, job, mesh);
}
