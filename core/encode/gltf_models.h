// The meshes and materials of props, each written when a file first uses it.
#pragma once

#include "encode/gltf_props.h"

uint32_t gr_gltf_mesh_of(gr_gltf_props *file, const gr_model *model);
// Leaves the accessor's object open, and returns its index. `form` is its component type and the members after that.
uint32_t gr_gltf_open_accessor(gr_gltf_props *file, gr_prop_view view, size_t offset, uint32_t count, const char *form);

enum {
    GR_PLAIN_VERTEX_SIZE = 2 * sizeof(float[3]) + 4
};
