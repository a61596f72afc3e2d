// Numbers as text, for writers that print thousands of them a chunk. No locale has a say.
#pragma once

#include "base/buffer.h"

enum {
    GR_LATTICE_DECIMALS = 12, // exact on any lattice whose cell is a power of two; enough for a float on any other
    GR_NUMBER_ROOM = 40,      // no number is longer
};

// Each writes at `text`, with no terminator, and returns where it ended.
char *gr_put_integer(char *text, uint64_t value);
// Rounded to at most GR_LATTICE_DECIMALS places, with no exponent and no trailing zeros. The value is below 2^63.
char *gr_put_decimal(char *text, double value, int decimals);

// A fast printf that knows only %s, %d, %u, %lu, and %f as gr_put_decimal writes it to GR_LATTICE_DECIMALS.
__attribute__((format(printf, 2, 3))) void gr_print(gr_buffer *buffer, const char *format, ...);
// A JSON list of up to four numbers, after some text.
void gr_print_numbers(gr_buffer *buffer, const char *before, const double *numbers, size_t count, int decimals);
void gr_append_base64(gr_buffer *buffer, const uint8_t *bytes, size_t size);

static inline uint64_t gr_base64_size(uint64_t size) {
    return (size + 2) / 3 * 4;
}
