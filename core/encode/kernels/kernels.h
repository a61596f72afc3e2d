// The inner loops of meshopt's encoders.
#pragma once

#include "encode/meshopt/meshopt.h"

enum {
    GR_ATTRIBUTE_BLOCK = 256, // elements, for any stride up to 32
    GR_ATTRIBUTE_GROUP = 16,
};

static inline const uint8_t *gr_element_of(gr_column column, uint32_t place) {
    return (const uint8_t *)column.values + place * column.width;
}

// Writes `size` elements of a column, and returns where it ended. It may overwrite a group's worth of bytes after that.
// `before` is the index of the element that precedes them.
typedef uint8_t *gr_put_attribute_block_kernel(uint8_t *out, gr_column column, uint32_t before, const uint32_t *order,
                                               size_t size);
GR_DECLARE_KERNEL(gr_put_attribute_block_kernel, gr_put_attribute_block);

// As gr_meshopt_octahedral.
typedef void gr_fold_normals_kernel(const float (*normals)[3], size_t count, int8_t (*folded)[4]);
GR_DECLARE_KERNEL(gr_fold_normals_kernel, gr_fold_normals);

// A hash of so many bits for the edge between each of `ends` and the next, which is the same in either direction.
typedef void gr_hash_edges_kernel(const uint32_t *ends, size_t count, int bits, uint32_t *hashes);
GR_DECLARE_KERNEL(gr_hash_edges_kernel, gr_hash_edges);
