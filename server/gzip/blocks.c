#include "gzip/blocks.h"

#include "common/memory.h"
#include "gzip/clones.h"
#include "gzip/literals.h"

enum {
    STORED_BLOCK = 0 << 1, // the lowest bit marks the last block
    CODED_BLOCK = 2 << 1,
    END_OF_BLOCK = 256,
    UNUSED_DISTANCES = 2,                 // the least that every decoder takes for a code
    MATCH_SYMBOLS = LITERAL_SYMBOLS + 16, // with the classes of lengths up to LONGEST_MATCH
    DISTANCE_SYMBOLS = 28,                // up to FARTHEST_MATCH
    LONGEST_DISTANCE_CODE = 8,            // with 12 more bits, two of them and a length make 56
    SAMPLED_SYMBOLS = 1024,
    SAMPLE_WEIGHT = 16,
    HEADER_SYMBOLS = 19,
    LONGEST_HEADER_CODE = 7,
};

static uint8_t *put_stored(bit_writer writer, const uint8_t *bytes, size_t size, bool last) {
    put_bits(&writer, STORED_BLOCK | last, 3);
    put_bits(&writer, 0, -writer.count % 8);
    put_bits(&writer, size | (size ^ LONGEST_STORED_BLOCK) << 16, 32);
    return size ? mempcpy(writer.out, bytes, size) : writer.out;
}

uint8_t *put_stored_block(uint8_t *out, const uint8_t *bytes, size_t size, bool last) {
    return put_stored((bit_writer){.out = out}, bytes, size, last);
}

// The lengths of the two codes, in a code of their own. Those of the distances follow the others.
static bit_writer put_header(bit_writer writer, const uint8_t *lengths, size_t literals, size_t distances) {
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[HEADER_SYMBOLS] = {0}, codes[HEADER_SYMBOLS];
    for (size_t symbol = 0; symbol < literals + distances; symbol++)
        counts[lengths[symbol]]++;
    uint8_t own_lengths[HEADER_SYMBOLS];
    prefix_code_choose_lengths(counts, HEADER_SYMBOLS, LONGEST_HEADER_CODE, own_lengths);
    prefix_code_assign(own_lengths, HEADER_SYMBOLS, codes);

    put_bits(&writer, CODED_BLOCK, 3);
    put_bits(&writer, literals - 257, 5);
    put_bits(&writer, distances - 1, 5);
    put_bits(&writer, HEADER_SYMBOLS - 4, 4);
    for (size_t at = 0; at < HEADER_SYMBOLS; at++)
        put_bits(&writer, own_lengths[order[at]], 3);
    for (size_t symbol = 0; symbol < literals + distances; symbol++)
        put_bits(&writer, codes[lengths[symbol]], own_lengths[lengths[symbol]]);
    return writer;
}

WITH_FAST_SHIFTS uint8_t *put_literal_block(uint8_t *out, const uint8_t *bytes, size_t size,
                                            const uint8_t lengths[LITERAL_SYMBOLS]) {
    uint32_t codes[LITERAL_SYMBOLS];
    uint8_t with_distances[LITERAL_SYMBOLS + UNUSED_DISTANCES];
    memset(mempcpy(with_distances, lengths, LITERAL_SYMBOLS), 1, UNUSED_DISTANCES);
    prefix_code_assign(lengths, LITERAL_SYMBOLS, codes);
    bit_writer writer = put_header((bit_writer){.out = out}, with_distances, LITERAL_SYMBOLS, UNUSED_DISTANCES);
    writer = put_coded_bytes(writer, bytes, size, lengths, codes);
    put_bits(&writer, codes[END_OF_BLOCK], lengths[END_OF_BLOCK]);
    return put_stored(writer, NULL, 0, false); // deflate's only way to a whole byte
}

// Deflate gives a match's length, or its distance, as a class and then some bits that count from the start of that.
typedef struct number_class {
    uint32_t number, extra_bits;
} number_class;

// Each doubling of the value has 2^fineness classes.
static number_class class_of(uint32_t value, uint32_t fineness) {
    const uint32_t extra_bits = 31 - (uint32_t)__builtin_clz(value >> fineness | 1);
    return (number_class){(extra_bits << fineness) + (value >> extra_bits), extra_bits};
}

