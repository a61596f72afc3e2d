// The JSON of a glTF file, and the GLB container round it.
#pragma once

#include "base/buffer.h"
#include "spec/geology.h"

// A mesh's buffer views, in the order in which they are stored. Those between the colours and the indices are optional.
// Under meshopt the colours have none of their own: each follows its position, because a view's JSON costs as much as
// thirty triangles.
typedef enum gr_stream {
    GR_POSITIONS,
    GR_NORMALS,
    GR_COLOURS,
    GR_WEIGHTS,
    GR_SURFACES,
    GR_UVS,
    GR_TANGENTS,
    GR_INDICES,
    GR_STREAM_COUNT,
} gr_stream;

// A mesh and the node that places it. Its streams follow those of the mesh before it, each padded to four bytes.
typedef struct gr_gltf_mesh {
    char name[64];
    double translation[3];
    double scale;          // of quantized positions
    double min[3], max[3]; // of the positions as stored
    uint32_t vertex_count, triangle_count;
    bool is_water;
    uint32_t facing;                 // which chooses the material of a mesh with UVs
    uint32_t index_size;             // 2 or 4 bytes
    uint64_t sizes[GR_STREAM_COUNT]; // as stored, before padding
} gr_gltf_mesh;

static inline uint64_t gr_gltf_padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

// More items for the document's arrays, each followed by a comma, and the bytes that follow the meshes' streams.
typedef struct gr_gltf_addendum {
    gr_buffer roots, nodes, meshes, materials, accessors, views, bytes;
    bool instanced;
    const gr_geology_spec *geology; // NULL in a file of models alone
    gr_buffer images;               // the document's members for textures, whole; empty for none
} gr_gltf_addendum;

typedef struct gr_gltf_counts {
    uint32_t nodes, meshes, materials, accessors, views;
    uint64_t bytes;
} gr_gltf_counts;

// What the meshes take, and so where an addendum's numbers start.
gr_gltf_counts gr_gltf_count(const gr_gltf_mesh *meshes, size_t count, bool meshopt);

// Writes all of the file that comes before the meshes' streams, and all that comes after. Between the two they go as
// they are in a GLB, and as base64 in a .gltf. `head` starts empty, and there is at least one mesh, here or in
// the addendum.
grotto_status gr_gltf_frame(const gr_gltf_mesh *meshes, size_t count, const gr_gltf_addendum *more,
                            grotto_output output, gr_buffer *head, gr_buffer *tail, grotto_error *error);
// Refuses a file that glTF's 32-bit lengths cannot describe.
grotto_status gr_gltf_check_size(uint64_t size, grotto_error *error);
