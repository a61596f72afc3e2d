#include "mesh/cells.h"

#include "base/error.h"

grotto_status gr_find_cells(const gr_volume *volume, gr_block block, const gr_job *job, gr_cells *cells) {
    size_t most = 1;
    for (int axis = 0; axis < 3; axis++)
        most *= (size_t)(block.last[axis] - block.first[axis] + 1);
    gr_cell *const items = GR_ALLOC(job->scratch, gr_cell, most);
    if (!items)
        return gr_no_memory(job->error);

    const uint64_t wanted = (UINT64_C(2) << (block.last[0] + GR_HALO)) - (UINT64_C(1) << (block.first[0] + GR_HALO));
    uint32_t count = 0;
    for (int z = block.first[2]; z <= block.last[2]; z++) {
        for (int y = block.first[1]; y <= block.last[1]; y++) {
            const uint64_t *row = &volume->air[gr_row_index(y, z)];
            const uint64_t a = row[0], b = row[1], c = row[GR_SIDE], d = row[GR_SIDE + 1];
            const uint64_t any = a | b | c | d, all = a & b & c & d;
            for (uint64_t crossed = (any | any >> 1) & ~(all & all >> 1) & wanted; crossed; crossed &= crossed - 1) {
                const int bit = __builtin_ctzll(crossed);
                const uint64_t air = (a >> bit & 3) | (b >> bit & 3) << 2 | (c >> bit & 3) << 4 | (d >> bit & 3) << 6;
                items[count++] = (gr_cell){{(int8_t)(bit - GR_HALO), (int8_t)y, (int8_t)z}, (uint8_t)air};
            }
        }
    }
    *cells = (gr_cells){items, count};
    return GROTTO_OK;
}
