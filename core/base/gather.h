// Gathers: loading each lane of a vector from its own address.
//
// AVX2's gather instruction is slow on many CPUs since a microcode update, and inserting lanes one by one is limited by
// the shuffle port. So for AVX2 the offsets are stored to memory, and each value is loaded by a broadcast and blended
// in.
#pragma once

#include "base/wide.h"

// A byte offset for each lane.
typedef union gr_offsets {
    gr_wi all;
    uint32_t of[GR_LANES];
} gr_offsets;

// The empty assembly keeps the compiler from turning the loads back into shuffles.
GR_INLINE void gr_set_offsets(gr_offsets *offsets, gr_wi bytes) {
    offsets->all = bytes;
#if GR_LANES == 8
    __asm__("" : "+m"(*offsets));
#endif
}

GR_INLINE int32_t gr_word_at(const void *base, uint32_t offset) {
    int32_t word = 0;
    memcpy(&word, (const char *)base + offset, sizeof word);
    return word;
}

GR_INLINE int64_t gr_two_words_at(const void *base, uint32_t offset) {
    int64_t words = 0;
    memcpy(&words, (const char *)base + offset, sizeof words);
    return words;
}

typedef struct gr_word_pairs {
    gr_wi first, second;
} gr_word_pairs;

// De-interleaves: the even lanes of `low` and then `high` go to `first`, and the odd lanes to `second`.
GR_INLINE gr_word_pairs gr_split_pairs(gr_wi low, gr_wi high) {
#if GR_LANES == 16
    return (gr_word_pairs){
        __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
        __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)};
#elif GR_LANES == 8
    return (gr_word_pairs){__builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14),
                           __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15)};
#else
    return (gr_word_pairs){__builtin_shufflevector(low, high, 0, 2, 4, 6),
                           __builtin_shufflevector(low, high, 1, 3, 5, 7)};
#endif
}

// Loads GR_LANES structs of two words, as a vector of first words and one of second words.
GR_INLINE gr_word_pairs gr_load_pairs(const void *items) {
    return gr_split_pairs(gr_wi_load(items), gr_wi_load((const int32_t *)items + GR_LANES));
}

// The first or second half of a[0], b[0], a[1], b[1] and so on.
GR_INLINE gr_wi gr_interleave(gr_wi a, gr_wi b, int half) {
#if GR_LANES == 16
    return half ? __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
                : __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
#elif GR_LANES == 8
    return half ? __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
                : __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
#else
    return half ? __builtin_shufflevector(a, b, 2, 6, 3, 7) : __builtin_shufflevector(a, b, 0, 4, 1, 5);
#endif
}

// gr_gather_words takes four bytes at each offset, and gr_gather_pairs eight.
#if GR_LANES == 16

// Given a mask that it knows to be full, GCC gathers into any register, and the CPU then waits for its old value.
GR_INLINE __mmask16 gr_every_lane(void) {
    __mmask16 mask = 0xFFFF;
    __asm__("" : "+k"(mask));
    return mask;
}

GR_INLINE gr_wi gr_gather_words(const void *base, const gr_offsets *at) {
    return (gr_wi)_mm512_mask_i32gather_epi32((__m512i){0}, gr_every_lane(), (__m512i)at->all, base, 1);
}

GR_INLINE gr_wi gr_eight_pairs(const void *base, __m256i offsets) {
    return (gr_wi)_mm512_mask_i32gather_epi64((__m512i){0}, (__mmask8)gr_every_lane(), offsets, base, 1);
}

GR_INLINE gr_word_pairs gr_gather_pairs(const void *base, const gr_offsets *at) {
    const gr_wi low = gr_eight_pairs(base, _mm512_castsi512_si256((__m512i)at->all));
    const gr_wi high = gr_eight_pairs(base, _mm512_extracti64x4_epi64((__m512i)at->all, 1));
    return gr_split_pairs(low, high);
}

#elif GR_LANES == 8

// Takes the first quarter of `a`, the second of `b`, and so on.
GR_INLINE __m256i gr_join_quarters(__m256i a, __m256i b, __m256i c, __m256i d) {
    return _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0x0C), _mm256_blend_epi32(c, d, 0xC0), 0xF0);
}

GR_INLINE __m256i gr_two_lanes(const void *base, const uint32_t at[2]) {
    return _mm256_blend_epi32(_mm256_set1_epi32(gr_word_at(base, at[0])), _mm256_set1_epi32(gr_word_at(base, at[1])),
                              0xAA);
}

GR_INLINE gr_wi gr_gather_words(const void *base, const gr_offsets *at) {
    return (gr_wi)gr_join_quarters(gr_two_lanes(base, at->of), gr_two_lanes(base, at->of + 2),
                                   gr_two_lanes(base, at->of + 4), gr_two_lanes(base, at->of + 6));
}

GR_INLINE __m256 gr_four_pairs(const void *base, const uint32_t at[6]) {
    return (__m256)gr_join_quarters(
        _mm256_set1_epi64x(gr_two_words_at(base, at[0])), _mm256_set1_epi64x(gr_two_words_at(base, at[1])),
        _mm256_set1_epi64x(gr_two_words_at(base, at[4])), _mm256_set1_epi64x(gr_two_words_at(base, at[5])));
}

GR_INLINE gr_word_pairs gr_gather_pairs(const void *base, const gr_offsets *at) {
    const __m256 low = gr_four_pairs(base, at->of), high = gr_four_pairs(base, at->of + 2);
    return (gr_word_pairs){(gr_wi)_mm256_shuffle_ps(low, high, 0x88), (gr_wi)_mm256_shuffle_ps(low, high, 0xDD)};
}

#else

GR_INLINE gr_wi gr_gather_words(const void *base, const gr_offsets *at) {
    return (gr_wi){gr_word_at(base, at->of[0]), gr_word_at(base, at->of[1]), gr_word_at(base, at->of[2]),
                   gr_word_at(base, at->of[3])};
}

GR_INLINE gr_word_pairs gr_gather_pairs(const void *base, const gr_offsets *at) {
    typedef int64_t two_pairs __attribute__((vector_size(16)));
    const gr_wi low = (gr_wi)(two_pairs){gr_two_words_at(base, at->of[0]), gr_two_words_at(base, at->of[1])};
    const gr_wi high = (gr_wi)(two_pairs){gr_two_words_at(base, at->of[2]), gr_two_words_at(base, at->of[3])};
    return gr_split_pairs(low, high);
}

#endif

GR_INLINE gr_wi gr_gather(const void *base, gr_wi bytes) {
    gr_offsets at;
    gr_set_offsets(&at, bytes);
    return gr_gather_words(base, &at);
}
