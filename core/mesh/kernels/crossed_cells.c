// Lists the crossed cells. How many a row has cannot be predicted, so to save branches they are written four at a time,
// and any excess is overwritten. Their corners' air bits are looked up in a second pass.
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

enum {
    ROWS_AT_ONCE = GR_LANES / 2,
    CELLS_AT_ONCE = 4,
};

typedef uint64_t wide_rows __attribute__((vector_size(4 * GR_LANES)));

GR_INLINE wide_rows load_rows(const uint64_t *first) {
    wide_rows rows;
    memcpy(&rows, first, sizeof rows);
    return rows;
}

// For one plane of cells, sets a bit in crossed[y] for each crossed cell of row y, and returns a bit for each row that
// has one. Bits and rows count from the start of the halo.
GR_INLINE uint64_t cross_plane(const uint64_t *air, uint64_t wanted, uint64_t crossed[GR_SIDE]) {
    uint64_t occupied = 0;
#pragma GCC unroll 18
    for (int next = 0; next < GR_SIDE - 1; next += ROWS_AT_ONCE) {
        const int y = next < GR_SIDE - 1 - ROWS_AT_ONCE ? next : GR_SIDE - 1 - ROWS_AT_ONCE;
        const wide_rows a = load_rows(air + y), b = load_rows(air + y + 1);
        const wide_rows c = load_rows(air + y + GR_SIDE), d = load_rows(air + y + GR_SIDE + 1);
        const wide_rows any = a | b | c | d, all = a & b & c & d, cells = (any | any >> 1) & ~(all & all >> 1) & wanted;
        memcpy(crossed + y, &cells, sizeof cells);
        occupied |= (uint64_t)gr_pair_mask_bits((gr_wi)-cells) << y;
    }
    return occupied;
}

// Appends a cell for each set bit. `start` is the gr_cell of bit 0, as a word.
GR_INLINE gr_cell *list_row(uint64_t crossed, uint32_t start, gr_cell *cells) {
    gr_cell *const end = cells + __builtin_popcountll(crossed);
    do {
#pragma GCC unroll 4
        for (int turn = 0; turn < CELLS_AT_ONCE; turn++, crossed &= crossed - 1) {
            const uint32_t word = start + (uint32_t)__builtin_ctzll(crossed | UINT64_C(1) << 63);
            memcpy(cells++, &word, sizeof word);
        }
    } while (crossed);
    return end;
}

// Moves cells' coordinates from the halo's corner to the chunk's, and fills in their air bits.
GR_INLINE gr_wi finish_cells(const uint64_t *air, gr_wi words) {
    const gr_wi x = words & 255, row = (words >> 8 & 255) + (words >> 16) * GR_SIDE;
    gr_offsets offsets;
    gr_set_offsets(&offsets, row * (int)sizeof *air + (x >> 3));
    gr_wi corners = {0};
#pragma GCC unroll 4
    for (int pair = 0; pair < 4; pair++)
        corners |= (gr_gather_words(air + (pair & 1) + (pair & 2 ? GR_SIDE : 0), &offsets) >> (x & 7) & 3) << 2 * pair;
    // With its sign set, one byte does not borrow from the next.
    return (((words | GR_CELL_SIGNS) - GR_HALO * 0x010101) ^ GR_CELL_SIGNS) | (gr_wi)((gr_wu)corners << 24);
}

static uint64_t span_of(gr_cell_span block, int axis) {
    return (UINT64_C(2) << (block.last[axis] + GR_HALO)) - (UINT64_C(1) << (block.first[axis] + GR_HALO));
}

uint32_t GR_KERNEL(gr_list_crossed_cells)(const uint64_t *air, gr_cell_span block, gr_cell *cells) {
    const uint64_t columns = span_of(block, 0), rows = span_of(block, 1);
    gr_cell *end = cells;
    for (uint32_t z = (uint32_t)(block.first[2] + GR_HALO); z <= (uint32_t)(block.last[2] + GR_HALO); z++) {
        uint64_t crossed[GR_SIDE];
        for (uint64_t left = cross_plane(air + (size_t)z * GR_SIDE, columns, crossed) & rows; left; left &= left - 1) {
            const uint32_t y = (uint32_t)__builtin_ctzll(left);
            end = list_row(crossed[y], y << 8 | z << 16, end);
        }
    }
    memset(end, 0, GR_LANES * sizeof *end);
    for (gr_cell *some = cells; some < end; some += GR_LANES)
        gr_wf_store((float *)some, (gr_wf)finish_cells(air, gr_wi_load((const int32_t *)some)));
    for (gr_cell *spare = end; spare < end + GR_LANES; spare++)
        *spare = (gr_cell){{-GR_HALO, -GR_HALO, -GR_HALO}, 0};
    return (uint32_t)(end - cells);
}
