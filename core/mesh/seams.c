// A Marching Cubes mesh ends exactly in the plane between the two chunks, so each level is closed by a cap: flat
// triangles over the part of that plane that is rock.
//
// A dual mesh ends at the vertices of the layer of cells just below the plane, at either level. The rock in that layer
// is meshed as a closed solid, called a plug: caps on its six sides, and a wall that passes through those vertices, and
// so meets the mesh's open rim. The plugs also fill the half cell that would be left between the levels.
#include "mesh/seams.h"

#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/kernels/kernels.h"
#include "mesh/loops.h"

#include <string.h>

enum {
    LAYER = (GR_CELLS + 2) * (GR_CELLS + 2), // more than the samples, or the cells, across one side
    MOST_KEYS = 5 * LAYER,                   // edges in a layer of cells; a cap has fewer edges and corners
    MOST_VERTICES = 32 * LAYER,  // a cell: 13 dual, 5 on edges, 7 in caps; a quarter more for the coarse level
    MOST_TRIANGLES = 42 * LAYER, // a cell: 24 in the wall, 9 in caps; likewise
};

// One of the two levels. A sample of it lies at `scale * at - shift`, in the chunk's cells.
typedef struct seam_level {
    const gr_mesh_input *input;
    bool is_dual;
    int scale, shift[3];
    gr_cell_span layer;
    int facing; // the face of the layer that looks at the other level
} seam_level;

static void move_to_chunk(const seam_level *own, uint32_t first, const gr_mesh *seam) {
    for (uint32_t vertex = first; vertex < seam->vertex_count; vertex++)
        for (int axis = 0; axis < 3; axis++)
            seam->positions[vertex][axis] =
                (int16_t)(seam->positions[vertex][axis] * own->scale - own->shift[axis] * GR_SUBCELLS);
}

// Where an ordinary mesh already shows the wall, a plug must not poke through it, so there the plug's crossings are
// sunk into the rock. On a chunk's high side that is everywhere, as the two levels' meshes overlap. On its low side it
// is only the plug's inner face.
static uint32_t add_crossings(const seam_level *own, gr_edge_numbers numbers, const gr_job *job, gr_mesh *seam) {
    const uint32_t first = gr_add_crossings(own->input, numbers.keys, numbers.count, job, seam);
    const int across = own->facing / 2, inner = own->layer.first[across] + (own->facing % 2 == 0);
    for (uint32_t i = 0; i < numbers.count && own->is_dual; i++) {
        const int axis = (int)(numbers.keys[i] % 4);
        int at[3];
        gr_sample_place(numbers.keys[i] / 4, at);
        if (axis == GR_NO_EDGE || (own->layer.first[across] < 0 && (axis == across || at[across] != inner)))
            continue;
        const bool rock_above = own->input->volume.samples[numbers.keys[i] / 4] > 0;
        const int deepest = at[axis] * GR_SUBCELLS + (rock_above ? GR_SUBCELLS - 1 : 1);
        seam->positions[first + i][axis] = (int16_t)(deepest + (seam->positions[first + i][axis] - deepest) / 4);
    }
    return first;
}

// ---- Caps

// Whether the other level has only rock round one face of a cell.
static bool is_buried(const seam_level *own, const seam_level *other, const int8_t at[3], int face) {
    int first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        const int low = at[axis] + (face == 2 * axis + 1), high = at[axis] + (face != 2 * axis);
        const int offset = other->shift[axis] - own->shift[axis] + GR_HALO * other->scale; // keeps them positive
        first[axis] = (low * own->scale + offset) / other->scale - GR_HALO;
        last[axis] = (high * own->scale + offset + other->scale - 1) / other->scale - GR_HALO;
    }
    uint64_t air = 0;
    for (int z = first[2]; z <= last[2]; z++)
        for (int y = first[1]; y <= last[1]; y++)
            air |= other->input->volume.air[gr_row_index(y, z)];
    return !(air >> (first[0] + GR_HALO) & ((UINT64_C(2) << (last[0] - first[0])) - 1));
}

