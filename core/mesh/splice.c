// Every extractor writes triangles cell by cell in the order of the samples, and a dual one then its fans in the same
// order. So a row of cells is a run of triangles. The rim's triangles are in both meshes, and show which vertices of
// the patch are the old mesh's too.
#include "mesh/splice.h"

#include "mesh/extractors.h"

#include <assert.h>
#include <string.h>

enum {
    FAN_RANK = GR_CELLS * GR_CELLS * GR_CELLS, // added for a fan
    RANKS = 2 * FAN_RANK,
};
static_assert(RANKS - 1 <= UINT16_MAX, "a rank has 16 bits");

#define VERTEX_ARRAYS(X) X(positions) X(normals) X(colours) X(weights) X(surfaces) X(blends)

// Gives the mesh new arrays in place of those that it has, with room for its vertices.
static bool renew_vertices(gr_arena *arena, gr_mesh *mesh) {
#define RENEW(array)                                                                                                   \
    if (mesh->array && !(mesh->array = gr_arena_alloc(arena, mesh->vertex_count, sizeof *mesh->array)))                \
        return false;
    VERTEX_ARRAYS(RENEW)
    return true;
}

static void copy_vertices(const gr_mesh *from, uint32_t first, uint32_t count, const gr_mesh *to, uint32_t at) {
#define COPY(array)                                                                                                    \
    if (to->array)                                                                                                     \
        memcpy(to->array + at, from->array + first, count * sizeof *to->array);
    VERTEX_ARRAYS(COPY)
}

bool gr_copy_ranked_mesh(const gr_ranked_mesh *from, gr_arena *arena, gr_ranked_mesh *to) {
    *to = *from;
    to->ranks = gr_arena_copy(arena, from->ranks, from->mesh.triangle_count, sizeof *to->ranks);
    to->mesh.indices = gr_arena_copy(arena, from->mesh.indices, from->mesh.triangle_count, sizeof(uint32_t[3]));
    if (!to->ranks || !to->mesh.indices || !renew_vertices(arena, &to->mesh))
        return false;
    copy_vertices(&from->mesh, 0, from->mesh.vertex_count, &to->mesh, 0);
    return true;
}

static int greater(int a, int b) {
    return a > b ? a : b;
}

// A triangle of Marching Cubes lies in its cell. A dual one has its corners round an edge that starts at its cell's
// lowest sample, so on each axis some corner is level with that cell and none is past it.
bool gr_rank_triangles(gr_extractor extractor, gr_arena *arena, gr_ranked_mesh *ranked) {
    const gr_mesh *mesh = &ranked->mesh;
    const bool is_dual = gr_extractors[extractor].place;
    ranked->ranks = GR_ALLOC(arena, uint16_t, mesh->triangle_count);
    for (size_t triangle = 0; ranked->ranks && triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = &mesh->indices[3 * triangle];
        const int16_t *a = mesh->positions[corners[0]], *b = mesh->positions[corners[1]],
                      *c = mesh->positions[corners[2]];
        int rank = triangle >= mesh->triangle_count - mesh->fan_triangles;
        for (int axis = 2; axis >= 0; axis--) {
            const int steps = is_dual ? greater(a[axis], greater(b[axis], c[axis])) : (a[axis] + b[axis] + c[axis]) / 3;
            rank = rank * GR_CELLS + steps / GR_SUBCELLS;
        }
        ranked->ranks[triangle] = (uint16_t)rank;
    }
    return ranked->ranks;
}

gr_cell_span gr_block_with_rim(gr_cell_span block) {
    for (int axis = 0; axis < 3; axis++) {
        block.first[axis] -= block.first[axis] > 0;
        block.last[axis] += block.last[axis] < GR_CELLS - 1;
    }
    return block;
}

