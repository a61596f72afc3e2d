// What a glTF file has besides the meshes on the lattice: models, the nodes that place them, and markers.
#pragma once

#include "dressing/dressing.h"
#include "encode/gltf/images.h"
#include "encode/gltf/model_vertices.h"

// The buffer views of props: one for all models' vertices, one for their indices, and one for all instances' poses.
typedef enum gr_prop_view {
    GR_VERTEX_VIEW,
    GR_INDEX_VIEW,
    GR_INSTANCE_VIEW,
    GR_PROP_VIEWS,
} gr_prop_view;

typedef struct gr_gltf_props {
    gr_gltf_addendum addendum;
    bool meshopt, textured;
    gr_image_list images;
    gr_vertex_layout layout; // of models
    gr_gltf_counts counts;   // of the whole document so far
    gr_buffer views[GR_PROP_VIEWS];
    gr_buffer mesh_of;   // of uint32_t, for each model up to the last that is used: its mesh's index + 1, or 0
    gr_buffer materials; // what tells apart those written so far; see models.c
    uint32_t light_count;
} gr_gltf_props;

// For a document with these meshes. `look` is NULL if there are none.
void gr_gltf_props_begin(gr_gltf_props *file, const gr_gltf_mesh *meshes, size_t count, grotto_output output,
                         const gr_look *look);
// A chunk's props, under one node at its corner. It adds nothing if a glTF would show none of them.
void gr_gltf_add_props(gr_gltf_props *file, const char *name, gr_vec3 corner, gr_props props);
// A node at the origin.
void gr_gltf_add_model(gr_gltf_props *file, const gr_model *model);
// An empty node. `meta` is JSON, or NULL.
void gr_gltf_add_marker(gr_gltf_props *file, const char *name, gr_vec3 position, const char *meta);
// Completes the addendum, and reports any allocation that failed. See gr_add_images for `embedded`.
grotto_status gr_gltf_props_finish(gr_gltf_props *file, grotto_textures *embedded, grotto_error *error);
void gr_gltf_props_free(gr_gltf_props *file);
