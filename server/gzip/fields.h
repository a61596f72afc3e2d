// Finds the repeats in text that is made of short fields, such as OBJ's numbers or JSON's members.
#ifndef GROTTOD_GZIP_FIELDS_H
#define GROTTOD_GZIP_FIELDS_H

#include "gzip/blocks.h"

enum {
    LONGEST_TEXT = 256 << 10, // bytes
    SPARE_SYMBOLS = 32,
};

// Gives the text as symbols for put_symbol_block, and returns how many there are. Each field starts at a `separator`.
// `symbols` has room for one to a byte, and SPARE_SYMBOLS.
size_t match_fields(const uint8_t *text, size_t size, uint8_t separator, uint16_t *symbols);

#endif
