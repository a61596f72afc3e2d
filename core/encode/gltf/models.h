// The meshes and materials of props, each written when a file first uses it.
#pragma once

#include "encode/gltf/props.h"

// The index of the model's mesh.
uint32_t gr_gltf_mesh_of(gr_gltf_props *file, const gr_model *model);
// Opens an object in the fragment, and names it KIND_VARIANT after the model.
gr_json gr_gltf_open_model(gr_buffer *fragment, const gr_model *model);

typedef struct gr_accessor_type {
    const char *shape; // "VEC3" or the like
    int component;     // GR_GL_FLOAT or the like
    bool normalized;
} gr_accessor_type;

// Adds an accessor to `count` elements that start `offset` bytes into the view. Returns its index.
uint32_t gr_gltf_add_accessor(gr_gltf_props *file, gr_prop_view view, size_t offset, uint32_t count,
                              gr_accessor_type type);

enum {
    GR_LONGEST_KIND = 63, // bytes, of a built-in kind's name
};
