// The query stage's inner loop, compiled for several instruction sets.
#pragma once

#include "base/kernel.h"

// Turns GR_SIDE rows of as many bits, `stride` words apart, into columns, which must start at 0. Their higher bits mean
// nothing.
typedef void gr_transpose_bits_fn(const uint64_t *rows, size_t stride, uint64_t *columns);
GR_DECLARE_KERNEL(gr_transpose_bits_fn, gr_transpose_bits);
