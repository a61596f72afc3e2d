#include "encode/kernels/kernels.h"

// The top bits of `low << 32 | high` times a constant, in halves, which every instruction set can multiply as vectors.
void GR_KERNEL(gr_hash_edges)(const uint32_t *restrict ends, size_t count, int bits, uint32_t *restrict hashes) {
    const uint32_t upper = 0x9E3779B9U, lower = 0x7F4A7C15U;
    for (size_t at = 0; at < count; at++) {
        const uint32_t a = ends[at], b = ends[at + 1], low = a < b ? a : b, high = a < b ? b : a;
        hashes[at] = ((uint32_t)((uint64_t)high * lower >> 32) + high * upper + low * lower) >> (32 - bits);
    }
}
