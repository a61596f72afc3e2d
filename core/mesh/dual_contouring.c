// Dual Contouring (Ju, Losasso, Schaefer and Warren, 2002): the field itself gives each crossing and its normal, and a
// sheet's vertex goes where their planes meet, so edges and corners survive.
#include "mesh/cases.h"
#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/kernels/kernels.h"

#include <string.h>

// Gives each face that meets at a sharp vertex a copy of it, with that face's normal.
static void split_crease(uint32_t vertex, gr_dual *dual) {
    const gr_hermite *hermite = &dual->hermite;
    const float *leaders[GR_MOST_CREASES];
    float sums[GR_MOST_CREASES][3] = {{0}};
    const uint32_t *number = hermite->numbers[vertex];
    uint32_t offsets = 0;
    int faces = 0;
    for (uint32_t left = dual->sheets[vertex].edges; left; left &= left - 1) {
        const float *normal = hermite->crossings[*number++].normal;
        int face = 0;
        for (; face < faces && gr_float_dot(leaders[face], normal) < gr_one_face; face++)
            if (face + 1 == GR_MOST_CREASES || gr_float_dot(leaders[face], normal) > gr_two_faces)
                return;
        if (face == faces)
            leaders[faces++] = normal;
        for (int axis = 0; axis < 3; axis++)
            sums[face][axis] += normal[axis];
        offsets |= (uint32_t)face << 2 * __builtin_ctz(left);
    }
    gr_mesh *mesh = &dual->mesh;
    dual->linked[dual->linked_count++] = vertex;
    dual->links[vertex] = (gr_dual_cell){mesh->vertex_count, offsets, .loop_count = 1, .sheet_count = 1};
    for (int face = 0; face < faces; face++) {
        memcpy(mesh->positions[mesh->vertex_count], mesh->positions[vertex], sizeof *mesh->positions);
        gr_unit_vector(sums[face], mesh->normals[mesh->vertex_count++]);
    }
}

// A plain cell that is clear of the block's lower faces shares all but three of its edges with cells that came before.
// How many are crossed cannot be predicted, so this writes too many. Few have six.
static inline void number_inner_edges(gr_sheet sheet, gr_edge_numbers *edges, uint32_t *numbers) {
    const size_t lowest = gr_index_of(sheet.cell.at);
#pragma GCC unroll 3
    for (int far = 3; far < GR_EDGES; far += 4) {
        gr_set_edge_number(edges, gr_edge_key(lowest, far), edges->count);
        edges->count += (uint32_t)sheet.edges >> far & 1;
    }
    uint32_t left = sheet.edges;
#pragma GCC unroll 6
    for (int turn = 0; turn < GR_MOST_PLAIN_TRIANGLES + 2; turn++, left &= left - 1) {
        if (turn == 5 && __builtin_expect(!left, 1))
            break;
        const int edge = __builtin_ctz(left | 1U << (GR_EDGES - 1));
        numbers[turn] = (1 + gr_known_edge_number(edges, gr_edge_key(lowest, edge))) & -(uint32_t)(left != 0);
    }
}

static void number_edges(const gr_dual *dual, gr_edge_numbers *all_edges) {
    gr_edge_numbers edges = *all_edges; // a local, so that it stays in registers
    for (uint32_t i = 0; i < dual->sheet_count; i++) {
        const size_t lowest = gr_index_of(dual->sheets[i].cell.at);
        uint32_t *number = dual->hermite.numbers[i];
        if (!dual->sheets[i].keep_at_mean && gr_is_inner(dual->sheets[i].cell, dual->block)) {
            number_inner_edges(dual->sheets[i], &edges, number);
            continue;
        }
        for (uint32_t left = dual->sheets[i].edges; left; left &= left - 1)
            *number++ = 1 + gr_number_edge(&edges, gr_edge_key(lowest, __builtin_ctz(left)));
    }
    *all_edges = edges;
}

// Asks the field about each edge once, in one batch.
static grotto_status probe_edges(const gr_mesh_input *input, const gr_job *job, gr_dual *dual) {
    gr_edge_numbers edges;
    GR_TRY(gr_begin_numbering((size_t)dual->sheet_count * GR_EDGES, job, &edges));
    number_edges(dual, &edges);
    gr_crossing *crossings = dual->hermite.crossings = GR_ALLOC(job->scratch, gr_crossing, edges.count + 1);
    if (!crossings)
        return gr_no_memory(job->error);
    *crossings++ = (gr_crossing){0};
    for (uint32_t i = 0; i < edges.count; i++) {
        int at[3];
        gr_sample_place(edges.keys[i] / 4, at);
        crossings[i] = (gr_crossing){.at = {(int8_t)at[0], (int8_t)at[1], (int8_t)at[2]}, .axis = edges.keys[i] % 4};
    }
    if (edges.count && !input->probe.find_crossings(input->probe.context, crossings, edges.count))
        return gr_no_memory(job->error);
    return GROTTO_OK;
}

grotto_status gr_place_dual_contouring(const gr_mesh_input *input, const gr_job *job, gr_dual *dual) {
    gr_hermite *hermite = &dual->hermite;
    const size_t padded = (size_t)dual->sheet_count + GR_MOST_LANES;
    hermite->numbers = gr_arena_zeroed(job->scratch, padded, sizeof *hermite->numbers);
    hermite->creased = GR_ALLOC(job->scratch, uint32_t, padded);
    if (!hermite->numbers || !hermite->creased)
        return gr_no_memory(job->error);
    GR_TRY(probe_edges(input, job, dual));
    GR_PICK_WIDEST(job->isa, gr_solve_qefs)(input, dual->sheets, hermite, &dual->mesh);
    GR_TRY(gr_mesh_make_room((size_t)hermite->creased_count * GR_MOST_CREASES, 0, job, &dual->mesh));
    for (uint32_t at = 0; at < hermite->creased_count; at++)
        split_crease(hermite->creased[at], dual);
    return GROTTO_OK;
}
