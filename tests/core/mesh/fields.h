// Meshes of fields that tests write as functions, without the field stage.
#pragma once

#include "support/topology.h"

#include <criterion/criterion.h>

// Positive in air. Places are in cells of level 0.
typedef struct test_field {
    double (*value)(const struct test_field *field, gr_vec3 at);
    uint64_t seed;
    bool all_floor;
    int32_t lod; // of the chunk that is asking
} test_field;

typedef struct test_chunk {
    const test_field *field;
    grotto_chunk_key key;
} test_chunk;

static inline double chunk_value(const test_chunk *chunk, gr_vec3 local) {
    const gr_vec3 corner = gr_scale((gr_vec3){chunk->key.x, chunk->key.y, chunk->key.z}, GR_CELLS);
    const double cell = 1 << chunk->key.lod;
    test_field field = *chunk->field;
    field.lod = chunk->key.lod;
    return field.value(&field, gr_scale(gr_add(corner, local), cell)) / cell;
}

static inline gr_vec3 along_axis(int axis, double length) {
    return (gr_vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline bool bisect_crossings(void *context, gr_crossing *crossings, size_t count) {
    for (gr_crossing *crossing = crossings; crossing < crossings + count; crossing++) {
        const gr_vec3 start = {crossing->at[0], crossing->at[1], crossing->at[2]};
        const bool starts_in_air = (float)chunk_value(context, start) > 0;
        double share = 0.5;
        for (int halving = 2; halving < 12; halving++) {
            const bool air = chunk_value(context, gr_add(start, along_axis(crossing->axis, share))) > 0;
            share += (air == starts_in_air ? 1.0 : -1.0) / (1 << halving);
        }
        const gr_vec3 at = gr_add(start, along_axis(crossing->axis, share));
        double slopes[3];
        for (int axis = 0; axis < 3; axis++)
            slopes[axis] = chunk_value(context, gr_add(at, along_axis(axis, 0x1p-9))) -
                           chunk_value(context, gr_sub(at, along_axis(axis, 0x1p-9)));
        crossing->share = (float)share;
        for (int axis = 0; axis < 3; axis++)
            crossing->normal[axis] = (float)gr_axis(gr_normalize(gr_vec3_of(slopes)), axis);
    }
    return true;
}

static inline gr_mesh_input sample_chunk(test_chunk *chunk, gr_extractor extractor, float smoothness, gr_arena *arena) {
    const size_t rows = (size_t)GR_SIDE * GR_SIDE;
    gr_volume volume = {GR_ZEROED(arena, float, rows *GR_SIDE + 8), GR_ZEROED(arena, uint64_t, rows), NULL};
    if (chunk->field->all_floor)
        volume.floor = memset(GR_ALLOC(arena, uint64_t, rows), 0xFF, rows * sizeof(uint64_t));
    for (int z = -GR_HALO; z < GR_CELLS + GR_HALO; z++) {
        for (int y = -GR_HALO; y < GR_CELLS + GR_HALO; y++) {
            for (int x = -GR_HALO; x < GR_CELLS + GR_HALO; x++) {
                const float value = (float)gr_clamp(chunk_value(chunk, (gr_vec3){x, y, z}), -GR_BAND, GR_BAND);
                volume.samples[gr_sample_index(x, y, z)] = value;
                volume.air[gr_row_index(y, z)] |= (uint64_t)(value > 0) << (x + GR_HALO);
            }
        }
    }
    return (gr_mesh_input){extractor, smoothness, volume, .probe = {bisect_crossings, chunk}};
}

// What gr_mesh promises of any one mesh.
static inline bool is_well_formed(const gr_mesh *mesh) {
    uint32_t used = 0;
    bool sound = mesh->colours != NULL;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        sound &= mesh->indices[i] <= used;
        used += mesh->indices[i] == used;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const gr_vec3 normal = {mesh->normals[i][0], mesh->normals[i][1], mesh->normals[i][2]};
        sound &= fabs(gr_length(normal) - 1) < 1e-5 && mesh->positions[i][3] == 0;
    }
    return sound && used == mesh->vertex_count;
}

// The eight chunks that meet at the origin.
static inline soup mesh_round_origin(const test_field *field, gr_extractor extractor, float smoothness) {
    soup all = {0};
    gr_arena arena = {0};
    const gr_job job = {.scratch = &arena, .isa = gr_choose_isa(GROTTO_SIMD_AUTO)};
    for (int octant = 0; octant < 8; octant++) {
        const gr_arena_mark mark = gr_arena_save(&arena);
        test_chunk chunk = {field, {0, -(octant & 1), -(octant >> 1 & 1), -(octant >> 2)}};
        const gr_mesh_input input = sample_chunk(&chunk, extractor, smoothness, &arena);
        gr_mesh mesh;
        cr_assert_eq(gr_extract(&input, &job, &mesh), GROTTO_OK);
        cr_assert(is_well_formed(&mesh));
        soup_add(&all, &mesh, chunk.key);
        gr_arena_rewind(&arena, mark);
    }
    gr_arena_free(&arena);
    return all;
}

static inline topology measure_field(const test_field *field, gr_extractor extractor, float smoothness) {
    soup all = mesh_round_origin(field, extractor, smoothness);
    const topology found = soup_topology(&all);
    soup_free(&all);
    return found;
}