static void cap_face(const seam_level *own, const seam_level *other, gr_cell cell, int face, gr_edge_numbers *numbers,
                     gr_mesh *seam) {
    float values[GR_CORNERS];
    gr_read_corners(&own->input->volume, cell, values);
    int air = 0;
    for (int turn = 0; turn < 4; turn++)
        air += values[gr_face_corner(face, turn)] > 0;
    if (air == 4 || (!air && is_buried(own, other, cell.at, face)))
        return;
    const gr_face_region rock = gr_triangulate_face(values, face, false);
    const size_t lowest = gr_index_of(cell.at);
    for (int i = 0; i < 3 * rock.count; i++) {
        const int point = rock.triangles[i / 3][i % 3];
        const uint32_t key = point < GR_EDGES
                                 ? gr_edge_key(lowest, point)
                                 : 4 * (uint32_t)(lowest + gr_corner_offset(point - GR_EDGES)) + GR_NO_EDGE;
        seam->indices[3 * seam->triangle_count + (uint32_t)i] = seam->vertex_count + gr_number_edge(numbers, key);
    }
    seam->triangle_count += (uint32_t)rock.count;
}

static void place_corner(const gr_volume *volume, size_t index, int16_t position[4], float normal[3]) {
    const float *sample = &volume->samples[index];
    float slopes[3];
    int at[3];
    gr_sample_place(index, at);
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = (int16_t)(at[axis] * GR_SUBCELLS);
        slopes[axis] = sample[gr_stride(axis)] - sample[-gr_stride(axis)];
        normal[axis] = 0;
    }
    position[3] = 0;
    gr_unit_vector(slopes, normal);
}

// A cap shows as a low step in the wall. To hide it, it takes the wall's normals, tilted if need be so that they do not
// point behind the cap.
static void lean_to_front(int face, float normal[3]) {
    const float outwards = face % 2 ? 1.0F : -1.0F, least = 0.1F;
    if (normal[face / 2] * outwards < least)
        normal[face / 2] = least * outwards;
    gr_unit_vector(normal, normal);
}

static grotto_status add_cap(const seam_level *own, const seam_level *other, int face, const gr_job *job,
                             gr_mesh *seam) {
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    gr_edge_numbers numbers;
    GR_TRY(gr_begin_numbering(MOST_KEYS, job, &numbers));
    gr_cell_span side = own->layer;
    side.first[face / 2] = side.last[face / 2] = face % 2 ? side.last[face / 2] : side.first[face / 2];
    for (int z = side.first[2]; z <= side.last[2]; z++)
        for (int y = side.first[1]; y <= side.last[1]; y++)
            for (int x = side.first[0]; x <= side.last[0]; x++)
                cap_face(own, other, (gr_cell){.at = {(int8_t)x, (int8_t)y, (int8_t)z}}, face, &numbers, seam);
    const uint32_t first = add_crossings(own, numbers, job, seam);
    for (uint32_t i = 0; i < numbers.count; i++) {
        if (numbers.keys[i] % 4 == GR_NO_EDGE)
            place_corner(&own->input->volume, numbers.keys[i] / 4, seam->positions[first + i],
                         seam->normals[first + i]);
        lean_to_front(face, seam->normals[first + i]);
    }
    gr_arena_rewind(job->scratch, mark);
    return GROTTO_OK;
}

// ---- The wall of a plug

typedef struct plug {
    gr_cell_span layer;
    gr_dual dual;
    gr_edge_numbers crossings;
    uint32_t first_dual, first_crossing; // in the seam
} plug;

// Triangulates between one segment of a loop and the loop's vertex. If the segment's face is inside the layer, the
// triangle runs to the next cell's vertex instead, along the dual mesh's own edge; that cell adds the triangle on the
// other side.
static void add_segment(plug *wall, gr_cell cell, int edge, int next, gr_mesh *seam) {
    const size_t lowest = gr_index_of(cell.at);
    const int face = gr_face_between(edge, next), axis = face / 2;
    const gr_dual_cell links = gr_dual_cell_at(&wall->dual, lowest);
    const uint32_t vertex = wall->first_dual + gr_dual_vertex(links, edge);
    const uint32_t from = wall->first_crossing + gr_number_edge(&wall->crossings, gr_edge_key(lowest, edge));
    const uint32_t to = wall->first_crossing + gr_number_edge(&wall->crossings, gr_edge_key(lowest, next));
    uint32_t bridge = 0;
    if (cell.at[axis] == (face % 2 ? wall->layer.last : wall->layer.first)[axis]) {
        gr_add_triangle(seam, vertex, from, to);
    } else if (gr_find_bridge(&wall->dual, lowest, edge, face, &bridge)) {
        gr_add_triangle(seam, vertex, from, wall->first_dual + bridge);
        gr_add_triangle(seam, vertex, wall->first_dual + bridge, to);
    } else {
        const size_t stride = (size_t)gr_stride(axis);
        const gr_dual_cell beyond = gr_dual_cell_at(&wall->dual, face % 2 ? lowest + stride : lowest - stride);
        gr_add_triangle(seam, vertex, from, wall->first_dual + gr_dual_vertex(beyond, gr_edge_across(edge, face)));
    }
}

