// The loops of the mesh stage that work on a vector of vertices at a time.
#pragma once

#include "mesh/dual.h"

// Puts a vertex where the samples say that the wall crosses the edge with each key, and passes over keys that name no
// edge. Each depends on the samples round its edge alone, so chunks that share the edge agree to the bit.
typedef void gr_place_crossings_kernel(const gr_mesh_input *input, const uint32_t *keys, uint32_t count,
                                       int16_t (*positions)[4], float (*normals)[3]);
GR_DECLARE_KERNEL(gr_place_crossings_kernel, gr_place_crossings);

// Puts each sheet's vertex at the mean of its crossings.
typedef void gr_place_means_kernel(const gr_mesh_input *input, const gr_sheet *sheets, const gr_mesh *mesh);
GR_DECLARE_KERNEL(gr_place_means_kernel, gr_place_means);

// Puts each sheet's vertex where the planes of its crossings meet, or at their mean if it is crowded.
typedef void gr_place_meets_kernel(const gr_mesh_input *input, const gr_sheet *sheets, const gr_hermite *hermite,
                                   const gr_mesh *mesh);
GR_DECLARE_KERNEL(gr_place_meets_kernel, gr_place_meets);

// Gives an empty mesh two triangles round each edge. The keys of the edges that need more than that are moved to the
// front, and counted.
typedef uint32_t gr_split_quads_kernel(const float *samples, uint32_t *keys, uint32_t count, gr_dual *dual);
GR_DECLARE_KERNEL(gr_split_quads_kernel, gr_split_quads);

// Adds the vertices to a mesh, and returns the first.
static inline uint32_t gr_add_crossings(const gr_mesh_input *input, const uint32_t *keys, uint32_t count,
                                        const gr_job *job, gr_mesh *mesh) {
    const uint32_t first = mesh->vertex_count;
    GR_PICK(job->isa, gr_place_crossings)(input, keys, count, mesh->positions + first, mesh->normals + first);
    mesh->vertex_count += count;
    return first;
}
