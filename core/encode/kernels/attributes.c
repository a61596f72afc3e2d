// One block of mode ATTRIBUTES. Byte 0 of every element is coded, then byte 1, and so on, each as its difference from
// the same byte of the element before. Differences go in groups of 16, which take 0, 2, 4 or 8 bits for each. At 2 and
// 4 bits, the highest code is an escape: that difference follows the group as a whole byte.
#include "base/wide.h"
#include "encode/kernels/kernels.h"

#include <math.h>

enum {
    BLOCK = GR_ATTRIBUTE_BLOCK,
    GROUP = GR_ATTRIBUTE_GROUP,
    ALL_LANES = (1 << GROUP) - 1,
    MAX_WIDTH = 8,
};

typedef uint8_t group __attribute__((vector_size(GROUP)));
typedef int8_t signed_group __attribute__((vector_size(GROUP)));
typedef uint16_t group_pairs __attribute__((vector_size(GROUP)));
typedef uint64_t group_halves __attribute__((vector_size(GROUP)));
typedef uint8_t half_group __attribute__((vector_size(GROUP / 2)));

// One byte of each of a block's elements. The value before the first sits just ahead of it.
typedef uint8_t plane[GROUP + BLOCK];

// Two codes of `bits` bits become one, the first in the high bits, in the low byte of each pair of lanes.
static group_pairs join_pairs(group codes, int bits) {
    const group_pairs pairs = (group_pairs)codes;
    return (pairs << bits | pairs >> 8) & 0xFF;
}

static uint64_t join_4_bit_codes(group codes) {
    return (uint64_t) __builtin_convertvector(join_pairs(codes, 4), half_group);
}

static uint64_t join_2_bit_codes(group codes) {
    return join_4_bit_codes(
        (group)(group_halves){(uint64_t) __builtin_convertvector(join_pairs(codes, 2), half_group)});
}

// A bit for each lane that is set in a comparison's result.
static unsigned lanes_of(group mask) {
#if defined(GR_KERNEL_AVX512)
    return _mm_movepi8_mask((__m128i)mask);
#elif defined(__x86_64__)
    return (unsigned)_mm_movemask_epi8((__m128i)mask);
#else
    const group_halves bits = (group_halves)mask & 0x8040201008040201U;
    return vaddv_u8(vcreate_u8(bits[0])) | (unsigned)vaddv_u8(vcreate_u8(bits[1])) << 8;
#endif
}

// It may overwrite the rest of GROUP bytes.
static uint8_t *put_lanes(uint8_t *out, group deltas, unsigned lanes) {
#ifdef GR_KERNEL_AVX512
    _mm_storeu_si128((__m128i *)out, _mm_maskz_compress_epi8((__mmask16)lanes, (__m128i)deltas));
    return out + __builtin_popcount(lanes);
#else
    if (lanes == ALL_LANES)
        return mempcpy(out, &deltas, GROUP);
    for (; lanes; lanes &= lanes - 1)
        *out++ = deltas[__builtin_ctz(lanes)];
    return out;
#endif
}

// Writes the group in its shortest form. Returns the form for the header: 0, 1, 2 or 3 for 0, 2, 4 or 8 bits. It is
// chosen without a branch, since it cannot be predicted.
static unsigned put_group(uint8_t **out, group deltas) {
    const group over_2_bits = (group)(deltas >= 3), over_4_bits = (group)(deltas >= 15);
    const uint64_t escapes_of_2 = lanes_of(over_2_bits), escapes_of_4 = lanes_of(over_4_bits);
    const int size_at_2_bits = GROUP / 4 + __builtin_popcountll(escapes_of_2),
              size_at_4_bits = GROUP / 2 + __builtin_popcountll(escapes_of_4);
    const unsigned is_needed = lanes_of((group)(deltas == 0)) != ALL_LANES;
    const unsigned is_whole = (unsigned)(size_at_2_bits >= GROUP) & (unsigned)(size_at_4_bits >= GROUP);
    const unsigned form = (is_needed + (size_at_2_bits > size_at_4_bits)) | 3 * is_whole;
    const uint64_t codes[2] = {join_4_bit_codes((deltas | over_4_bits) & 15),
                               join_2_bit_codes((deltas | over_2_bits) & 3)};
    const uint64_t escapes = escapes_of_2 << GROUP | escapes_of_4 << 2 * GROUP | (uint64_t)ALL_LANES << 3 * GROUP;
    memcpy(*out, &codes[form % 2], sizeof *codes);
    *out = put_lanes(*out + (size_t)(form - 3 * is_whole) * (GROUP / 4), deltas, escapes >> form * GROUP & ALL_LANES);
    return form;
}

