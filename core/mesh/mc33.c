// Marching Cubes 33 over a chunk: one pass over the crossed cells writes the triangles and numbers the edges as they
// are first used, and a second places a vertex on each of those edges.
#include "base/error.h"
#include "mesh/cases.h"
#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/kernels/kernels.h"
#include "mesh/patch.h"

// Places a vertex that lies inside the cell, not on an edge. Its normal is that of its triangles, since the samples
// round a cell say little about a fold within it.
static void place_inner(const gr_patch *patch, int point, gr_cell cell, int16_t position[4], float normal[3]) {
    float sum[3] = {0};
    for (int i = 0; i < patch->triangle_count; i++) {
        const uint8_t *triangle = patch->triangles[i];
        if (triangle[0] != point && triangle[1] != point && triangle[2] != point)
            continue;
        int area[3];
        gr_area_vector(patch->points[triangle[0]], patch->points[triangle[1]], patch->points[triangle[2]], area);
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += (float)area[axis];
        gr_unit_vector(sum, normal);
    }
    for (int axis = 0; axis < 3; axis++)
        position[axis] = (int16_t)(cell.at[axis] * GR_SUBCELLS + patch->points[point][axis]);
    position[3] = 0;
}

static void add_ambiguous_cell(const gr_mesh_input *input, gr_cell cell, gr_edge_numbers *numbers, gr_mesh *mesh) {
    const size_t lowest = gr_index_of(cell.at);
    float values[GR_CORNERS];
    gr_read_corners(&input->volume, cell, values);
    int steps[GR_EDGES] = {0};
    for (unsigned crossed = gr_crossed_edges(cell.air); crossed; crossed &= crossed - 1) {
        const int edge = __builtin_ctz(crossed);
        const size_t sample = gr_edge_key(lowest, edge) / 4;
        steps[edge] = gr_crossing_step(input, sample, edge >> 2, gr_linear_share(&input->volume, sample, edge >> 2));
    }
    gr_patch patch;
    gr_make_patch(values, steps, &patch);

    uint32_t inner[GR_PATCH_POINTS] = {0}; // each inner point's vertex + 1, or 0
    for (int i = 0; i < 3 * patch.triangle_count; i++) {
        const int point = patch.triangles[i / 3][i % 3];
        if (point >= GR_EDGES && !inner[point]) {
            place_inner(&patch, point, cell, mesh->positions[numbers->count], mesh->normals[numbers->count]);
            numbers->keys[numbers->count] = GR_NO_EDGE;
            inner[point] = ++numbers->count;
        }
        mesh->indices[3 * mesh->triangle_count + (uint32_t)i] =
            point >= GR_EDGES ? inner[point] - 1 : gr_number_edge(numbers, gr_edge_key(lowest, point));
    }
    mesh->triangle_count += (uint32_t)patch.triangle_count;
}

// A cell that is clear of the block's lower faces shares all but its far edges with cells that came before. How many
// of those are crossed, and how many triangles it has, cannot be predicted, so this writes too many. Few have four.
static inline void add_inner_cell(gr_cell cell, uint64_t digits, gr_edge_numbers *numbers, uint32_t *index) {
    const size_t lowest = gr_index_of(cell.at);
    const uint32_t far = gr_far_edges[cell.air];
#pragma GCC unroll 3
    for (uint32_t turn = 0; turn < 3; turn++)
        gr_set_edge_number(numbers, gr_edge_key(lowest, (int)(far >> 4 * (turn + 1) & 15)), numbers->count + turn);
    numbers->count += far & 15;
#pragma GCC unroll 12
    for (int corner = 0; corner < 3 * GR_MOST_PLAIN_TRIANGLES; corner++) {
        if (corner == 3 * 3 && __builtin_expect((digits & 15) <= 3, 1))
            break;
        index[corner] = gr_known_edge_number(numbers, gr_edge_key(lowest, (int)(digits >> 4 * (corner + 1) & 15)));
    }
}

// Meshes cells by the table up to the first that is not plain, and returns that one, or `end`. It works on a copy of
// the numbering, which can stay in registers.
static const gr_cell *add_plain_cells(gr_cell_span block, const gr_cell *cell, const gr_cell *end,
                                      gr_edge_numbers *all_numbers, gr_mesh *mesh) {
    gr_edge_numbers numbers = *all_numbers;
    uint32_t *index = &mesh->indices[3 * (size_t)mesh->triangle_count];
    for (uint64_t digits = 0; cell < end && (digits = gr_plain_cases[cell->air]); cell++) {
        if (gr_is_inner(*cell, block)) {
            add_inner_cell(*cell, digits, &numbers, index);
            index += 3 * (digits & 15);
            continue;
        }
        const size_t lowest = gr_index_of(cell->at);
        for (const uint32_t *last = index + 3 * (digits & 15); index < last; index += 3, digits >>= 12) {
            index[0] = gr_number_edge(&numbers, gr_edge_key(lowest, (int)(digits >> 4 & 15)));
            index[1] = gr_number_edge(&numbers, gr_edge_key(lowest, (int)(digits >> 8 & 15)));
            index[2] = gr_number_edge(&numbers, gr_edge_key(lowest, (int)(digits >> 12 & 15)));
        }
    }
    mesh->triangle_count = (uint32_t)((index - mesh->indices) / 3);
    *all_numbers = numbers;
    return cell;
}

static grotto_status reserve(gr_crossed_cells cells, const gr_job *job, gr_edge_numbers *numbers, gr_mesh *mesh) {
    size_t triangles = 0, ambiguous = 0;
    for (uint32_t i = 0; i < cells.count; i++) {
        triangles += gr_plain_cases[cells.items[i].air] & 15;
        ambiguous += !gr_plain_cases[cells.items[i].air];
    }
    // A disc has two more points than triangles.
    const size_t vertices = triangles + 2 * (cells.count - ambiguous) + ambiguous * GR_MOST_PATCH_VERTICES;
    GR_TRY(gr_begin_numbering(vertices + 2, job, numbers));
    return gr_mesh_reserve(vertices, triangles + ambiguous * GR_MOST_PATCH_TRIANGLES + GR_MOST_PLAIN_TRIANGLES, job,
                           mesh);
}

grotto_status gr_extract_mc33(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    gr_crossed_cells cells;
    gr_edge_numbers numbers;
    GR_TRY(gr_find_cells(&input->volume, gr_block_of(input), job, &cells));
    GR_TRY(reserve(cells, job, &numbers, mesh));
    const gr_cell *cell = cells.items, *const end = cell + cells.count;
    while ((cell = add_plain_cells(gr_block_of(input), cell, end, &numbers, mesh)) < end)
        add_ambiguous_cell(input, *cell++, &numbers, mesh);
    gr_add_crossings(input, numbers.keys, numbers.count, job, mesh);
    return GROTTO_OK;
}
