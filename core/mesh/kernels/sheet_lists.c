// The three lists that a dual extractor makes from the crossed cells: a sheet for each plain cell, an index from cells
// to sheets, and the edges that get a polygon.
#include "mesh/cases.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

typedef uint32_t four_keys __attribute__((vector_size(16)));

const gr_cell *GR_KERNEL(gr_list_plain_sheets)(const gr_cell *cell, gr_dual *dual) {
    gr_sheet *const sheets = dual->sheets;
    uint32_t count = dual->sheet_count;
    for (uint32_t plain = GR_LANES; plain == GR_LANES; cell += plain, count += plain) {
        const gr_wi cells = gr_wi_load((const int32_t *)cell);
        const gr_wi cases = (gr_wi)((gr_wu)cells >> 24) * (int)sizeof *gr_plain_cases;
        const gr_wi edges = (gr_wi)((gr_wu)gr_gather(gr_plain_cases, cases + 4) >> (GR_PLAIN_EDGES_SHIFT - 32));
        for (int half = 0; half < 2; half++)
            gr_wf_store((float *)&sheets[count + (uint32_t)half * GR_LANES / 2],
                        (gr_wf)gr_interleave(cells, edges, half));
        if (gr_any(edges == 0)) // as it is for the cells past the end
            plain = (uint32_t)__builtin_ctz(gr_mask_bits(edges == 0));
    }
    dual->sheet_count = count;
    return cell;
}

void GR_KERNEL(gr_index_sheets)(const gr_dual *dual) {
    const gr_dual own = *dual;
    for (uint32_t first = 0; first < own.sheet_count; first += GR_LANES) {
        const gr_word_pairs position = gr_load_pairs(own.mesh.positions + first);
        // A vertex is strictly inside its cell, so its lowest byte on each axis is its place there.
        const gr_wi place = (position.first & 0x00FF00FF) | (position.second & 255) << 8;
        const gr_wi sheet = 2 * ((int32_t)first + GR_BY_LANE(gr_wi, (int32_t)lane));
        gr_offsets samples, entries[2];
        gr_set_offsets(&samples, gr_cell_samples(gr_load_pairs(own.sheets + first).first));
        for (int half = 0; half < 2; half++)
            gr_set_offsets(&entries[half], gr_interleave(place, sheet, half));
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < GR_LANES; lane++)
            memcpy(&own.cell_at[samples.of[lane]], (const gr_cell_entry *)entries + lane, sizeof *own.cell_at);
    }
}

uint32_t GR_KERNEL(gr_list_own_edges)(gr_crossed_cells cells, const int first[3], uint32_t *keys) {
    // For each set of axes, as three bits: those axes in order, and in the last lane how many there are.
    static const four_keys axes[8] = {{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 2},
                                      {2, 0, 0, 1}, {0, 2, 0, 2}, {1, 2, 0, 2}, {0, 1, 2, 3}};
    // Taken from a cell's coordinates, with their signs turned over, this leaves a sign set unless that one is too low.
    const int32_t lowest = first[0] | first[1] << 8 | first[2] << 16;
    size_t count = 0;
    for (const gr_cell *cell = cells.items; cell < cells.items + cells.count; cell += GR_LANES) {
        const gr_wi words = gr_wi_load((const int32_t *)cell), air = words >> 24, unlike = air ^ -(air & 1);
        const gr_wi is_own = ((((words & 0xFFFFFF) ^ GR_CELL_SIGNS) - lowest) & GR_CELL_SIGNS) == GR_CELL_SIGNS;
        const gr_wi crossed = ((unlike >> 1 & 3) | (unlike >> 2 & 4)) & is_own;
        gr_offsets firsts, rows;
        gr_set_offsets(&firsts, gr_cell_samples(words) * 4 | (-(air & 1) & INT32_MIN));
        gr_set_offsets(&rows, crossed * (int)sizeof *axes);
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < GR_LANES; lane++) {
            const four_keys *own = (const four_keys *)((const char *)axes + rows.of[lane]);
            const four_keys four = *own + firsts.of[lane];
            memcpy(keys + count, &four, sizeof four);
            count += (uint32_t)gr_word_at(own, 3 * sizeof *keys);
        }
    }
    return (uint32_t)count;
}
