// What the extractors have in common. Each is one file, and one row of the table in mesh.c.
#pragma once

#include "mesh/dual.h"

typedef struct gr_extractor_row {
    grotto_status (*extract)(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh);
    grotto_status (*place)(const gr_mesh_input *input, const gr_job *job, gr_dual *dual); // NULL unless it is dual
} gr_extractor_row;

extern const gr_extractor_row gr_extractors[];

grotto_status gr_extract_mc33(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh);
grotto_status gr_extract_dual(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh);

// An empty mesh with room for this much, colours aside.
grotto_status gr_mesh_reserve(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh);
// Moves a mesh without colours to where it has room for this much more.
grotto_status gr_mesh_make_room(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh);
// Drops unused vertices, and numbers the rest in order of first use. `mesh` takes over the indices of `loose`. As a
// shortcut, its first 2 * `quads` triangles must come in pairs of the form a b c, a c d.
grotto_status gr_mesh_compact(const gr_mesh *loose, uint32_t quads, const gr_job *job, gr_mesh *mesh);
// Shades the mesh flat if the smoothness asks for that, and makes room for its colours.
grotto_status gr_mesh_finish(float smoothness, const gr_job *job, gr_mesh *mesh);
// Gives each triangle its own normal. Triangles in one plane still share their vertices.
grotto_status gr_mesh_shade_flat(const gr_job *job, gr_mesh *mesh);
// Fixes triangles whose vertex normals point behind them, by giving the face's normal to copies of as few corners as it
// takes. Afterwards the vertices are not in order of first use.
grotto_status gr_mesh_mend_slivers(const gr_job *job, gr_mesh *mesh);

// Numbers vertices in order of first use. `numbers` is UINT32_MAX for a vertex that has not been used yet.
static inline uint32_t gr_renumber(uint32_t vertex, uint32_t *numbers, uint32_t *count) {
    const uint32_t known = numbers[vertex], number = known < *count ? known : *count;
    numbers[vertex] = number;
    *count += known >> 31;
    return number;
}

// The cells that the input asks for.
static inline gr_cell_span gr_block_of(const gr_mesh_input *input) {
    return input->block ? *input->block : (gr_cell_span){.last = {GR_CELLS - 1, GR_CELLS - 1, GR_CELLS - 1}};
}

static inline void gr_add_triangle(gr_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = &mesh->indices[3 * (size_t)mesh->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

// The normal of a triangle of lattice points, with twice its area for a length.
static inline void gr_area_vector(const int16_t a[3], const int16_t b[3], const int16_t c[3], int area[3]) {
    const int u[3] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]}, v[3] = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    area[0] = u[1] * v[2] - u[2] * v[1];
    area[1] = u[2] * v[0] - u[0] * v[2];
    area[2] = u[0] * v[1] - u[1] * v[0];
}