// Its number counts through both codes.
static number_class class_of_symbol(uint32_t symbol) {
    const number_class length = class_of(symbol - MATCH_LENGTHS - 3, 2),
                       distance = class_of(symbol - MATCH_DISTANCES - 1, 1);
    if (symbol > MATCH_DISTANCES)
        return (number_class){MATCH_SYMBOLS + distance.number, distance.extra_bits};
    return symbol < MATCH_LENGTHS ? (number_class){symbol, 0}
                                  : (number_class){LITERAL_SYMBOLS + length.number, length.extra_bits};
}

static void fit_codes(const uint16_t *symbols, size_t count, uint8_t *lengths, uint32_t *codes) {
    uint32_t counts[MATCH_SYMBOLS + DISTANCE_SYMBOLS] = {0};
    const size_t step = count / SAMPLED_SYMBOLS | 1;
    for (size_t at = 0; at < count; at += step)
        counts[class_of_symbol(symbols[at]).number] += SAMPLE_WEIGHT;
    prefix_code_choose_lengths(counts, MATCH_SYMBOLS, LONGEST_LITERAL_CODE, lengths);
    prefix_code_assign(lengths, MATCH_SYMBOLS, codes);
    prefix_code_choose_lengths(counts + MATCH_SYMBOLS, DISTANCE_SYMBOLS, LONGEST_DISTANCE_CODE,
                               lengths + MATCH_SYMBOLS);
    prefix_code_assign(lengths + MATCH_SYMBOLS, DISTANCE_SYMBOLS, codes + MATCH_SYMBOLS);
}

// For the symbols from `first` to `last`: all their bits, above a byte that says how many those are.
static void spell_symbols(uint32_t first, uint32_t last, const uint8_t *lengths, const uint32_t *codes,
                          uint32_t *restrict spellings) {
    while (first <= last) {
        const number_class own = class_of_symbol(first);
        const uint32_t count = (uint32_t)smaller(1U << own.extra_bits, last + 1 - first), length = lengths[own.number];
        const uint32_t spelling = codes[own.number] << 8 | (length + own.extra_bits);
        for (size_t extra = 0; extra < count; extra++)
            spellings[first + extra] = spelling | (uint32_t)extra << (8 + length);
        first += count;
    }
}

WITH_FAST_SHIFTS uint8_t *put_symbol_block(uint8_t *out, const uint16_t *symbols, size_t count) {
    uint8_t lengths[MATCH_SYMBOLS + DISTANCE_SYMBOLS];
    uint32_t codes[MATCH_SYMBOLS + DISTANCE_SYMBOLS], spellings[SYMBOL_VALUES];
    fit_codes(symbols, count, lengths, codes);
    uint16_t last = 0;
    for (size_t at = 0; at < count; at++)
        last = symbols[at] > last ? symbols[at] : last;
    spell_symbols(0, UINT8_MAX, lengths, codes, spellings);
    spell_symbols(MATCH_LENGTHS + 3, MATCH_LENGTHS + LONGEST_MATCH, lengths, codes, spellings);
    spell_symbols(MATCH_DISTANCES + 1, last, lengths, codes, spellings);
    bit_writer writer = put_header((bit_writer){.out = out}, lengths, MATCH_SYMBOLS, DISTANCE_SYMBOLS);
    const uint16_t *end = symbols + count;
    for (; end - symbols >= 3; symbols += 3) { // no two distances are side by side, so three fit in one write
        uint64_t bits = 0;
        uint32_t sum = 0;
        for (size_t at = 3; at-- > 0;) {
            bits = bits << (spellings[symbols[at]] & 63) | spellings[symbols[at]] >> 8;
            sum += spellings[symbols[at]];
        }
        put_bits(&writer, bits, sum & 255);
    }
    for (; symbols < end; symbols++)
        put_bits(&writer, spellings[*symbols] >> 8, spellings[*symbols] & 255);
    put_bits(&writer, codes[END_OF_BLOCK], lengths[END_OF_BLOCK]);
    return put_stored(writer, NULL, 0, false);
}
