// The mesh stage: a chunk's samples become triangles. The meshes of all chunks together are a closed two-manifold.
#pragma once

#include "base/job.h"
#include "field/volume.h"
#include "mesh/cells.h"
#include "mesh/vertex_attributes.h"
#include "spec/spec.h"

// Indexed triangles, anticlockwise as seen from the air, with vertices in order of first use.
typedef struct gr_mesh {
    uint32_t vertex_count, triangle_count;
    int16_t (*positions)[4]; // from the chunk's corner, GR_SUBCELLS a cell; may be negative. The fourth is 0
    float (*normals)[3];     // unit length, into the air
    uint8_t (*colours)[4];   // linear RGB and 255. The extractor makes room for them, and the paint stage fills them in
    uint32_t *indices;
    // NULL unless an output's extras ask for them.
    gr_weights *weights;
    gr_surface *surfaces;
    gr_texture_blend *blends;
    float (*uvs)[2];
    float (*tangents)[4];
    size_t vertex_room;     // for positions and normals, if gr_mesh_reserve made them
    uint32_t fan_triangles; // how many of the last are in fans, as a dual extractor leaves them
} gr_mesh;

typedef struct gr_mesh_input {
    gr_extractor extractor;
    float smoothness; // from 0, blocky, to 1, true to the samples
    gr_volume volume;
    gr_probe probe;            // how Dual Contouring asks the field for exact crossings
    const gr_cell_span *block; // the cells that are meshed, or NULL for all the chunk's
} gr_mesh_input;

// Such a smoothness gives a blocky shape, which smooth normals would only make look lumpy.
static inline bool gr_is_shaded_flat(float smoothness) {
    return smoothness < 0.5F;
}

// The mesh lives in the job's scratch arena, and may have no triangles. Vertices that neighbours share come out with
// the same world position in each, and the same normal unless it is split: by Dual Contouring, or by a smoothness
// below a half.
grotto_status gr_extract(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh);
