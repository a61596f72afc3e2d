// Encoders for the bitstreams of EXT_meshopt_compression, as its specification's appendices define them.
//
// meshoptimizer's own encoders take their bitstream version from a process-wide setting, which a library must not
// touch, and their output may change between releases.
#pragma once

#include "base/arena.h"
#include "base/kernel.h"

#include <stddef.h>
#include <stdint.h>

// Each encoder takes a `stream` as long as its _bound function says, and returns how many bytes count. It may overwrite
// the rest.

// One attribute's array. `width` is its bytes an element: 4 or 8.
typedef struct gr_column {
    const void *values;
    size_t width;
} gr_column;

// Mode ATTRIBUTES, for at least one element. Element i decodes as row `order[i]` of the columns, side by side, in at
// most 32 bytes.
size_t gr_meshopt_attributes_bound(size_t count, size_t stride);
size_t gr_meshopt_attributes(gr_isa isa, const gr_column *columns, size_t column_count, const uint32_t *order,
                             size_t count, uint8_t *stream);

// Mode TRIANGLES. The triangles come back in another order and may be rotated, and the vertices are renumbered: `order`
// gets the old index of each. Returns 0 when memory runs out.
size_t gr_meshopt_triangles_bound(size_t triangle_count);
size_t gr_meshopt_triangles(gr_isa isa, const uint32_t *indices, uint32_t triangle_count, uint32_t vertex_count,
                            gr_arena *scratch, uint32_t *order, uint8_t *stream);

// Unit vectors as the 8-bit input of filter OCTAHEDRAL, which restores them to about a degree.
void gr_meshopt_octahedral(gr_isa isa, const float (*normals)[3], size_t count, int8_t (*folded)[4]);
