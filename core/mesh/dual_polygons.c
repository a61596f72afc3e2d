// Joins the vertices of a dual extractor. A chunk makes the polygons of the edges that start at its samples 0 to 31.
#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/kernels/kernels.h"

#include <string.h>

static uint32_t add_middle(const gr_mesh_input *input, uint32_t key, const gr_job *job, gr_dual *dual) {
    const uint32_t middle = gr_add_crossings(input, &key, 1, job, &dual->mesh);
    const gr_hermite *hermite = &dual->hermite;
    if (!hermite->crossings)
        return middle;
    const size_t sample = key / 4;
    const int axis = (int)(key % 4), edge = 4 * axis;
    uint32_t sheet = dual->cell_at[sample].sheet / 2;
    while (!(dual->sheets[sheet].edges >> edge & 1))
        sheet++;
    const uint32_t earlier = (uint32_t)__builtin_popcount(dual->sheets[sheet].edges & ((1U << edge) - 1));
    const gr_crossing *exact = &hermite->crossings[hermite->numbers[sheet][earlier]];
    dual->mesh.positions[middle][axis] =
        (int16_t)(exact->at[axis] * GR_SUBCELLS + gr_crossing_step(input, sample, axis, exact->share));
    memcpy(dual->mesh.normals[middle], exact->normal, sizeof exact->normal);
    return middle;
}

// For a polygon that two triangles cannot cover: a fan round a new vertex at the edge's crossing. Seen along the edge
// the polygon's corners surround that point, so no triangle is degenerate.
static void add_fan(const gr_mesh_input *input, uint32_t key, const gr_job *job, gr_dual *dual) {
    const int axis = (int)(key % 4);
    uint32_t ring[9], count = 0;
    for (int turn = 0; turn < 4; turn++) {
        const int edge = gr_edge_around(axis, turn);
        const size_t cell = key / 4 - gr_corner_offset(gr_edge_end(edge, 0));
        const int face = 2 * (turn % 2 ? gr_previous_axis(axis) : gr_next_axis(axis)) + (turn < 2);
        ring[count++] = gr_dual_vertex(gr_dual_cell_at(dual, cell), edge);
        count += gr_find_bridge(dual, cell, edge, face, &ring[count]);
    }
    ring[count] = ring[0];
    const uint32_t middle = add_middle(input, key, job, dual), flip = input->volume.samples[key / 4] > 0;
    for (uint32_t i = 0; i < count; i++)
        gr_add_triangle(&dual->mesh, middle, ring[i + flip], ring[i + !flip]);
}

grotto_status gr_extract_dual(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    gr_dual dual;
    const gr_cell_span block = gr_block_of(input);
    gr_cell_span with_lower = block; // a polygon has corners in the cells before its own
    for (int axis = 0; axis < 3; axis++)
        with_lower.first[axis]--;
    GR_TRY(gr_dual_vertices(input, with_lower, job, &dual));
    uint32_t *keys = GR_ALLOC(job->scratch, uint32_t, 3 * (size_t)dual.cells.count + 4);
    if (!keys)
        return gr_no_memory(job->error);
    const uint32_t count = GR_PICK(job->isa, gr_list_own_edges)(dual.cells, block.first, keys);
    dual.mesh.indices = GR_ALLOC(job->scratch, uint32_t, 6 * ((size_t)count + GR_MOST_LANES));
    if (!dual.mesh.indices)
        return gr_no_memory(job->error);
    const uint32_t fans = GR_PICK(job->isa, gr_split_quads)(keys, count, &dual);
    if (fans) // each has a middle, and a triangle for each of its four cells and for up to as many bridges
        GR_TRY(gr_mesh_make_room(fans, 8 * (size_t)fans, job, &dual.mesh));
    for (uint32_t i = 0; i < fans; i++)
        add_fan(input, keys[i], job, &dual);
    // Dual Contouring pulls vertices on to sharp ledges, leaving slivers that face away from their normals and would be
    // shaded black.
    if (dual.hermite.crossings)
        GR_TRY(gr_mesh_mend_slivers(job, &dual.mesh));
    GR_TRY(gr_mesh_compact(&dual.mesh, dual.hermite.crossings ? 0 : count - fans, job, mesh));
    mesh->fan_triangles = mesh->triangle_count - 2 * (count - fans);
    return GROTTO_OK;
}
