#include "base/error.h"
#include "mesh/dual.h"
#include "mesh/extractors.h"
#include "mesh/kernels/kernels.h"
#include "mesh/loops.h"

#include <string.h>

enum {
    MOST_BRIDGES = 6, // of one cell
    FEW_CELLS = 48,   // more than are ambiguous in most chunks
};

static gr_dual_cell add_ambiguous_cell(const gr_volume *volume, gr_cell cell, uint32_t first, gr_sheet *sheets) {
    float values[GR_CORNERS];
    gr_cell_loops traced;
    gr_read_corners(volume, cell, values);
    gr_trace_loops(values, &traced);
    gr_dual_cell links = {first, .loop_count = (uint8_t)traced.count, .sheet_count = (uint8_t)traced.count};
    for (int sheet = 0; sheet < traced.count; sheet++) {
        const gr_loop *loop = &traced.loops[sheet];
        uint16_t segments[GR_FACES] = {0};
        sheets[sheet] = (gr_sheet){cell, 0, true};
        for (int i = 0; i < loop->length; i++) {
            const int edge = loop->edges[i], next = gr_edge_after(loop, i), face = gr_face_between(edge, next);
            const uint16_t segment = (uint16_t)(1 << edge | 1 << next);
            sheets[sheet].edges |= segment;
            links.offsets |= (uint32_t)sheet << 2 * edge;
            if (segments[face])
                links.crossed_twice |= (uint8_t)(1 << face);
            if (segments[face] && face % 2 == 0) {
                sheets[links.sheet_count++] = (gr_sheet){cell, segments[face], true};
                sheets[links.sheet_count++] = (gr_sheet){cell, segment, true};
            }
            segments[face] = segment;
        }
    }
    return links;
}

// Allocates for `room` cells that are not plain. `*complete` is false if there are more, and the caller must try again.
static grotto_status list_sheets(const gr_volume *volume, uint32_t room, const gr_job *job, gr_dual *dual,
                                 bool *complete) {
    const size_t most = dual->cells.count + (size_t)room * (GR_MOST_LOOPS + MOST_BRIDGES);
    dual->sheets = GR_ALLOC(job->scratch, gr_sheet, most + GR_MOST_LANES);
    dual->links = GR_ALLOC(job->scratch, gr_dual_cell, most);
    dual->linked = GR_ALLOC(job->scratch, uint32_t, dual->cells.count);
    if (!dual->sheets || !dual->links || !dual->linked)
        return gr_no_memory(job->error);
    dual->sheet_count = dual->linked_count = 0;
    const gr_cell *cell = dual->cells.items, *const end = cell + dual->cells.count;
    for (; (cell = GR_PICK(job->isa, gr_list_plain_sheets)(cell, dual)) < end && dual->linked_count < room; cell++) {
        const uint32_t first = dual->linked[dual->linked_count++] = dual->sheet_count;
        dual->links[first] = add_ambiguous_cell(volume, *cell, first, &dual->sheets[first]);
        dual->sheet_count += dual->links[first].sheet_count;
    }
    for (size_t spare = 0; spare < GR_MOST_LANES; spare++)
        dual->sheets[dual->sheet_count + spare] = (gr_sheet){*end, 0, false};
    *complete = cell == end;
    return GROTTO_OK;
}

static int bridge_face(gr_sheet bridge) {
    return gr_face_between(__builtin_ctz(bridge.edges), __builtin_ctz(bridge.edges & (bridge.edges - 1U)));
}

static bool is_taken(const gr_mesh *mesh, uint32_t first, uint32_t vertex) {
    for (uint32_t other = first; other < vertex; other++)
        if (memcmp(mesh->positions[other], mesh->positions[vertex], sizeof *mesh->positions) == 0)
            return true;
    return false;
}

// Moves a cell's bridges into their faces, and any vertex that has landed on another a step towards the middle.
static void separate(const gr_dual *dual, const gr_dual_cell *links) {
    for (uint32_t vertex = links->first; vertex < links->first + links->sheet_count; vertex++) {
        const gr_sheet sheet = dual->sheets[vertex];
        int16_t *position = dual->mesh.positions[vertex];
        int axis = 0;
        if (vertex >= links->first + links->loop_count) {
            const int across = bridge_face(sheet) / 2;
            position[across] = (int16_t)(sheet.cell.at[across] * GR_SUBCELLS);
            axis = gr_next_axis(across);
        }
        const int step = position[axis] - sheet.cell.at[axis] * GR_SUBCELLS < GR_SUBCELLS / 2 ? 1 : -1;
        while (is_taken(&dual->mesh, links->first, vertex))
            position[axis] = (int16_t)(position[axis] + step);
    }
}

// The large array is allocated first, so that it has the same address for every chunk and stays in the CPU's cache. For
// the same reason the lists are first sized for a typical chunk, not for the worst.
grotto_status gr_dual_vertices(const gr_mesh_input *input, gr_cell_span block, const gr_job *job, gr_dual *dual) {
    *dual = (gr_dual){block, .cell_at = GR_ALLOC(job->scratch, gr_cell_entry, (size_t)GR_SIDE * GR_SIDE * GR_SIDE)};
    if (!dual->cell_at)
        return gr_no_memory(job->error);
    GR_TRY(gr_find_cells(&input->volume, block, job, &dual->cells));
    bool complete = false;
    for (uint32_t room = FEW_CELLS; !complete; room = dual->cells.count)
        GR_TRY(list_sheets(&input->volume, room, job, dual, &complete));
    const uint32_t ambiguous = dual->linked_count;
    // Half as many again is nearly always room for creases, fans and slivers, so that nothing need be copied.
    GR_TRY(gr_mesh_reserve((size_t)dual->sheet_count * 3 / 2 + GR_MOST_LANES, 0, job, &dual->mesh));
    dual->mesh.vertex_count = dual->sheet_count;
    GR_TRY(gr_extractors[input->extractor].place(input, job, dual));
    for (uint32_t i = 0; i < ambiguous; i++)
        separate(dual, &dual->links[dual->linked[i]]);
    GR_PICK(job->isa, gr_index_sheets)(dual);
    for (const uint32_t *first = dual->linked; first < dual->linked + dual->linked_count; first++)
        dual->cell_at[gr_index_of(dual->sheets[*first].cell.at)].sheet = 2 * *first + 1;
    return GROTTO_OK;
}

bool gr_find_bridge(const gr_dual *dual, size_t sample, int edge, int face, uint32_t *vertex) {
    const size_t stride = (size_t)gr_stride(face / 2), upper_sample = face % 2 ? sample + stride : sample;
    const gr_dual_cell upper = gr_dual_cell_at(dual, upper_sample);
    if (!(gr_dual_cell_at(dual, upper_sample - stride).crossed_twice >> (face | 1) & 1))
        return false;
    const int upper_edge = face % 2 ? gr_edge_across(edge, face) : edge;
    for (*vertex = upper.first + upper.loop_count; *vertex < upper.first + upper.sheet_count; ++*vertex)
        if (dual->sheets[*vertex].edges >> upper_edge & 1 && bridge_face(dual->sheets[*vertex]) == (face & ~1))
            return true;
    return false;
}
