// LZ77 that looks for a match only where a field starts. A general search spends most of its time on branches that
// cannot be predicted; this does the same steps for every field, whether it has a match or not.
#include "gzip/fields.h"

#include "common/memory.h"
#include "gzip/clones.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LANES = 16,
    SPAN = 64,         // bytes that are searched for separators at once
    USUAL_FIELDS = 12, // in a span, at most
    BATCH = 32 * SPAN,
    HASH_BITS = 12,
    KEY_BYTES = 8,
    SHORTEST_MATCH = 4,
};

typedef uint8_t lanes __attribute__((vector_size(LANES)));

static lanes load(const uint8_t *bytes) {
    lanes loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

// A bit for each lane in which they are equal.
static uint64_t compare(lanes a, lanes b) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)(a == b));
#else
    typedef uint64_t halves __attribute__((vector_size(LANES)));
    const halves bits = (halves)(a == b) & 0x8040201008040201U;
    return bits[0] * 0x0101010101010101U >> 56 | bits[1] * 0x0101010101010101U >> 56 << 8;
#endif
}

// Lists the separators in whole spans from `start` to `end`. It may overwrite USUAL_FIELDS more places.
static size_t find_separators(const uint8_t *text, size_t start, size_t end, uint8_t separator, uint32_t *places) {
    size_t count = 0;
    for (size_t span = start; span < end; span += SPAN) {
        uint64_t found = 0;
        for (size_t part = 0; part < SPAN; part += LANES)
            found |= compare(load(text + span + part), (lanes){0} + separator) << part;
        do {
            const size_t listed = smaller((size_t)__builtin_popcountll(found), USUAL_FIELDS);
#pragma GCC unroll 12
            for (size_t turn = 0; turn < USUAL_FIELDS; turn++, found &= found - 1)
                places[count + turn] = (uint32_t)span + (uint32_t)__builtin_ctzll(found | UINT64_C(1) << (SPAN - 1));
            count += listed;
        } while (found);
    }
    return count;
}

// Of a field's first bytes, and the separator after it if it is short.
static size_t hash_of(const uint8_t *field, size_t size) {
    uint64_t key;
    memcpy(&key, field, sizeof key);
    return (key << 8 * (KEY_BYTES - smaller(size + 1, KEY_BYTES))) * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS);
}

static size_t common_length(const uint8_t *a, const uint8_t *b) {
    _Static_assert(LONGEST_MATCH == 2 * LANES, "Two vectors are compared.");
    return (size_t)__builtin_ctzll(~(compare(load(a), load(b)) | compare(load(a + LANES), load(b + LANES)) << LANES));
}

// It may overwrite LANES more symbols. Both instruction sets are little-endian.
static uint16_t *put_literals(uint16_t *symbols, const uint8_t *bytes, size_t count) {
    size_t at = 0;
    do {
        const lanes some = load(bytes + at), zero = {0};
        const lanes halves[2] = {
            __builtin_shufflevector(some, zero, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
            __builtin_shufflevector(some, zero, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
        memcpy(symbols + at, &halves[0], LANES);
        memcpy(symbols + at + LANES / 2, &halves[1], LANES);
    } while (__builtin_expect((at += LANES) < count, 0));
    return symbols + count;
}

WITH_FAST_SHIFTS size_t match_fields(const uint8_t *text, size_t size, uint8_t separator, uint16_t *symbols) {
    uint16_t latest[1 << HASH_BITS] = {0}; // the low bits of where a field starts
    uint16_t *out = symbols;
    size_t start = 0, done = 0; // of the field; and how far the symbols reach, which may be past it
    const size_t tail = (size_t)2 * LONGEST_MATCH, searched = size > tail ? (size - tail) / SPAN * SPAN : 0;
    for (size_t batch = 0; batch < searched; batch += BATCH) {
        uint32_t ends[BATCH + USUAL_FIELDS];
        const size_t count = find_separators(text, batch, smaller(batch + BATCH, searched), separator, ends);
        for (size_t field = 0, end = 0; field < count; start = end) {
            end = ends[field++];
            uint16_t *slot = &latest[hash_of(text + start, end - start)];
            const size_t distance = (uint16_t)(start - *slot);
            *slot = (uint16_t)start;
            const size_t length = common_length(text + start, text + start - distance);
            const size_t reach = (start + length) & -(size_t)(distance - 1 < FARTHEST_MATCH);
            // Signed, and apart from `done`, for which each field waits on the one before.
            const ptrdiff_t limit = (ptrdiff_t)smaller(reach, end + SHORTEST_MATCH - 1) - SHORTEST_MATCH;
            const size_t is_match = (size_t)((ptrdiff_t)done <= limit);
            out[0] = (uint16_t)(MATCH_LENGTHS + reach - done);
            out[1] = (uint16_t)(MATCH_DISTANCES + distance);
            const size_t matched = larger(done, reach & -is_match);
            done = larger(matched, end);
            out = put_literals(out + 2 * is_match, text + matched, done - matched);
        }
    }
    while (done < size)
        *out++ = text[done++];
    return (size_t)(out - symbols);
}
