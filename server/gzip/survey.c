#include "gzip/survey.h"

#include "common/memory.h"
#include "gzip/clones.h"

enum {
    WORD = 4,
    LONGEST_ARRAY = 52432, // under LONGEST_STORED_BLOCK; an export's block of 256 KiB makes five long ones
    // Bytes from one sampled word to the next. In words, neither shares a factor with the size of a vertex.
    COARSE_STEP = 19 * WORD,
    FINE_STEP = 11 * WORD,
    UNSEEN_COUNT = 4, // added to each, since a byte that the sample missed may still be there

    CLASSES = 16,        // of byte, by its high bits
    UNLIKE_PERCENT = 48, // of a stretch's bytes being of other classes than the array's

    PROBED_WORDS = 256,
    HASH_BITS = 10,
    MATCH_BITS = 7,          // about what a repeated word costs as a match
    USUAL_HEADER_BITS = 640, // of a block of literals

    // What each slower kind of block must save. A part of that will do for a long array, which spreads the cost of its
    // tables, and has more matches than a probe finds.
    LITERALS_SAVING_PERCENT = 10,
    MATCHES_SAVING_PERCENT = 36,
    LONG_ARRAY = 50 << 10,
    LONG_ARRAY_DIVISOR = 6,
    // It is worth a second, longer probe too: a textured mesh repeats vertices from one primitive to the next.
    LONG_PROBED_WORDS = 3072,
    LONG_HASH_BITS = 12,
    LONG_MATCHES_PERCENT = 80, // of words being repeats. Matches then run on, and cost much less than MATCH_BITS a word
};

typedef uint8_t class_counts __attribute__((vector_size(CLASSES)));

static class_counts one_of_class(size_t class) {
    static const uint8_t lone_one[2 * CLASSES] = {[CLASSES] = 1};
    class_counts counts;
    memcpy(&counts, lone_one + CLASSES - class, sizeof counts);
    return counts;
}

static size_t measure_array(const uint8_t *bytes, size_t size) {
    int array[CLASSES] = {0}, stretches = 0;
    size = smaller(size, LONGEST_ARRAY) / WORD * WORD;
    for (size_t start = 0; start + SHORTEST_ARRAY <= size; start += SHORTEST_ARRAY, stretches++) {
        class_counts stretch = {0}; // in a register, since a count in memory waits on the one before
#pragma GCC unroll 14
        for (size_t at = start; at < start + SHORTEST_ARRAY; at += COARSE_STEP)
            for (size_t byte = 0; byte < WORD; byte++)
                stretch += one_of_class(bytes[at + byte] / (256 / CLASSES));
        int unlike = 0;
        for (size_t class = 0; class < CLASSES; class ++) {
            unlike += abs(stretch[class] * stretches - array[class]);
            array[class] += stretch[class];
        }
        if (unlike > stretches * (2 * WORD * SHORTEST_ARRAY / COARSE_STEP * UNLIKE_PERCENT / 100))
            return start;
    }
    return size;
}

// Returns about how many bits the bytes would take in the code.
static size_t fit_code(const uint8_t *bytes, size_t size, uint8_t lengths[LITERAL_SYMBOLS]) {
    uint32_t counts[LITERAL_SYMBOLS] = {0}, bits = 0;
    for (size_t at = 0; at < size; at += FINE_STEP)
        for (size_t byte = 0; byte < WORD; byte++)
            counts[bytes[at + byte]] += FINE_STEP / WORD;
    for (size_t symbol = 0; symbol < LITERAL_SYMBOLS; symbol++)
        counts[symbol] += UNSEEN_COUNT;
    prefix_code_choose_lengths(counts, LITERAL_SYMBOLS, LONGEST_LITERAL_CODE, lengths);
    for (size_t symbol = 0; symbol < LITERAL_SYMBOLS; symbol++)
        bits += (counts[symbol] - UNSEEN_COUNT) * lengths[symbol];
    return bits;
}

// How many in a hundred of the words round the middle repeat one shortly before.
static size_t find_repeats(const uint8_t *bytes, size_t size, size_t most_words, unsigned hash_bits) {
    const size_t words = smaller(size / WORD, most_words), first = (size / WORD - words) / 2;
    uint32_t latest[1 << LONG_HASH_BITS];
    memset(latest, 0, sizeof *latest << hash_bits);
    size_t repeats = 0;
    for (size_t index = first; index < first + words; index++) {
        uint32_t word;
        memcpy(&word, bytes + WORD * index, WORD);
        uint32_t *slot = &latest[word * 0x9E3779B1U >> (32 - hash_bits)];
        repeats += *slot == word;
        *slot = word;
    }
    return 100 * repeats / larger(words, 1);
}

// `coded` is the bits that the array takes as literals.
static bool matches_pay(size_t size, size_t coded, size_t repeats, size_t divisor) {
    const size_t matched = (repeats * (size / WORD * MATCH_BITS) + (100 - repeats) * coded) / 100;
    return repeats >= LONG_MATCHES_PERCENT || 100 * matched <= (100 - MATCHES_SAVING_PERCENT / divisor) * coded;
}

WITH_FAST_SHIFTS static array_survey survey_array(const uint8_t *bytes, size_t size) {
    if (size < WORD)
        return (array_survey){.size = size, .kind = BLOCK_STORED};
    array_survey array = {.size = size = measure_array(bytes, size)};
    const size_t coded = fit_code(bytes, size, array.lengths), divisor = size >= LONG_ARRAY ? LONG_ARRAY_DIVISOR : 1;
    if (matches_pay(size, coded, find_repeats(bytes, size, PROBED_WORDS, HASH_BITS), divisor) ||
        (size >= LONG_ARRAY &&
         matches_pay(size, coded, find_repeats(bytes, size, LONG_PROBED_WORDS, LONG_HASH_BITS), divisor)))
        array.kind = BLOCK_WITH_MATCHES;
    else if (100 * (USUAL_HEADER_BITS + coded) <= (100 - LITERALS_SAVING_PERCENT / divisor) * (8 * array.size))
        array.kind = BLOCK_OF_LITERALS;
    return array;
}

// Long arrays with matches are joined, so that one set of tables serves them all.
array_survey survey_first_array(const uint8_t *bytes, size_t size) {
    array_survey joined = survey_array(bytes, size);
    for (size_t last = joined.size; joined.kind == BLOCK_WITH_MATCHES && last >= LONG_ARRAY && joined.size < size;) {
        const array_survey next = survey_array(bytes + joined.size, size - joined.size);
        last = next.kind == BLOCK_WITH_MATCHES ? next.size : 0;
        joined.size += last;
    }
    return joined;
}