// The first triangle with at least this rank.
static uint32_t find_rank(const gr_ranked_mesh *ranked, int rank) {
    uint32_t low = 0;
    for (uint32_t high = ranked->mesh.triangle_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (ranked->ranks[middle] < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A source is a vertex of the old mesh, or else that mesh's count and a vertex of the patch.
typedef struct splicer {
    const gr_ranked_mesh *before, *patch;
    gr_ranked_mesh *after;
    uint32_t *patch_sources; // by vertex of the patch
    uint32_t *numbers;       // by source: its vertex in the new mesh, or UINT32_MAX
} splicer;

static bool is_in_block(gr_cell_span block, int rank) {
    for (int axis = 0; axis < 3; axis++, rank /= GR_CELLS)
        if (rank % GR_CELLS < block.first[axis] || rank % GR_CELLS > block.last[axis])
            return false;
    return true;
}

static void match_rim(const splicer *work, gr_cell_span block) {
    const gr_ranked_mesh *before = work->before, *patch = work->patch;
    for (uint32_t vertex = 0; vertex < patch->mesh.vertex_count; vertex++)
        work->patch_sources[vertex] = before->mesh.vertex_count + vertex;
    for (size_t triangle = 0, same = 0; triangle < patch->mesh.triangle_count; triangle++) {
        const int rank = patch->ranks[triangle];
        if (is_in_block(block, rank))
            continue;
        if (same == before->mesh.triangle_count || before->ranks[same] != rank)
            same = find_rank(before, rank);
        for (size_t corner = 0; corner < 3; corner++)
            work->patch_sources[patch->mesh.indices[3 * triangle + corner]] = before->mesh.indices[3 * same + corner];
        same++;
    }
}

// Appends the triangles whose ranks are from `first` up to `end`.
static inline void append(const splicer *work, const gr_ranked_mesh *from, const uint32_t *source_of, int first,
                          int end) {
    gr_mesh *mesh = &work->after->mesh;
    const size_t start = find_rank(from, first), count = find_rank(from, end) - start;
    const uint32_t *corners = from->mesh.indices + 3 * start;
    uint32_t *indices = mesh->indices + 3 * (size_t)mesh->triangle_count, vertices = mesh->vertex_count;
    uint32_t *const numbers = work->numbers;
    for (size_t at = 0; at < 3 * count; at++)
        indices[at] = gr_renumber(source_of ? source_of[corners[at]] : corners[at], numbers, &vertices);
    memcpy(work->after->ranks + mesh->triangle_count, from->ranks + start, count * sizeof *from->ranks);
    mesh->triangle_count += (uint32_t)count;
    mesh->vertex_count = vertices;
}

static void append_triangles(const splicer *work, gr_cell_span block) {
    int done = 0;
    for (int kind = 0; kind < RANKS; kind += FAN_RANK) {
        for (int z = block.first[2]; z <= block.last[2]; z++) {
            for (int y = block.first[1]; y <= block.last[1]; y++) {
                const int row = kind + (z * GR_CELLS + y) * GR_CELLS;
                append(work, work->before, NULL, done, row + block.first[0]);
                done = row + block.last[0] + 1;
                append(work, work->patch, work->patch_sources, row + block.first[0], done);
            }
        }
    }
    append(work, work->before, NULL, done, RANKS);
}

// Most keep their order, and so are copied in long runs.
static void gather_vertices(const splicer *work) {
    const gr_mesh *before = &work->before->mesh, *patch = &work->patch->mesh, *after = &work->after->mesh;
    const uint32_t *numbers = work->numbers;
    for (int is_new = 0; is_new < 2; is_new++, numbers += before->vertex_count) {
        const gr_mesh *from = is_new ? patch : before;
        for (uint32_t first = 0, end = 1; first < from->vertex_count; first = end++) {
            if (numbers[first] == UINT32_MAX)
                continue;
            while (end < from->vertex_count && numbers[end] == numbers[end - 1] + 1)
                end++;
            copy_vertices(from, first, end - first, after, numbers[first]);
        }
    }
}

bool gr_splice(const gr_ranked_mesh *before, const gr_ranked_mesh *patch, gr_cell_span block, gr_arena *arena,
               gr_ranked_mesh *after) {
    const size_t sources = (size_t)before->mesh.vertex_count + patch->mesh.vertex_count,
                 triangles = (size_t)before->mesh.triangle_count + patch->mesh.triangle_count;
    const splicer work = {before, patch, after, GR_ALLOC(arena, uint32_t, patch->mesh.vertex_count),
                          GR_ALLOC(arena, uint32_t, sources)};
    *after = (gr_ranked_mesh){before->mesh, GR_ALLOC(arena, uint16_t, triangles)};
    after->mesh.vertex_count = after->mesh.triangle_count = after->mesh.fan_triangles = 0;
    after->mesh.indices = GR_ALLOC(arena, uint32_t, 3 * triangles);
    if (!work.patch_sources || !work.numbers || !after->ranks || !after->mesh.indices)
        return false;
    memset(work.numbers, 0xFF, sources * sizeof *work.numbers);
    match_rim(&work, block);
    append_triangles(&work, block);
    if (!renew_vertices(arena, &after->mesh))
        return false;
    gather_vertices(&work);
    return true;
}
