// Asks the fixture's cave what its rock is made of. Specs and edits are written with ' for ".
#pragma once

#include "field/internal.h"
#include "field/materials.h"
#include "fixture.h"
#include "pipeline/cave.h"
#include "pipeline/worker.h"

#include <grotto/arrays.h>
#include <grotto/digging.h>
#include <stdarg.h>

enum {
    AIR = 255,
    OWN = GR_MATERIALS, // the number of a spec's first material of its own
};

// It lasts until the next call.
__attribute__((format(printf, 1, 2))) static inline const char *json_of(const char *format, ...) {
    static char text[8192];
    va_list arguments;
    va_start(arguments, format);
    cr_assert_lt(vsnprintf(text, sizeof text, format, arguments), (int)sizeof text);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return text;
}

static grotto_request request;
static grotto_edits applied;

// Replaces the edits that everything below sees.
#define set_edits(format, ...) read_edits(json_of("{'edits': [" format "]}", ##__VA_ARGS__))
static inline void read_edits(const char *json) {
    grotto_request_free(&request);
    cr_assert_eq(grotto_request_read(grotto_cave_spec(cave), json, strlen(json), &request, &error), GROTTO_OK, "%s",
                 error.detail);
    applied = request.edits;
}

static inline void free_rock(void) {
    grotto_request_free(&request);
    free_cave();
}

static inline grotto_chunk_key key_at(gr_vec3 point) {
    const gr_vec3 chunks = gr_scale(point, 1 / grotto_cave_describe(cave).chunk_size);
    return (grotto_chunk_key){0, (int32_t)floor(chunks.x), (int32_t)floor(chunks.y), (int32_t)floor(chunks.z)};
}

static inline bool is_air_in(const gr_chunk_field *chunk, const gr_volume *volume, gr_vec3 point) {
    const gr_vec3 cells = gr_scale(gr_sub(point, chunk->box.min), 1 / chunk->level->cell);
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int at[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = (int)gr_axis(cells, axis) + (corner >> axis & 1);
            weight *= 1 - fabs(gr_axis(cells, axis) - at[axis]);
        }
        sum += weight * volume->samples[gr_sample_index(at[0] - GR_HALO, at[1] - GR_HALO, at[2] - GR_HALO)];
    }
    return sum > 0;
}

// The materials at points of one chunk, or AIR.
static inline void find_materials(grotto_chunk_key key, const gr_vec3 *points, size_t count, uint8_t *numbers,
                                  bool *undiggable) {
    const gr_job job = gr_worker_begin(worker, NULL, &error);
    gr_chunk_field *chunk = NULL;
    const gr_chunk_materials *materials = NULL;
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    cr_assert_eq(gr_chunk_field_open(cave->field, key, applied, &job, &chunk), GROTTO_OK);
    cr_assert_eq(gr_chunk_materials_make(chunk, job.scratch, &materials), GROTTO_OK);
    cr_assert_eq(gr_chunk_field_sample(chunk, &content, &volume), GROTTO_OK);
    gr_materials_at_points(materials, job.isa, (gr_rock_points){points, NULL, count}, numbers, undiggable);
    for (size_t at = 0; at < count; at++)
        if (content == GROTTO_ALL_AIR || (content == GROTTO_GEOMETRY && is_air_in(chunk, &volume, points[at])))
            numbers[at] = AIR;
    gr_chunk_field_close(chunk);
    gr_worker_end(worker);
}

static inline uint8_t material_at(double x, double y, double z) {
    uint8_t number = 0;
    find_materials(key_at((gr_vec3){x, y, z}), &(gr_vec3){x, y, z}, 1, &number, NULL);
    return number;
}

// Calls `visit` with each chunk that meets the box.
static inline void visit_chunks(gr_box box, void (*visit)(void *context, grotto_chunk_key key), void *context) {
    const grotto_chunk_key first = key_at(box.min), last = key_at(box.max);
    for (grotto_chunk_key key = first; key.z <= last.z; key.z++)
        for (key.y = first.y; key.y <= last.y; key.y++)
            for (key.x = first.x; key.x <= last.x; key.x++)
                visit(context, key);
}

