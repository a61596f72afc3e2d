#ifndef GROTTOD_GZIP_LITERALS_H
#define GROTTOD_GZIP_LITERALS_H

#include "gzip/bit_writer.h"

// Writes each byte's code, of at most 14 bits. `size` is a multiple of four.
bit_writer put_coded_bytes(bit_writer writer, const uint8_t *bytes, size_t size, const uint8_t lengths[256],
                           const uint32_t codes[256]);

#endif
