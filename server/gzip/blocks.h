// Writes deflate blocks (RFC 1951). Each starts and ends on a whole byte.
#ifndef GROTTOD_GZIP_BLOCKS_H
#define GROTTOD_GZIP_BLOCKS_H

#include "gzip/prefix_code.h"

#include <stdbool.h>

enum {
    LITERAL_SYMBOLS = 257,     // each byte, and the end of the block
    LONGEST_LITERAL_CODE = 14, // so that four go in one write
    LONGEST_STORED_BLOCK = 65535,
    LONGEST_BLOCK_FRAME = 320, // bytes besides those of the contents
};

// A symbol is a byte; or, for a match, its length added to MATCH_LENGTHS and then its distance added to
// MATCH_DISTANCES.
enum {
    LONGEST_MATCH = 32,
    FARTHEST_MATCH = 1 << 14,
    MATCH_LENGTHS = 256,
    MATCH_DISTANCES = MATCH_LENGTHS + LONGEST_MATCH,
    SYMBOL_VALUES = MATCH_DISTANCES + FARTHEST_MATCH + 1,
};

// Each returns where it ended. `last` ends the stream.
uint8_t *put_stored_block(uint8_t *out, const uint8_t *bytes, size_t size, bool last);
// Codes each byte by itself. `size` is a multiple of four, and the code has its lengths.
uint8_t *put_literal_block(uint8_t *out, const uint8_t *bytes, size_t size, const uint8_t lengths[LITERAL_SYMBOLS]);
// A match must be at least four bytes long, so that it takes no more room than they could as literals.
uint8_t *put_symbol_block(uint8_t *out, const uint16_t *symbols, size_t count);

#endif