// Several planes, such as that of a colour's alpha, never change.
static bool is_constant(const uint8_t *values, size_t groups) {
    group changes = {0};
    for (size_t index = 0; index < groups; index++) {
        group now;
        memcpy(&now, values + index * GROUP, GROUP);
        changes |= now ^ values[-1];
    }
    return lanes_of((group)(changes == 0)) == ALL_LANES;
}

static uint8_t *put_plane(uint8_t *out, const uint8_t *values, size_t groups) {
    const size_t header_size = (groups + 3) / 4;
    uint8_t *header = out;
    uint32_t forms = 0;
    out += header_size;
    for (size_t index = is_constant(values, groups) ? groups : 0; index < groups; index++) {
        group now, before;
        memcpy(&now, values + index * GROUP, GROUP);
        memcpy(&before, values + index * GROUP - 1, GROUP);
        const group difference = now - before;
        const group zigzag = (difference + difference) ^ (group)((signed_group)difference < 0);
        forms |= put_group(&out, zigzag) << 2 * index;
    }
    memcpy(header, &forms, header_size);
    return out;
}

// Transposes elements into planes. It is inlined because the compiler uses shuffles only for a constant width.
GR_INLINE void split_planes(const uint8_t *restrict values, const uint32_t *order, size_t count, size_t width,
                            plane *restrict planes) {
    uint8_t elements[BLOCK * MAX_WIDTH];
    for (size_t element = 0; element < count; element++)
        memcpy(elements + element * width, values + order[element] * width, width);
    for (size_t element = 0; element < count; element++)
        for (size_t byte = 0; byte < width; byte++)
            planes[byte][GROUP + element] = elements[element * width + byte];
}

uint8_t *GR_KERNEL(gr_put_attribute_block)(uint8_t *out, gr_column column, uint32_t before, const uint32_t *order,
                                           size_t size) {
    const size_t groups = (size + GROUP - 1) / GROUP;
    plane planes[MAX_WIDTH];
    if (column.width == MAX_WIDTH)
        split_planes(column.values, order, size, MAX_WIDTH, planes);
    else
        split_planes(column.values, order, size, 4, planes);
    for (size_t byte = 0; byte < column.width; byte++) {
        uint8_t *values = planes[byte] + GROUP;
        values[-1] = gr_element_of(column, before)[byte];
        memset(values + size, gr_element_of(column, order[size - 1])[byte], groups * GROUP - size);
        out = put_plane(out, values, groups);
    }
    return out;
}

static uint32_t quantize(float value) {
    return (uint32_t)(int32_t)(value * INT8_MAX + copysignf(0.5F, value)) & 0xFF;
}

// Projects on the octahedron |x| + |y| + |z| = 1, and folds its lower half out over the corners of the square.
void GR_KERNEL(gr_fold_normals)(const float (*restrict normals)[3], size_t count, int8_t (*restrict folded)[4]) {
    for (size_t i = 0; i < count; i++) {
        const float x = normals[i][0], y = normals[i][1], z = normals[i][2];
        const float shrink = 1 / (fabsf(x) + fabsf(y) + fabsf(z)), fold = z < 0 ? -z : 0;
        const float u = (x + copysignf(fold, x + 0.0F)) * shrink, v = (y + copysignf(fold, y + 0.0F)) * shrink;
        const uint32_t bytes = quantize(u) | quantize(v) << 8 | INT8_MAX << 16;
        memcpy(folded[i], &bytes, sizeof bytes);
    }
}
