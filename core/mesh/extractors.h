// What the extractors have in common. Each is one file, and one row of the table in mesh.c.
#pragma once

#include "mesh/mesh.h"

grotto_status gr_extract_mc33(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh);

// An empty mesh with room for this much, colours aside.
grotto_status gr_mesh_reserve(size_t vertices, size_t triangles, const gr_job *job, gr_mesh *mesh);

// Twice the area of a triangle of lattice points, along its normal.
static inline void gr_area_vector(const int a[3], const int b[3], const int c[3], int area[3]) {
    const int u[3] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]}, v[3] = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    area[0] = u[1] * v[2] - u[2] * v[1];
    area[1] = u[2] * v[0] - u[0] * v[2];
    area[2] = u[0] * v[1] - u[1] * v[0];
}
