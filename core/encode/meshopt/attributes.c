// Mode ATTRIBUTES: blocks of elements, between a header and a tail.
#include "encode/kernels/kernels.h"

#include <string.h>

enum {
    HEADER = 0xA0,
    TAIL_SIZE = 32,
    BLOCK = GR_ATTRIBUTE_BLOCK,
    GROUP = GR_ATTRIBUTE_GROUP,
};

size_t gr_meshopt_attributes_bound(size_t count, size_t stride) {
    const size_t groups = (count + GROUP - 1) / GROUP;
    return 1 + stride * groups * (GROUP + 1) + TAIL_SIZE;
}

size_t gr_meshopt_attributes(gr_isa isa, const gr_column *columns, size_t column_count, const uint32_t *order,
                             size_t count, uint8_t *stream) {
    uint8_t *out = stream;
    *out++ = HEADER;
    for (size_t start = 0; start < count; start += BLOCK)
        for (size_t column = 0; column < column_count; column++)
            out = GR_PICK_WIDEST(isa, gr_put_attribute_block)(out, columns[column], order[start ? start - 1 : 0],
                                                              order + start,
                                                              count - start < BLOCK ? count - start : BLOCK);
    // The tail ends with the first element, from which the first differences are taken.
    uint8_t *first = (uint8_t *)memset(out, 0, TAIL_SIZE) + TAIL_SIZE;
    for (size_t column = column_count; column-- > 0;) {
        first -= columns[column].width;
        memcpy(first, gr_element_of(columns[column], order[0]), columns[column].width);
    }
    return (size_t)(out - stream) + TAIL_SIZE;
}

void gr_meshopt_octahedral(gr_isa isa, const float (*normals)[3], size_t count, int8_t (*folded)[4]) {
    GR_PICK_WIDEST(isa, gr_fold_normals)(normals, count, folded);
}
