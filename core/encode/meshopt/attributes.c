// Mode ATTRIBUTES. Byte 0 of every element is coded, then byte 1, and so on, each as its difference from the same byte
// of the element before. Differences go in groups of 16, which take 0, 2, 4 or 8 bits for each. At 2 and 4 bits, the
// highest code is an escape: that difference follows the group as a whole byte.
#include "encode/meshopt/meshopt.h"

#include <math.h>
#include <string.h>

enum {
    HEADER = 0xA0,
    TAIL_SIZE = 32,
    BLOCK = 256, // elements, for any stride up to 32
    GROUP = 16,
    MAX_WIDTH = 8,
};

typedef uint8_t group __attribute__((vector_size(GROUP)));
typedef int8_t signed_group __attribute__((vector_size(GROUP)));
typedef uint16_t group_pairs __attribute__((vector_size(GROUP)));
typedef uint64_t group_halves __attribute__((vector_size(GROUP)));
typedef uint8_t half_group __attribute__((vector_size(GROUP / 2)));

static const uint64_t low_bits = 0x0101010101010101U;

// One byte of each of a block's elements. The value before the first sits just ahead of it.
typedef uint8_t plane[GROUP + BLOCK];

size_t gr_meshopt_attributes_bound(size_t count, size_t stride) {
    const size_t groups = (count + GROUP - 1) / GROUP;
    return 1 + stride * groups * (GROUP + 1) + TAIL_SIZE;
}

// The number of lanes set in a comparison's result.
static unsigned count_set(group mask) {
    const group_halves ones = (group_halves)mask & low_bits;
    return (unsigned)((ones[0] + ones[1]) * low_bits >> 56);
}

// Two codes of `bits` bits become one, the first in the high bits, in the low byte of each pair of lanes.
static group_pairs join_pairs(group codes, int bits) {
    const group_pairs pairs = (group_pairs)codes;
    return (pairs << bits | pairs >> 8) & 0xFF;
}

static uint8_t *put_4_bit_codes(uint8_t *out, group codes) {
    const half_group packed = __builtin_convertvector(join_pairs(codes, 4), half_group);
    return mempcpy(out, &packed, sizeof packed);
}

static uint8_t *put_2_bit_codes(uint8_t *out, group codes) {
    const group_halves nibbles = {(uint64_t) __builtin_convertvector(join_pairs(codes, 2), half_group)};
    return put_4_bit_codes(out, (group)nibbles) - GROUP / 4;
}

static uint8_t *put_escapes(uint8_t *out, group deltas, group escaped) {
    const group_halves bits = (group_halves)escaped & 0x8040201008040201U;
    for (uint64_t lanes = bits[0] * low_bits >> 56 | bits[1] * low_bits >> 56 << 8; lanes; lanes &= lanes - 1)
        *out++ = deltas[__builtin_ctzll(lanes)];
    return out;
}

// Writes the group in its shortest form. Returns the form for the header: 0, 1, 2 or 3 for 0, 2, 4 or 8 bits.
static unsigned put_group(uint8_t **out, group deltas) {
    if (!(((group_halves)deltas)[0] | ((group_halves)deltas)[1]))
        return 0;
    const group over_2_bits = (group)(deltas >= 3), over_4_bits = (group)(deltas >= 15);
    const unsigned size_at_2_bits = GROUP / 4 + count_set(over_2_bits),
                   size_at_4_bits = GROUP / 2 + count_set(over_4_bits);
    if (size_at_2_bits >= GROUP && size_at_4_bits >= GROUP) {
        *out = mempcpy(*out, &deltas, GROUP);
        return 3;
    }
    if (size_at_2_bits <= size_at_4_bits) {
        *out = put_escapes(put_2_bit_codes(*out, (deltas | over_2_bits) & 3), deltas, over_2_bits);
        return 1;
    }
    *out = put_escapes(put_4_bit_codes(*out, (deltas | over_4_bits) & 15), deltas, over_4_bits);
    return 2;
}

static uint8_t *put_plane(uint8_t *out, const uint8_t *values, size_t groups) {
    const size_t header_size = (groups + 3) / 4;
    uint8_t *header = out;
    uint32_t forms = 0;
    out += header_size;
    for (size_t index = 0; index < groups; index++) {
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
static inline __attribute__((always_inline)) void split_planes(const uint8_t *restrict values, const uint32_t *order,
                                                               size_t count, size_t width, plane *restrict planes) {
    uint8_t elements[BLOCK * MAX_WIDTH];
    for (size_t element = 0; element < count; element++)
        memcpy(elements + element * width, values + order[element] * width, width);
    for (size_t element = 0; element < count; element++)
        for (size_t byte = 0; byte < width; byte++)
            planes[byte][GROUP + element] = elements[element * width + byte];
}

static const uint8_t *element_of(gr_column column, uint32_t place) {
    return (const uint8_t *)column.values + place * column.width;
}

// `before` is the index of the element that precedes the block.
static uint8_t *put_block(uint8_t *out, gr_column column, uint32_t before, const uint32_t *order, size_t size) {
    const size_t groups = (size + GROUP - 1) / GROUP;
    plane planes[MAX_WIDTH];
    if (column.width == MAX_WIDTH)
        split_planes(column.values, order, size, MAX_WIDTH, planes);
    else
        split_planes(column.values, order, size, 4, planes);
    for (size_t byte = 0; byte < column.width; byte++) {
        uint8_t *values = planes[byte] + GROUP;
        values[-1] = element_of(column, before)[byte];
        memset(values + size, element_of(column, order[size - 1])[byte], groups * GROUP - size);
        out = put_plane(out, values, groups);
    }
    return out;
}

size_t gr_meshopt_attributes(const gr_column *columns, size_t column_count, const uint32_t *order, size_t count,
                             uint8_t *stream) {
    uint8_t *out = stream;
    *out++ = HEADER;
    for (size_t start = 0; start < count; start += BLOCK)
        for (size_t column = 0; column < column_count; column++)
            out = put_block(out, columns[column], order[start ? start - 1 : 0], order + start,
                            count - start < BLOCK ? count - start : BLOCK);
    // The tail ends with the first element, from which the first differences are taken.
    uint8_t *first = (uint8_t *)memset(out, 0, TAIL_SIZE) + TAIL_SIZE;
    for (size_t column = column_count; column-- > 0;) {
        first -= columns[column].width;
        memcpy(first, element_of(columns[column], order[0]), columns[column].width);
    }
    return (size_t)(out - stream) + TAIL_SIZE;
}

static uint32_t quantize(float value) {
    return (uint32_t)(int32_t)(value * INT8_MAX + copysignf(0.5F, value)) & 0xFF;
}

// Projects on the octahedron |x| + |y| + |z| = 1, and folds its lower half out over the corners of the square.
void gr_meshopt_octahedral(const float (*restrict normals)[3], size_t count, int8_t (*restrict folded)[4]) {
    for (size_t i = 0; i < count; i++) {
        const float x = normals[i][0], y = normals[i][1], z = normals[i][2];
        const float shrink = 1 / (fabsf(x) + fabsf(y) + fabsf(z)), fold = z < 0 ? -z : 0;
        const float u = (x + copysignf(fold, x + 0.0F)) * shrink, v = (y + copysignf(fold, y + 0.0F)) * shrink;
        const uint32_t bytes = quantize(u) | quantize(v) << 8 | INT8_MAX << 16;
        memcpy(folded[i], &bytes, sizeof bytes);
    }
}
