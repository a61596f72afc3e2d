// Flat shading, of a whole mesh or of the few triangles that need it.
#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/kernels/kernels.h"

#include <string.h>

static void triangle_normal(const gr_mesh *mesh, const uint32_t corners[3], float normal[3]) {
    int area[3];
    gr_area_vector(mesh->positions[corners[0]], mesh->positions[corners[1]], mesh->positions[corners[2]], area);
    gr_unit_vector((const float[3]){(float)area[0], (float)area[1], (float)area[2]}, normal);
}

// Within about two degrees, which the lattice's rounding alone can cause on a ramp.
static bool is_same_plane(const float a[3], const float b[3]) {
    return gr_float_dot(a, b) > 0.9994F;
}

grotto_status gr_mesh_shade_flat(const gr_job *job, gr_mesh *mesh) {
    const gr_mesh smooth = *mesh;
    const size_t corners = 3 * (size_t)smooth.triangle_count;
    GR_TRY(gr_mesh_reserve(corners, smooth.triangle_count, job, mesh));
    // Each vertex's copies form a linked list, newest first. A link is a copy's index + 1, and 0 ends the list.
    uint32_t *newest = GR_ZEROED(job->scratch, uint32_t, smooth.vertex_count);
    uint32_t *older = GR_ALLOC(job->scratch, uint32_t, corners);
    if (!newest || !older)
        return gr_no_memory(job->error);

    float normal[3] = {0};
    for (size_t corner = 0; corner < corners; corner++) {
        if (corner % 3 == 0)
            triangle_normal(&smooth, &smooth.indices[corner], normal);
        const uint32_t source = smooth.indices[corner];
        uint32_t link = newest[source];
        while (link && !is_same_plane(mesh->normals[link - 1], normal))
            link = older[link - 1];
        if (!link) {
            memcpy(mesh->positions[mesh->vertex_count], smooth.positions[source], sizeof *mesh->positions);
            memcpy(mesh->normals[mesh->vertex_count], normal, sizeof normal);
            older[mesh->vertex_count] = newest[source];
            link = newest[source] = ++mesh->vertex_count;
        }
        mesh->indices[corner] = link - 1;
    }
    mesh->triangle_count = smooth.triangle_count;
    return GROTTO_OK;
}

// As gr_list_slivers, for one triangle.
static bool is_lit_from_behind(const gr_mesh *mesh, const uint32_t corners[3]) {
    int area[3];
    gr_area_vector(mesh->positions[corners[0]], mesh->positions[corners[1]], mesh->positions[corners[2]], area);
    const float *a = mesh->normals[corners[0]], *b = mesh->normals[corners[1]], *c = mesh->normals[corners[2]];
    float facing = 0;
    for (int axis = 0; axis < 3; axis++)
        facing += (float)area[axis] * (a[axis] + b[axis] + c[axis]) - gr_sliver_margin * fabsf((float)area[axis]);
    return facing <= 0;
}

grotto_status gr_mesh_mend_slivers(const gr_job *job, gr_mesh *mesh) {
    GR_TRY(gr_mesh_make_room(1, 0, job, mesh));
    uint32_t *slivers = GR_ALLOC(job->scratch, uint32_t, mesh->triangle_count);
    if (!slivers)
        return gr_no_memory(job->error);
    const uint32_t whole_vectors = mesh->triangle_count / GR_MOST_LANES * GR_MOST_LANES;
    uint32_t count = GR_PICK_WIDEST(job->isa, gr_list_slivers)(mesh, whole_vectors, slivers);
    for (uint32_t triangle = whole_vectors; triangle < mesh->triangle_count; triangle++)
        if (is_lit_from_behind(mesh, &mesh->indices[3 * (size_t)triangle]))
            slivers[count++] = triangle;

    GR_TRY(gr_mesh_make_room(3 * (size_t)count, 0, job, mesh));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *corners = &mesh->indices[3 * (size_t)slivers[i]];
        float normal[3] = {0};
        triangle_normal(mesh, corners, normal);
        for (int mended = 0; mended < 3 && is_lit_from_behind(mesh, corners); mended++) {
            uint32_t *worst = corners;
            for (uint32_t *corner = corners + 1; corner < corners + 3; corner++)
                worst = gr_float_dot(mesh->normals[*corner], normal) < gr_float_dot(mesh->normals[*worst], normal)
                            ? corner
                            : worst;
            memcpy(mesh->positions[mesh->vertex_count], mesh->positions[*worst], sizeof *mesh->positions);
            memcpy(mesh->normals[mesh->vertex_count], normal, sizeof normal);
            *worst = mesh->vertex_count++;
        }
    }
    return GROTTO_OK;
}
