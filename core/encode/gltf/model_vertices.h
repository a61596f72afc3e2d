// A model's vertices and indices as a file stores them.
#pragma once

#include "base/buffer.h"
#include "dressing/model.h"

// Byte offsets. The position is at 0.
typedef struct gr_vertex_layout {
    bool quantized, has_uvs;
    size_t normal, colour, uv, tangent, stride;
} gr_vertex_layout;

// All the models of a file share one, as they share a buffer view.
gr_vertex_layout gr_vertex_layout_of(bool quantized, bool has_uvs);

static inline float gr_plain_coordinate(int16_t quantized) {
    return (float)quantized * (1.0F / GR_MODEL_UNIT);
}

// With indices of one byte. Any UVs and tangents are zeros.
void gr_append_model(const gr_model *model, const gr_vertex_layout *layout, gr_buffer *vertices, gr_buffer *indices);
// Box-projected, with indices of two bytes.
void gr_append_unwrapped_model(const gr_model *model, const gr_vertex_layout *layout, gr_buffer *vertices,
                               gr_buffer *indices);
