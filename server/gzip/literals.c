// Each write waits on the one before, so codes are joined first, four at a time.
#include "gzip/literals.h"

#include "gzip/clones.h"

static inline bit_writer put_by_fours(bit_writer writer, const uint8_t *bytes, size_t size, const uint8_t *lengths,
                                      const uint32_t *codes) {
    for (const uint8_t *end = bytes + size; bytes < end; bytes += 4) {
        uint64_t bits = 0;
        unsigned count = 0;
        for (size_t at = 4; at-- > 0;) {
            bits = bits << lengths[bytes[at]] | codes[bytes[at]];
            count += lengths[bytes[at]];
        }
        put_bits(&writer, bits, count);
    }
    return writer;
}

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_AVX512 __attribute__((target("avx512bw,avx512vbmi,bmi2")))

enum {
    STRETCH = 256 // bytes
};

typedef uint32_t words __attribute__((vector_size(64)));
typedef uint64_t longs __attribute__((vector_size(64)));

WITH_AVX512 static inline __m512i look_up(const uint8_t table[256], __m512i bytes) {
    const __m512i low = _mm512_permutex2var_epi8(_mm512_loadu_si512(table), bytes, _mm512_loadu_si512(table + 64));
    const __m512i high =
        _mm512_permutex2var_epi8(_mm512_loadu_si512(table + 128), bytes, _mm512_loadu_si512(table + 192));
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), low, high);
}

// Joins the four codes in each 64 bits. They and their lengths have 16 bits each.
WITH_AVX512 static inline void join_fours(__m512i codes, __m512i lengths, uint64_t fours[8], uint64_t totals[8]) {
    const words first_lengths = (words)lengths & UINT16_MAX;
    const longs pairs = (longs)(((words)codes & UINT16_MAX) | (words)codes >> 16 << first_lengths);
    const longs pair_lengths = (longs)(first_lengths + ((words)lengths >> 16));
    _mm512_storeu_si512(fours, (__m512i)((pairs & UINT32_MAX) | pairs >> 32 << (pair_lengths & UINT32_MAX)));
    _mm512_storeu_si512(totals, _mm512_sad_epu8(lengths, (__m512i){0}));
}

// Joins a stretch of codes before it writes any, so that the writes read from memory and not from lanes.
WITH_AVX512 static bit_writer put_widely(bit_writer writer, const uint8_t *bytes, size_t size, const uint8_t *lengths,
                                         const uint32_t *codes) {
    uint8_t low_bytes[256], high_bytes[256];
    for (size_t byte = 0; byte < 256; byte++) {
        low_bytes[byte] = (uint8_t)codes[byte];
        high_bytes[byte] = (uint8_t)(codes[byte] >> 8);
    }
    const __m512i zero = {0}, dealt = _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7); // undoes how unpacking interleaves
    for (; size >= STRETCH; size -= STRETCH) {
        uint64_t fours[STRETCH / 4], totals[STRETCH / 4];
        for (size_t at = 0; at < STRETCH / 4; at += 16, bytes += sizeof zero) {
            const __m512i some = _mm512_permutexvar_epi64(dealt, _mm512_loadu_si512(bytes));
            const __m512i low = look_up(low_bytes, some), high = look_up(high_bytes, some),
                          counts = look_up(lengths, some);
            join_fours(_mm512_unpacklo_epi8(low, high), _mm512_unpacklo_epi8(counts, zero), fours + at, totals + at);
            join_fours(_mm512_unpackhi_epi8(low, high), _mm512_unpackhi_epi8(counts, zero), fours + at + 8,
                       totals + at + 8);
        }
#pragma GCC unroll 8
        for (size_t at = 0; at < STRETCH / 4; at++)
            put_bits(&writer, fours[at], (unsigned)totals[at]);
    }
    return put_by_fours(writer, bytes, size, lengths, codes);
}
#endif

WITH_FAST_SHIFTS bit_writer put_coded_bytes(bit_writer writer, const uint8_t *bytes, size_t size,
                                            const uint8_t lengths[256], const uint32_t codes[256]) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vbmi2")) // as in base/kernel.h, which says why
        return put_widely(writer, bytes, size, lengths, codes);
#endif
    return put_by_fours(writer, bytes, size, lengths, codes);
}
