#ifndef GROTTOD_GZIP_BIT_WRITER_H
#define GROTTOD_GZIP_BIT_WRITER_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

typedef struct bit_writer {
    uint8_t *out;
    uint64_t bits;
    unsigned count; // under 8
} bit_writer;

// At most 56 bits, lowest first. It overwrites the next eight bytes.
static inline void put_bits(bit_writer *writer, uint64_t bits, unsigned count) {
    writer->bits |= bits << writer->count;
    writer->count += count;
    memcpy(writer->out, &(uint64_t){htole64(writer->bits)}, sizeof(uint64_t));
    writer->out += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

#endif
