// Casts rays at a soup of triangles, to find what a camera in the cave would see first.
#pragma once

#include "support/topology.h"

enum {
    RAY_BUCKETS = 1 << 16,
    RAY_BUCKET_SIDE = 2 * GR_SUBCELLS,
};

typedef struct ray_entry {
    uint32_t first_corner;
    uint32_t next; // in the bucket; 0 ends it
} ray_entry;

// Triangles by the hash of each small cube of space that their box overlaps.
typedef struct ray_scene {
    const soup *all;
    uint32_t *buckets;
    ray_entry *entries;
    size_t count, capacity;
} ray_scene;

typedef enum ray_result {
    RAY_ESCAPED,
    RAY_HIT_FRONT,
    RAY_HIT_BACK,
} ray_result;

static inline int64_t ray_cube(double coordinate) {
    return (int64_t)floor(coordinate / RAY_BUCKET_SIDE);
}

static inline void ray_scene_insert(ray_scene *scene, uint64_t hash, size_t first_corner) {
    if (++scene->count >= scene->capacity) {
        scene->capacity = 2 * scene->count;
        scene->entries = must_allocate(realloc(scene->entries, scene->capacity * sizeof *scene->entries));
    }
    scene->entries[scene->count] = (ray_entry){(uint32_t)first_corner, scene->buckets[hash % RAY_BUCKETS]};
    scene->buckets[hash % RAY_BUCKETS] = (uint32_t)scene->count;
}

static inline ray_scene ray_scene_create(const soup *all) {
    ray_scene scene = {.all = all,
                       .buckets = must_allocate(calloc(RAY_BUCKETS, sizeof(uint32_t))),
                       .entries = must_allocate(calloc(1, sizeof(ray_entry))),
                       .capacity = 1};
    for (size_t i = 0; i < all->count; i += 3) {
        gr_box box = gr_box_empty();
        for (size_t corner = i; corner < i + 3; corner++)
            box = gr_box_union(box, gr_box_around(soup_point(all, corner), 0));
        for (int64_t z = ray_cube(box.min.z); z <= ray_cube(box.max.z); z++)
            for (int64_t y = ray_cube(box.min.y); y <= ray_cube(box.max.y); y++)
                for (int64_t x = ray_cube(box.min.x); x <= ray_cube(box.max.x); x++)
                    ray_scene_insert(&scene, gr_hash_cell(0, x, y, z), i);
    }
    return scene;
}

static inline void ray_scene_free(ray_scene *scene) {
    free(scene->buckets);
    free(scene->entries);
}

// The distance along the ray, or infinity. `front` is set on a hit.
static inline double ray_meets(const soup *all, size_t first_corner, gr_vec3 from, gr_vec3 direction, bool *front) {
    gr_vec3 corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = gr_sub(soup_point(all, first_corner + i), from);
    int turns = 0;
    for (size_t i = 0; i < 3; i++)
        turns += gr_dot(direction, gr_cross(corners[i], corners[(i + 1) % 3])) < 0;
    if (turns % 3)
        return INFINITY;
    *front = turns == 3;
    const gr_vec3 area = soup_area(all, first_corner);
    const double distance = gr_dot(area, corners[0]) / gr_dot(area, direction);
    return distance > 0 ? distance : INFINITY;
}

// In lattice steps. No component of the direction may be 0. `distance` holds how far to look, and then the hit's.
static inline ray_result ray_cast(const ray_scene *scene, gr_vec3 from, gr_vec3 direction, double *distance) {
    int64_t cube[3] = {ray_cube(from.x), ray_cube(from.y), ray_cube(from.z)};
    ray_result result = RAY_ESCAPED;
    for (double walked = 0; walked < *distance;) {
        uint32_t entry = scene->buckets[gr_hash_cell(0, cube[0], cube[1], cube[2]) % RAY_BUCKETS];
        for (; entry; entry = scene->entries[entry].next) {
            bool front = false;
            const double hit = ray_meets(scene->all, scene->entries[entry].first_corner, from, direction, &front);
            if (hit < *distance) {
                *distance = hit;
                result = front ? RAY_HIT_FRONT : RAY_HIT_BACK;
            }
        }
        int leaving = 0;
        walked = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            const double border = (double)((cube[axis] + (gr_axis(direction, axis) > 0)) * RAY_BUCKET_SIDE);
            const double until = (border - gr_axis(from, axis)) / gr_axis(direction, axis);
            leaving = until < walked ? axis : leaving;
            walked = gr_min(until, walked);
        }
        cube[leaving] += gr_axis(direction, leaving) > 0 ? 1 : -1;
    }
    return result;
}

static inline gr_vec3 ray_direction(uint64_t key) {
    return gr_normalize((gr_vec3){gr_random_between(key, 0, -1, 1), gr_random_between(key, 1, -1, 1),
                                  gr_random_between(key, 2, -1, 1)});
}

typedef struct ray_tally {
    size_t escaped, front, back;
} ray_tally;

// A walk from a point in the air: each ray starts short of where the last one hit, so the walk gets into the
// corners. It keeps within a box, and now and then starts afresh.
static inline void ray_walk(const ray_scene *scene, gr_vec3 start, gr_box within, uint64_t seed, size_t rays,
                            ray_tally *tally) {
    gr_vec3 from = start;
    for (uint64_t ray = 0; ray < rays; ray++) {
        const uint64_t key = gr_hash(seed, ray);
        const gr_vec3 direction = ray_direction(key);
        double distance = 2000.0 * GR_SUBCELLS;
        const ray_result result = ray_cast(scene, from, direction, &distance);
        tally->escaped += result == RAY_ESCAPED;
        tally->front += result == RAY_HIT_FRONT;
        tally->back += result == RAY_HIT_BACK;
        // Never so near the wall that rounding could put it on the other side.
        const double step =
            gr_clamp(distance - GR_SUBCELLS / 8.0, 0, 6 * GR_SUBCELLS) * gr_random_between(key, 3, 0.5, 1);
        const gr_vec3 next = gr_add(from, gr_scale(direction, step));
        if (result != RAY_HIT_FRONT || ray % 64 == 63)
            from = start;
        else if (gr_box_contains(within, next))
            from = next;
    }
}
