// Deflate's prefix codes, made in a microsecond for under 1% more bits than Huffman's.
#ifndef GROTTOD_GZIP_PREFIX_CODE_H
#define GROTTOD_GZIP_PREFIX_CODE_H

#include <stddef.h>
#include <stdint.h>

enum {
    MOST_SYMBOLS = 286
};

// A complete code in which every symbol has a length from 1 to `limit`, even if its count is 0. `limit` is at most 15,
// there are from 2 to 2^(limit - 1) symbols, and the counts add up to less than 2^30.
void prefix_code_choose_lengths(const uint32_t *counts, size_t symbols, unsigned limit, uint8_t *lengths);
// The canonical codes of RFC 1951, section 3.2.2, each with its first bit lowest.
void prefix_code_assign(const uint8_t *lengths, size_t symbols, uint32_t *codes);

#endif
