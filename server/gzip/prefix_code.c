// Each symbol starts with Shannon's length, which rounds its share down to a power of two. The room that is left over
// goes to the symbols that the rounding cost most. Unlike Huffman's method, this needs no sort.
#include "gzip/prefix_code.h"

#include "gzip/clones.h"

#include <string.h>

enum {
    LONGEST_CODE = 15,
    SHARE_BITS = 48,
    RANK_BITS = 4,
    RANKS = 1 << RANK_BITS,
    NO_SYMBOL = MOST_SYMBOLS,
};

WITH_FAST_SHIFTS void prefix_code_choose_lengths(const uint32_t *counts, size_t symbols, unsigned limit,
                                                 uint8_t *lengths) {
    uint64_t total = 1; // never 0, to divide by
    for (size_t symbol = 0; symbol < symbols; symbol++)
        total += counts[symbol];
    const uint64_t least = (total >> (limit - 1)) + 1; // added to each count, so that no share is under 2^-limit
    const uint64_t scale = (UINT64_C(1) << SHARE_BITS) / (total + symbols * least);

    // A share is exact as a double, whose exponent is its power of two and whose first bits are its rank. In that form
    // the loop can be vectorized.
    uint8_t ranks[MOST_SYMBOLS];
    uint32_t room = 1U << limit;
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        const double share = (int32_t)(counts[symbol] + least) * (double)scale;
        uint64_t bits;
        memcpy(&bits, &share, sizeof bits);
        const uint32_t top = (uint32_t)(bits >> (52 - RANK_BITS)), length = SHARE_BITS + 1023 - (top >> RANK_BITS);
        lengths[symbol] = (uint8_t)length;
        ranks[symbol] = top % RANKS;
        room -= (1U << limit) >> length;
    }
    uint16_t first[RANKS], next[MOST_SYMBOLS]; // lists of the symbols that were rounded alike
    for (size_t rank = 0; rank < RANKS; rank++)
        first[rank] = NO_SYMBOL;
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        next[symbol] = first[ranks[symbol]];
        first[ranks[symbol]] = (uint16_t)symbol;
    }
    // The room is always a multiple of what the longest code takes, so every round uses some.
    for (size_t turn = 0; room; turn++)
        for (size_t symbol = first[RANKS - 1 - turn % RANKS]; room && symbol != NO_SYMBOL; symbol = next[symbol]) {
            const uint32_t taken = 1U << (limit - lengths[symbol]), fits = taken <= room;
            lengths[symbol] -= (uint8_t)fits;
            room -= fits * taken;
        }
}

static uint32_t reverse_16_bits(uint32_t bits) {
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return (bits & 0xFF) << 8 | bits >> 8;
}

WITH_FAST_SHIFTS void prefix_code_assign(const uint8_t *lengths, size_t symbols, uint32_t *codes) {
    uint32_t taken[LONGEST_CODE + 1] = {0}, starts[LONGEST_CODE + 1] = {0}; // by length, in 2^-16 of all codes
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        codes[symbol] = taken[lengths[symbol]];
        taken[lengths[symbol]] += 0x10000U >> lengths[symbol];
    }
    for (size_t length = 1; length <= LONGEST_CODE; length++)
        starts[length] = starts[length - 1] + taken[length - 1];
    for (size_t symbol = 0; symbol < symbols; symbol++)
        codes[symbol] += starts[lengths[symbol]];
    for (size_t symbol = 0; symbol < symbols; symbol++) // apart, since this loop can be vectorized
        codes[symbol] = reverse_16_bits(codes[symbol]);
}
