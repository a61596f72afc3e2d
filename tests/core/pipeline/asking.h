// For the tests of queries: the fixture's cave with a log of edits and an open query, and its delivered triangles.
#pragma once

#include "base/hash.h"
#include "fixture.h"

#include <grotto/arrays.h>
#include <grotto/digging.h>

#define assert_ok(call) cr_assert_eq(call, GROTTO_OK, "%s", error.detail)

static grotto_cache *cache;
static grotto_log *edit_log;
static grotto_query *query;

static inline void reopen_query(void) {
    grotto_query_free(query);
    const grotto_query_def def = {cave, grotto_log_history(edit_log), cache, .worker = worker};
    assert_ok(grotto_query_open(&def, &query, &error));
}

static inline void stop_asking(void) {
    grotto_query_free(query);
    grotto_log_free(edit_log);
    grotto_cache_free(cache);
    free_cave();
    query = NULL;
    edit_log = NULL;
    cache = NULL;
}

// The spec has ' for ".
__attribute__((format(printf, 1, 2))) static inline void ask_cave(const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    stop_asking();
    plan_cave(text);
    cache = grotto_cache_create(64 << 20);
    edit_log = grotto_log_create(cave);
    reopen_query();
}

static inline void add_edit(grotto_edit edit) {
    grotto_query_free(query);
    query = NULL;
    assert_ok(grotto_log_add(edit_log, (grotto_edits){&edit, 1}, &error));
    reopen_query();
}

static inline grotto_edit ball(grotto_op op, gr_vec3 at, double radius) {
    return (grotto_edit){.op = op, .shape = GROTTO_SPHERE, .center = {at.x, at.y, at.z}, .radius = radius};
}

static inline grotto_hit cast(gr_vec3 from, gr_vec3 to) {
    grotto_hit hit;
    const grotto_ray ray = {{from.x, from.y, from.z}, {to.x, to.y, to.z}};
    assert_ok(grotto_query_rays(query, &ray, 1, 0, &hit, &error));
    return hit;
}

static inline grotto_point point_at(gr_vec3 at) {
    grotto_point point;
    const double position[1][3] = {{at.x, at.y, at.z}};
    assert_ok(grotto_query_points(query, position, 1, 0, &point, &error));
    return point;
}

static inline gr_vec3 random_vector(uint64_t key, double most) {
    return (gr_vec3){gr_random_between(key, 0, -most, most), gr_random_between(key, 1, -most, most),
                     gr_random_between(key, 2, -most, most)};
}

typedef struct triangles {
    gr_vec3 (*corners)[3];
    size_t count;
} triangles;

// Every triangle of one layer that has a corner within a metre or so of the box. Free `corners`.
static inline triangles delivered(gr_box box, uint32_t layer) {
    const grotto_cave_info info = grotto_cave_describe(cave);
    box = gr_box_grow(box, 3 * info.voxel_size);
    const grotto_selection part = {GROTTO_IN_BOX,
                                   .box = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}}};
    const grotto_edits all_edits = grotto_log_edits(edit_log);
    grotto_chunk_list chunks = list_chunks(part, all_edits);
    triangles all = {malloc(sizeof *all.corners), 0};
    for (size_t chunk = 0; chunk < chunks.count; chunk++) {
        grotto_arrays *arrays = NULL;
        const grotto_chunk_def def = {chunks.keys[chunk], {GROTTO_GLB, .layers = layer}, .edits = all_edits};
        assert_ok(grotto_arrays_build(cave, &def, worker, &arrays, &error));
        for (const grotto_mesh *mesh = arrays->meshes; mesh < arrays->meshes + arrays->mesh_count; mesh++) {
            all.corners = realloc(all.corners, (all.count + mesh->triangle_count) * sizeof *all.corners);
            for (size_t at = 0; at < 3 * (size_t)mesh->triangle_count; at++) {
                const float *local = mesh->positions + 3 * (size_t)mesh->indices[at];
                all.corners[all.count][at % 3] =
                    gr_add(gr_vec3_of(arrays->origin), (gr_vec3){local[0], local[1], local[2]});
                all.count += at % 3 == 2 && gr_box_contains(box, all.corners[all.count][0]);
            }
        }
        grotto_arrays_free(arrays);
    }
    grotto_chunk_list_free(&chunks);
    return all;
}

typedef struct meeting {
    double distance; // infinite if there is none
    gr_vec3 normal;
} meeting;

// Tries every triangle, by the signs of three volumes, which is not how the library does it.
static inline meeting first_meeting(const triangles *all, gr_vec3 from, gr_vec3 to, bool backs_too) {
    const gr_vec3 direction = gr_normalize(gr_sub(to, from));
    meeting first = {.distance = INFINITY};
    for (size_t at = 0; at < all->count; at++) {
        const gr_vec3 a = gr_sub(all->corners[at][0], from), b = gr_sub(all->corners[at][1], from);
        const gr_vec3 c = gr_sub(all->corners[at][2], from);
        const double ab = gr_dot(direction, gr_cross(a, b)), bc = gr_dot(direction, gr_cross(b, c));
        if (ab * bc < 0)
            continue;
        const double ca = gr_dot(direction, gr_cross(c, a));
        if (!(ab <= 0 && bc <= 0 && ca <= 0) && !(backs_too && ab >= 0 && bc >= 0 && ca >= 0))
            continue;
        const gr_vec3 normal = gr_normalize(gr_cross(gr_sub(b, a), gr_sub(c, a)));
        const double distance = gr_dot(normal, a) / gr_dot(normal, direction);
        if (distance >= 0 && distance <= gr_distance(from, to) && distance < first.distance)
            first = (meeting){distance, normal};
    }
    return first;
}
