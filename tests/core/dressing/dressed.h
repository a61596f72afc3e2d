// A whole cave as its chunks deliver it: the shell, the props and the water.
#pragma once

#include "base/list.h"
#include "pipeline/stage.h"
#include "support/program.h"
#include "support/rays.h"

#include <criterion/criterion.h>

// Two chambers of a size to hold every kind, and the passage between them.
#define HALLS                                                                                                          \
    "'pois': [{'name': 'a', 'kind': 'entrance', 'position': [0, -12, 0], 'radius': 13},"                               \
    "{'name': 'b', 'position': [44, -17, 9], 'radius': 11, 'height': 7}]"

typedef struct dressed {
    grotto_cave *cave;
    double step; // of the soups' lattice
    soup shell, water;
    gr_arena arena;
    GR_LIST(gr_prop) props;
} dressed;

#define FOR_PROPS(prop, made)                                                                                          \
    for (const gr_prop *(prop) = (made)->props.items; (prop) < (made)->props.items + (made)->props.count; (prop)++)

// The spec has ' for ".
static inline grotto_status try_cave(const char *spec, grotto_cave **cave, grotto_error *error) {
    char *json = must_allocate(strdup(spec));
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    grotto_worker *worker = must_allocate(grotto_worker_create(GROTTO_SIMD_AUTO));
    const grotto_status status = plan_json(json, worker, cave, error);
    grotto_worker_free(worker);
    free(json);
    return status;
}

static inline void add_dressed_chunk(dressed *made, const grotto_chunk_def *def, grotto_worker *worker) {
    const gr_job job = gr_worker_begin(worker, NULL, NULL);
    gr_scene scene;
    MUST(gr_stage_scene(made->cave, def, &gr_gltf_format, worker, &job, &scene));
    for (const gr_part *part = scene.parts; part < scene.parts + scene.part_count; part++)
        soup_add(part->layer == GROTTO_LAYER_SHELL ? &made->shell : &made->water, &part->mesh, def->key);
    for (uint32_t at = 0; at < scene.props.count; at++)
        if (!GR_PUSH(&made->arena, &made->props, scene.props.items[at]))
            abort();
    gr_worker_end(worker);
}

// Each chunk is given only the edits that are said to touch it, unless `unfiltered`. The result owns the cave.
static inline dressed dress_cave(grotto_cave *cave, int32_t lod, grotto_edit *edit, bool unfiltered) {
    dressed made = {.cave = cave};
    made.step = made.cave->resolved->voxel_size / GR_SUBCELLS;
    grotto_chunk_list list;
    MUST(grotto_cave_list_chunks(made.cave, &(grotto_selection){.lod = lod}, (grotto_edits){edit, edit ? 1 : 0},
                                 1 << 16, &list, &error));
    grotto_worker *worker = must_allocate(grotto_worker_create(GROTTO_SIMD_AUTO));
    for (size_t at = 0; at < list.count; at++) {
        const bool touched = edit && (unfiltered || grotto_edit_touches(made.cave, edit, list.keys[at]));
        const grotto_chunk_def def = {list.keys[at], {.layers = GROTTO_DEFAULT_LAYERS}, {edit, touched}, NULL};
        add_dressed_chunk(&made, &def, worker);
    }
    grotto_worker_free(worker);
    grotto_chunk_list_free(&list);
    return made;
}

static inline dressed dress_edited(const char *spec, int32_t lod, grotto_edit *edit, bool unfiltered) {
    grotto_cave *cave = NULL;
    MUST(try_cave(spec, &cave, &error));
    return dress_cave(cave, lod, edit, unfiltered);
}

static inline dressed dress(const char *spec) {
    return dress_edited(spec, 0, NULL, false);
}

static inline void dressed_free(dressed *made) {
    soup_free(&made->shell);
    soup_free(&made->water);
    gr_arena_free(&made->arena);
    grotto_cave_free(made->cave);
}

static inline bool is_a(const gr_prop *prop, const char *kind) {
    return strcmp(prop->model && prop->model->species ? prop->model->species : prop->kind, kind) == 0;
}

static inline uint32_t count_of(const dressed *made, const char *kind) {
    uint32_t count = 0;
    FOR_PROPS(prop, made) {
        count += is_a(prop, kind);
    }
    return count;
}

// Judged by the delivered triangles. No cave here is 24 m high.
static inline bool is_in_air(const dressed *made, const ray_scene *shell, gr_vec3 point) {
    double distance = 24 / made->step;
    const gr_vec3 down = gr_normalize((gr_vec3){0.0137, -1, 0.0291});
    return ray_cast(shell, gr_scale(point, 1 / made->step), down, &distance) == RAY_HIT_FRONT;
}

// How far a point is from the middle of the nearest walking route whose corridor spans its height.
static inline double distance_from_routes(const dressed *made, gr_vec3 point, double below) {
    const gr_region *home = gr_plan_home(made->cave->plan);
    const double headroom = made->cave->dressing->clearances.headroom;
    double nearest = INFINITY;
    for (const gr_passage *passage = home->passages; passage < home->passages + home->passage_count; passage++) {
        for (const gr_station *to = passage->stations + 1; to < passage->stations + passage->station_count; to++) {
            const gr_station *from = to - 1;
            const double share = gr_nearest_share(gr_flat(from->centre), gr_flat(to->centre), gr_flat(point));
            const gr_vec3 centre = gr_mix(from->centre, to->centre, share);
            const double height = point.y - centre.y + gr_lerp(from->half_height, to->half_height, share);
            if (height > -below && height < headroom)
                nearest = gr_min(nearest, gr_flat_distance(centre, point));
        }
    }
    return nearest;
}
