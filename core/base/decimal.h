// Numbers rounded to a fixed number of places, for writers that print thousands a chunk. No locale has a say.
#pragma once

#include <stdint.h>

enum {
    GR_LATTICE_DECIMALS = 12, // exact on any lattice whose cell is a power of two; enough for a float on any other
    GR_NUMBER_ROOM = 40,      // no number is longer
};

// Each writes at `text`, with no terminator, and returns where it ended.
char *gr_put_integer(char *text, uint64_t value);
// Rounded to at most GR_LATTICE_DECIMALS places, with no exponent and no trailing zeros. The value is below 2^63.
char *gr_put_decimal(char *text, double value, int decimals);
