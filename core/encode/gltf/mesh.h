// A mesh's vertices and indices as glTF stores them.
#pragma once

#include "encode/gltf/document.h"
#include "encode/meshopt/meshopt.h"
#include "encode/scene.h"

typedef struct gr_packed_mesh {
    gr_gltf_mesh description;
    uint8_t *bytes; // its streams, padded
    size_t size;
} gr_packed_mesh;

// One attribute's array, as the mesh holds it; all zeros if the mesh lacks it.
gr_column gr_attribute_of(const gr_mesh *mesh, gr_stream stream);

// The part as a node of its own at the chunk's corner. The bytes live in the job's scratch arena.
grotto_status gr_pack_part(const gr_scene *scene, const gr_part *part, bool meshopt, const gr_job *job,
                           gr_packed_mesh *packed);

// Writes each position as (position + offset) * step metres, and widens the description's bounds to hold them.
void gr_float_positions(const gr_mesh *mesh, const int32_t offset[3], double step, float (*positions)[3],
                        gr_gltf_mesh *description);
// A description with no vertices yet, whose node is at the chunk's corner.
gr_gltf_mesh gr_gltf_mesh_at(const char *name, double voxel_size, grotto_chunk_key key);
