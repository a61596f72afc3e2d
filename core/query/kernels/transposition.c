#include "base/wide.h"
#include "field/volume.h"
#include "query/kernels/kernels.h"

#ifdef GR_KERNEL_AVX512

// Rows past the last are 0.
GR_INLINE __m512i eight_rows(const uint64_t *rows, size_t stride, size_t first) {
    typedef uint64_t words __attribute__((vector_size(64)));
    words some = {0};
#pragma GCC unroll 8
    for (size_t at = 0; at < 8; at++)
        some[at] = first + at < GR_SIDE ? rows[(first + at) * stride] : 0;
    return (__m512i)some;
}

// One byte of each row goes to a lane of its own. A column is then one bit of every lane.
void GR_KERNEL(gr_transpose_bits)(const uint64_t *rows, size_t stride, uint64_t *columns) {
    _Static_assert(GR_SIDE > 32 && GR_SIDE <= 40, "Five vectors hold the rows, and five bytes each of them.");
    typedef uint8_t bytes __attribute__((vector_size(64)));
    bytes starts = {0};
    for (int row = 0; row < GR_SIDE; row++)
        starts[row] = (uint8_t)(8 * row); // a permute ignores the high bits
    __m512i eights[5];
#pragma GCC unroll 5
    for (size_t at = 0; at < 5; at++)
        eights[at] = eight_rows(rows, stride, 8 * at);
    __m512i lanes = {0};
#pragma GCC unroll 40
    for (int column = 0; column < GR_SIDE; column++) {
        if (column % 8 == 0) {
            const __m512i places = (__m512i)(starts + (uint8_t)(column / 8));
            lanes = _mm512_mask_blend_epi8(0xFFFF0000, _mm512_permutex2var_epi8(eights[0], places, eights[1]),
                                           _mm512_permutex2var_epi8(eights[2], places, eights[3]));
            lanes = _mm512_mask_permutexvar_epi8(lanes, UINT64_MAX << 32, places, eights[4]);
        }
        columns[column] = _mm512_test_epi8_mask(lanes, _mm512_set1_epi8((char)(1 << column % 8)));
    }
}

#else

// It visits only the bits that differ from those of the row before, which are few.
void GR_KERNEL(gr_transpose_bits)(const uint64_t *rows, size_t stride, uint64_t *columns) {
    uint64_t before = 0;
    for (size_t row = 0; row < GR_SIDE; before = rows[stride * row++])
        for (uint64_t changed = rows[stride * row] ^ before; changed; changed &= changed - 1)
            columns[__builtin_ctzll(changed)] ^= UINT64_MAX << row;
}

#endif
