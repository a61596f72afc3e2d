// What a file shows of one chunk, whatever its format.
#pragma once

#include "base/chunk_grid.h"
#include "dressing/dressing.h"
#include "encode/look.h"
#include "mesh/mesh.h"

// A mesh on the chunk's lattice, with at least one triangle. It becomes a glTF node or an OBJ object.
typedef struct gr_part {
    const char *name; // written without escapes in OBJ, so never a user's text
    uint32_t layer;
    gr_liquid liquid; // of a part of the water layer
    gr_mesh mesh;
    int axis;                            // of a seam: the axis normal to the face that it closes
    gr_facing facing;                    // of a mesh with UVs
    uint8_t texture;                     // likewise
    const struct gr_packed_mesh *packed; // the glTF form, if a worker has made it ahead of an export
} gr_part;

enum {
    GR_MAX_PARTS = 80 // an OBJ has one for each kind of prop
};

typedef struct gr_scene {
    grotto_chunk_key key;
    double voxel_size;
    const gr_look *look;
    grotto_content content;      // of the samples, halo included
    gr_volume volume;            // when the content is GROTTO_GEOMETRY; gone once the scene is a piece of an export
    gr_part parts[GR_MAX_PARTS]; // the shell first
    uint32_t part_count;
    gr_props props;
} gr_scene;

// Importers refuse a file with no mesh, so markers alone do not count.
static inline bool gr_scene_has_triangles(const gr_scene *scene) {
    for (uint32_t at = 0; at < scene->props.count; at++)
        if (scene->props.items[at].model)
            return true;
    return scene->part_count > 0;
}

// A chunk with nothing to show may still have wall in its halo or in another layer; its middle decides.
static inline grotto_content gr_scene_fill(const gr_scene *scene) {
    if (scene->content != GROTTO_GEOMETRY)
        return scene->content;
    const int middle = GR_CELLS / 2;
    return scene->volume.samples[gr_sample_index(middle, middle, middle)] > 0 ? GROTTO_ALL_AIR : GROTTO_ALL_ROCK;
}
