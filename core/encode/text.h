// Numbers as text, for writers that print thousands of them a chunk. No locale has a say.
#pragma once

#include "base/buffer.h"
#include "base/decimal.h"

// A fast printf that knows only %s, %d, %u, %lu, and %f as gr_put_decimal writes it to GR_LATTICE_DECIMALS.
__attribute__((format(printf, 2, 3))) void gr_print(gr_buffer *buffer, const char *format, ...);
// A JSON list of up to four numbers, after some text.
void gr_print_numbers(gr_buffer *buffer, const char *before, const double *numbers, size_t count, int decimals);
void gr_append_base64(gr_buffer *buffer, const uint8_t *bytes, size_t size);

static inline uint64_t gr_base64_size(uint64_t size) {
    return (size + 2) / 3 * 4;
}