// The shell with `_SURFACE` and weights. Free it.
static inline grotto_arrays *shell_of(grotto_chunk_key key) {
    grotto_arrays *arrays = NULL;
    const grotto_chunk_def def = {
        key, {.layers = GROTTO_LAYER_SHELL, .extras = GROTTO_EXTRA_SURFACE | GROTTO_EXTRA_WEIGHTS}, applied, NULL};
    cr_assert_eq(grotto_arrays_build(cave, &def, worker, &arrays, &error), GROTTO_OK, "%s", error.detail);
    return arrays;
}

typedef struct wall_vertex {
    gr_vec3 position, normal;
    uint8_t colour[4], material, stratum;
} wall_vertex;

typedef struct wall {
    gr_box box;
    wall_vertex *vertices;
    size_t count;
} wall;

static inline void add_vertices(void *context, grotto_chunk_key key) {
    wall *found = context;
    grotto_arrays *arrays = shell_of(key);
    const grotto_mesh *mesh = arrays->meshes;
    if (arrays->mesh_count)
        found->vertices = realloc(found->vertices, (found->count + mesh->vertex_count) * sizeof *found->vertices);
    for (size_t at = 0; arrays->mesh_count && at < mesh->vertex_count; at++) {
        const float *position = mesh->positions + 3 * at, *normal = mesh->normals + 3 * at;
        wall_vertex vertex = {gr_add(gr_vec3_of(arrays->origin), (gr_vec3){position[0], position[1], position[2]}),
                              {normal[0], normal[1], normal[2]},
                              .material = mesh->surface[4 * at + 1],
                              .stratum = mesh->surface[4 * at + 2]};
        memcpy(vertex.colour, mesh->colors + 4 * at, 4);
        if (gr_box_contains(found->box, vertex.position))
            found->vertices[found->count++] = vertex;
    }
    grotto_arrays_free(arrays);
}

// The level 0 vertices in a box. Free them.
static inline wall wall_in(gr_box box) {
    wall found = {box, NULL, 0};
    visit_chunks(gr_box_grow(box, grotto_cave_describe(cave).voxel_size), add_vertices, &found);
    return found;
}

static inline size_t count_showing(gr_box box, uint8_t material) {
    const wall found = wall_in(box);
    size_t count = 0;
    for (size_t at = 0; at < found.count; at++)
        count += found.vertices[at].material == material;
    free(found.vertices);
    return count;
}

// The rock of one material in a box, by counting points.
typedef struct ore_body {
    gr_box within;
    uint8_t material;
    double spacing;
    double volume;
    gr_box box;
} ore_body;

static inline void measure_in_chunk(void *context, grotto_chunk_key key) {
    ore_body *found = context;
    const double side = grotto_cave_describe(cave).chunk_size;
    const gr_vec3 corner = gr_scale((gr_vec3){key.x, key.y, key.z}, side);
    const gr_box box =
        gr_box_intersection(found->within, (gr_box){corner, gr_add(corner, (gr_vec3){side, side, side})});
    const gr_vec3 size = gr_sub(box.max, box.min);
    const size_t along[3] = {(size_t)(size.x / found->spacing) + 1, (size_t)(size.y / found->spacing) + 1,
                             (size_t)(size.z / found->spacing) + 1};
    const size_t count = along[0] * along[1] * along[2];
    gr_vec3 *points = malloc(count * sizeof *points);
    uint8_t *numbers = malloc(count);
    cr_assert(points && numbers);
    for (size_t at = 0; at < count; at++) {
        const size_t x = at % along[0], y = at / along[0] % along[1], z = at / along[0] / along[1];
        points[at] = gr_add(box.min, (gr_vec3){size.x * ((double)x + 0.5) / (double)along[0],
                                               size.y * ((double)y + 0.5) / (double)along[1],
                                               size.z * ((double)z + 0.5) / (double)along[2]});
    }
    find_materials(key, points, count, numbers, NULL);
    for (size_t at = 0; at < count; at++) {
        if (numbers[at] != found->material)
            continue;
        found->volume += size.x * size.y * size.z / (double)count;
        found->box = gr_box_union(found->box, gr_box_around(points[at], 0));
    }
    free(points);
    free(numbers);
}

static inline ore_body body_of(uint8_t material, gr_box within, double spacing) {
    ore_body found = {within, material, spacing, 0, gr_box_empty()};
    visit_chunks(within, measure_in_chunk, &found);
    return found;
}