static grotto_status add_plug_wall(const seam_level *own, const gr_job *job, gr_mesh *seam) {
    plug wall = {.layer = own->layer, .first_dual = seam->vertex_count};
    GR_TRY(gr_dual_vertices(own->input, own->layer, job, &wall.dual));
    GR_TRY(gr_begin_numbering(MOST_KEYS, job, &wall.crossings));
    const gr_mesh *dual = &wall.dual.mesh;
    memcpy(seam->positions + wall.first_dual, dual->positions, dual->vertex_count * sizeof *dual->positions);
    memcpy(seam->normals + wall.first_dual, dual->normals, dual->vertex_count * sizeof *dual->normals);
    wall.first_crossing = seam->vertex_count += dual->vertex_count;

    for (const gr_cell *cell = wall.dual.cells.items; cell < wall.dual.cells.items + wall.dual.cells.count; cell++) {
        float values[GR_CORNERS];
        gr_cell_loops traced;
        gr_read_corners(&own->input->volume, *cell, values);
        gr_trace_loops(values, &traced);
        for (const gr_loop *loop = traced.loops; loop < traced.loops + traced.count; loop++)
            for (int i = 0; i < loop->length; i++)
                add_segment(&wall, *cell, loop->edges[i], gr_edge_after(loop, i), seam);
    }
    add_crossings(own, wall.crossings, job, seam);
    return GROTTO_OK;
}

// ---- Both levels

static grotto_status close_level(const seam_level *own, const seam_level *other, const gr_job *job, gr_mesh *seam) {
    const uint32_t first = seam->vertex_count;
    if (own->is_dual)
        GR_TRY(add_plug_wall(own, job, seam));
    for (int face = 0; face < GR_FACES; face++)
        if (own->is_dual || face == own->facing)
            GR_TRY(add_cap(own, other, face, job, seam));
    move_to_chunk(own, first, seam);
    return GROTTO_OK;
}

// The cells of a level that lie along the side, above the plane or below it. Dual meshes also use the row of cells
// before their first.
static gr_cell_span layer_along(const seam_level *own, int axis, int plane, bool above) {
    gr_cell_span layer;
    for (int each = 0; each < 3; each++) {
        layer.first[each] = own->shift[each] / own->scale - own->is_dual;
        layer.last[each] = (own->shift[each] + GR_CELLS) / own->scale - 1;
    }
    layer.first[axis] = layer.last[axis] = (own->shift[axis] + plane) / own->scale - (own->is_dual || !above);
    return layer;
}

grotto_status gr_make_seam(const gr_mesh_input *chunk, const gr_mesh_input *parent, grotto_chunk_key key, int axis,
                           const gr_job *job, gr_mesh *seam) {
    const bool dual = gr_extractors[chunk->extractor].place != NULL;
    seam_level fine = {chunk, dual, .scale = 1};
    seam_level coarse = {parent, dual, 2,
                         .shift = {(key.x & 1) * GR_CELLS, (key.y & 1) * GR_CELLS, (key.z & 1) * GR_CELLS}};
    const int plane = coarse.shift[axis];
    fine.layer = layer_along(&fine, axis, plane, !plane);
    fine.facing = 2 * axis + (plane != 0);
    coarse.layer = layer_along(&coarse, axis, plane, plane);
    coarse.facing = fine.facing ^ 1;

    gr_mesh loose;
    GR_TRY(gr_mesh_reserve(MOST_VERTICES, MOST_TRIANGLES, job, &loose));
    GR_TRY(close_level(&fine, &coarse, job, &loose));
    GR_TRY(close_level(&coarse, &fine, job, &loose));
    GR_TRY(gr_mesh_compact(&loose, 0, job, seam));
    return gr_mesh_finish(chunk->smoothness, job, seam);
}
