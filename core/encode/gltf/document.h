// The JSON of a glTF file, and the GLB container round it.
#pragma once

#include "base/json_writer.h"
#include "encode/look.h"

// The arrays that a mesh stores, each a buffer view, in the order of their bytes. Those between the colours and the
// indices are optional. Under meshopt the colours are interleaved with the positions, because a view's JSON takes as
// many bytes as thirty compressed triangles.
typedef enum gr_stream {
    GR_POSITIONS,
    GR_NORMALS,
    GR_COLOURS,
    GR_WEIGHTS,
    GR_SURFACES,
    GR_UVS,
    GR_TANGENTS,
    GR_BLENDS,
    GR_INDICES,
    GR_STREAM_COUNT,
} gr_stream;

// A mesh and the node that places it. Its streams follow those of the mesh before it, each padded to four bytes,
// unless the file is `by_stream`.
typedef struct gr_gltf_mesh {
    char name[80];
    double translation[3];
    double scale;          // metres to a unit of a quantized position
    double min[3], max[3]; // of the positions as stored
    uint32_t vertex_count, triangle_count;
    bool is_liquid;
    gr_liquid liquid;
    uint32_t facing; // floor, wall or ceiling: with the texture, the material of rock with UVs
    uint32_t texture;
    uint32_t index_size;             // 2 or 4 bytes
    uint64_t sizes[GR_STREAM_COUNT]; // as stored, before padding
} gr_gltf_mesh;

static inline bool gr_is_unwrapped(const gr_gltf_mesh *mesh) {
    return !mesh->is_liquid && mesh->sizes[GR_UVS];
}

static inline uint64_t gr_gltf_padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

// What a document has besides its gr_gltf_meshes: props, markers and textures. `bytes` follows the meshes' streams in
// the binary buffer. The other buffers are JSON fragments, spliced on to the end of the document's lists.
typedef struct gr_gltf_addendum {
    gr_buffer roots, nodes, meshes, materials, accessors, views, bytes;
    gr_buffer lights;    // of KHR_lights_punctual
    bool instanced;      // some node uses EXT_mesh_gpu_instancing
    bool by_stream;      // every mesh's positions come first, then all the normals, and so on. Not under meshopt
    const gr_look *look; // NULL in a file of models alone
    // The index of each material of rock with UVs, by facing and texture; 0 if there is none.
    uint8_t facing_materials[GR_FACINGS][GR_TEXTURES];
    gr_buffer images; // a fragment of the document itself: `images`, `samplers` and `textures`
} gr_gltf_addendum;

// Opens a buffer view of the addendum's bytes from `start` to their end, which it then pads. `before` is how many bytes
// precede the addendum's in the file's buffer.
gr_json gr_gltf_open_view(gr_gltf_addendum *more, uint64_t before, size_t start);

typedef struct gr_gltf_counts {
    uint32_t nodes, meshes, materials, accessors, views;
    uint64_t bytes;
} gr_gltf_counts;

// How many items of each list the meshes make, and so the index of an addendum's first.
gr_gltf_counts gr_gltf_count(const gr_gltf_mesh *meshes, size_t count, bool meshopt);

// An item of the open list of `primitives`. `streams` has the bit of each attribute; their accessors are numbered in
// that order. Those of indices follow, and it takes the one that is `part` after the first.
void gr_gltf_write_primitive(gr_json *json, uint32_t streams, uint32_t first_accessor, uint32_t part,
                             uint32_t material);

// Writes all of the file that comes before the meshes' streams, and all that comes after. Between the two they go as
// they are in a GLB, and as base64 in a .gltf. `head` starts empty, and there is at least one mesh, here or in
// the addendum.
grotto_status gr_gltf_frame(const gr_gltf_mesh *meshes, size_t count, const gr_gltf_addendum *more,
                            grotto_output output, gr_buffer *head, gr_buffer *tail, grotto_error *error);
// Refuses a file that glTF's 32-bit lengths cannot describe.
grotto_status gr_gltf_check_size(uint64_t size, grotto_error *error);
