// Marching Cubes 33 over a chunk: one pass over the crossed cells writes the triangles and numbers the edges as they
// are first used, and a second places a vertex on each of those edges.
#include "base/error.h"
#include "mesh/cases.h"
#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/patch.h"

// An edge's key is four times its lower sample's index, plus its axis.
enum {
    INNER_KEY = 3,    // no edge: the vertex is inside a cell, and has been placed already
    RECENT = 1 << 13, // more keys than lie between a cell's first edge and its last, so no live edge loses its slot
    VERTEX_BITS = 24,
};

typedef struct march {
    gr_mesh mesh;
    uint32_t *keys;   // of each vertex
    uint32_t *recent; // by key modulo RECENT: the vertex, and above it one more than the rest of the key
    uint32_t key_offsets[GR_EDGES];
} march;

// Free of branches, since whether an edge is new cannot be predicted. `keys` has a spare place at its end.
static inline uint32_t vertex_on(const march *state, uint32_t key, uint32_t *count) {
    const uint32_t tag = (key / RECENT + 1) << VERTEX_BITS, known = state->recent[key % RECENT] ^ tag;
    const uint32_t fresh = known >> VERTEX_BITS != 0, vertex = known < *count ? known : *count;
    state->recent[key % RECENT] = vertex | tag;
    state->keys[*count] = key;
    *count += fresh;
    return vertex;
}

// The samples round a cell say little about a fold inside it, so an inner vertex faces as its triangles do.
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

static inline int step_on(const gr_mesh_input *input, size_t sample, int axis, float share) {
    return gr_snap(gr_towards_middle(share, gr_edge_smoothness(input, sample, axis)));
}

static void add_ambiguous_cell(const gr_mesh_input *input, gr_cell cell, march *state) {
    const uint32_t base = 4 * (uint32_t)gr_index_of(cell.at);
    float values[GR_CORNERS];
    gr_read_corners(&input->volume, cell, values);
    int steps[GR_EDGES] = {0};
    for (unsigned crossed = gr_crossed_edges(cell.air); crossed; crossed &= crossed - 1) {
        const int edge = __builtin_ctz(crossed);
        const size_t sample = (base + state->key_offsets[edge]) / 4;
        steps[edge] = step_on(input, sample, edge >> 2, gr_linear_share(&input->volume, sample, edge >> 2));
    }
    gr_patch patch;
    gr_make_patch(values, steps, &patch);

    gr_mesh *mesh = &state->mesh;
    uint32_t inner[GR_MOST_INNER_POINTS] = {0}; // one more than the vertex
    for (int i = 0; i < 3 * patch.triangle_count; i++) {
        const int point = patch.triangles[i / 3][i % 3];
        if (point >= GR_EDGES && !inner[point - GR_EDGES]) {
            place_inner(&patch, point, cell, mesh->positions[mesh->vertex_count], mesh->normals[mesh->vertex_count]);
            state->keys[mesh->vertex_count] = INNER_KEY;
            inner[point - GR_EDGES] = ++mesh->vertex_count;
        }
        mesh->indices[3 * mesh->triangle_count + (uint32_t)i] =
            point >= GR_EDGES ? inner[point - GR_EDGES] - 1
                              : vertex_on(state, base + state->key_offsets[point], &mesh->vertex_count);
    }
    mesh->triangle_count += (uint32_t)patch.triangle_count;
}

static inline void add_plain_cell(gr_cell cell, uint64_t digits, march *state) {
    const uint32_t base = 4 * (uint32_t)gr_index_of(cell.at), triangles = digits & 15;
    uint32_t *index = &state->mesh.indices[3 * (size_t)state->mesh.triangle_count], count = state->mesh.vertex_count;
    for (const uint32_t *end = index + 3 * (size_t)triangles; index < end; index += 3, digits >>= 12) {
        index[0] = vertex_on(state, base + state->key_offsets[digits >> 4 & 15], &count);
        index[1] = vertex_on(state, base + state->key_offsets[digits >> 8 & 15], &count);
        index[2] = vertex_on(state, base + state->key_offsets[digits >> 12 & 15], &count);
    }
    state->mesh.vertex_count = count;
    state->mesh.triangle_count += triangles;
}

static void place_vertices(const gr_mesh_input *input, const uint32_t *keys, const gr_mesh *mesh) {
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (keys[vertex] == INNER_KEY)
            continue;
        const uint32_t sample = keys[vertex] / 4, row = sample / GR_SIDE;
        const int axis = (int)(keys[vertex] % 4);
        const float share = gr_linear_share(&input->volume, sample, axis);
        const int step = step_on(input, sample, axis, share);
        int16_t *position = mesh->positions[vertex];
        position[0] = (int16_t)((sample % GR_SIDE - GR_HALO) * GR_SUBCELLS);
        position[1] = (int16_t)((row % GR_SIDE - GR_HALO) * GR_SUBCELLS);
        position[2] = (int16_t)((row / GR_SIDE - GR_HALO) * GR_SUBCELLS);
        position[3] = 0;
        position[axis] = (int16_t)(position[axis] + step);
        gr_gradient_normal(&input->volume, sample, axis, share, mesh->normals[vertex]);
    }
}

static grotto_status begin_march(gr_cells cells, const gr_job *job, march *state) {
    size_t triangles = 0, ambiguous = 0;
    for (uint32_t i = 0; i < cells.count; i++) {
        triangles += gr_plain_cases[cells.items[i].air] & 15;
        ambiguous += !gr_plain_cases[cells.items[i].air];
    }
    // A disc has two more points than triangles.
    const size_t vertices = triangles + 2 * (cells.count - ambiguous) + ambiguous * (GR_EDGES + GR_MOST_INNER_POINTS);
    GR_TRY(gr_mesh_reserve(vertices, triangles + ambiguous * GR_MOST_PATCH_TRIANGLES, job, &state->mesh));
    state->keys = GR_ALLOC(job->scratch, uint32_t, vertices + 1);
    state->recent = GR_ZEROED(job->scratch, uint32_t, RECENT);
    for (int edge = 0; edge < GR_EDGES; edge++)
        state->key_offsets[edge] = 4 * (uint32_t)gr_corner_offset(gr_edge_end(edge, 0)) + (uint32_t)(edge >> 2);
    return state->keys && state->recent ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_extract_mc33(const gr_mesh_input *input, const gr_job *job, gr_mesh *mesh) {
    gr_cells cells;
    march state;
    GR_TRY(
        gr_find_cells(&input->volume, (gr_block){{0, 0, 0}, {GR_CELLS - 1, GR_CELLS - 1, GR_CELLS - 1}}, job, &cells));
    GR_TRY(begin_march(cells, job, &state));
    for (uint32_t i = 0; i < cells.count; i++) {
        const uint64_t digits = gr_plain_cases[cells.items[i].air];
        if (digits)
            add_plain_cell(cells.items[i], digits, &state);
        else
            add_ambiguous_cell(input, cells.items[i], &state);
    }
    place_vertices(input, state.keys, &state.mesh);
    *mesh = state.mesh;
    return GROTTO_OK;
}
