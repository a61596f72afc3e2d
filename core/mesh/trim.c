#include "mesh/trim.h"

#include <string.h>

// The point is in thirds of a step, which makes a triangle's centroid whole. With a `slack` of 1, a point on a face
// counts as inside.
static bool is_inside(const gr_step_box *box, const int32_t thirds[3], int32_t slack) {
    for (int axis = 0; axis < 3; axis++)
        if (thirds[axis] + slack <= 3 * box->min[axis] || thirds[axis] - slack >= 3 * box->max[axis])
            return false;
    return true;
}

static bool is_kept(const gr_trim *trim, const gr_mesh *mesh, const uint32_t corners[3]) {
    int32_t points[4][3] = {0};
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            points[corner][axis] = 3 * mesh->positions[corners[corner]][axis];
            points[3][axis] += mesh->positions[corners[corner]][axis];
        }
    }
    for (int point = 0; point < 4; point++) {
        if (!is_inside(&trim->kept, points[point], 1))
            return false;
        for (uint32_t cut = 0; cut < trim->cut_count; cut++)
            if (is_inside(&trim->cuts[cut], points[point], 0))
                return false;
    }
    return true;
}

bool gr_trim_mesh(const gr_trim *trim, gr_arena *scratch, gr_mesh *mesh) {
    gr_mesh left = {.indices = mesh->indices};
    uint32_t *numbers = GR_ZEROED(scratch, uint32_t, mesh->vertex_count); // each vertex's new index + 1, or 0
    left.positions = gr_arena_alloc(scratch, mesh->vertex_count, sizeof *left.positions);
    left.normals = gr_arena_alloc(scratch, mesh->vertex_count, sizeof *left.normals);
    left.colours = gr_arena_alloc(scratch, mesh->vertex_count, sizeof *left.colours);
    left.uvs = mesh->uvs ? gr_arena_alloc(scratch, mesh->vertex_count, sizeof *left.uvs) : NULL;
    if (!numbers || !left.positions || !left.normals || !left.colours || (mesh->uvs && !left.uvs))
        return false;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + 3 * triangle;
        if (!is_kept(trim, mesh, corners))
            continue;
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t old = corners[corner];
            if (!numbers[old]) {
                memcpy(left.positions[left.vertex_count], mesh->positions[old], sizeof *left.positions);
                memcpy(left.normals[left.vertex_count], mesh->normals[old], sizeof *left.normals);
                memcpy(left.colours[left.vertex_count], mesh->colours[old], sizeof *left.colours);
                if (mesh->uvs)
                    memcpy(left.uvs[left.vertex_count], mesh->uvs[old], sizeof *left.uvs);
                numbers[old] = ++left.vertex_count;
            }
            left.indices[3 * (size_t)left.triangle_count + corner] = numbers[old] - 1;
        }
        left.triangle_count++;
    }
    *mesh = left;
    return true;
}
