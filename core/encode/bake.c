#include "encode/bake.h"

#include "base/error.h"

#include <string.h>

static bool is_of_kind(const gr_prop *prop, const char *kind) {
    return prop->model && strcmp(prop->kind, kind) == 0;
}

static void add_prop(const gr_scene *scene, const gr_prop *prop, gr_mesh *mesh) {
    const gr_model *model = prop->model;
    const gr_vec3 corner = gr_chunks_box(scene->voxel_size, scene->key, scene->key).min;
    const double per_step = 1 / gr_step_size(scene->voxel_size, scene->key.lod);
    for (size_t at = 0; at < 3 * (size_t)model->triangle_count; at++)
        mesh->indices[3 * (size_t)mesh->triangle_count + at] = mesh->vertex_count + model->indices[at];
    mesh->triangle_count += model->triangle_count;
    for (const gr_model_vertex *vertex = model->vertices; vertex < model->vertices + model->vertex_count; vertex++) {
        const gr_vec3 steps = gr_scale(gr_sub(gr_prop_point(prop, gr_model_position(vertex)), corner), per_step);
        const gr_vec3 normal = gr_prop_normal(prop, gr_model_normal(vertex));
        const uint32_t index = mesh->vertex_count++;
        for (int axis = 0; axis < 3; axis++) {
            mesh->positions[index][axis] = (int16_t)floor(gr_axis(steps, axis) + 0.5);
            mesh->normals[index][axis] = (float)gr_axis(normal, axis);
        }
        memcpy(mesh->colours[index], vertex->colour, sizeof vertex->colour);
    }
}

static grotto_status add_part(gr_scene *scene, const char *kind, const gr_job *job) {
    const gr_prop *first = scene->props.items, *end = first + scene->props.count;
    size_t vertices = 0, triangles = 0;
    for (const gr_prop *prop = first; prop < end; prop++) {
        vertices += is_of_kind(prop, kind) ? prop->model->vertex_count : 0;
        triangles += is_of_kind(prop, kind) ? prop->model->triangle_count : 0;
    }
    gr_mesh mesh = {
        .positions = gr_arena_zeroed(job->scratch, vertices, sizeof *mesh.positions),
        .normals = gr_arena_alloc(job->scratch, vertices, sizeof *mesh.normals),
        .colours = gr_arena_alloc(job->scratch, vertices, sizeof *mesh.colours),
        .indices = GR_ALLOC(job->scratch, uint32_t, 3 * triangles),
    };
    if (!mesh.positions || !mesh.normals || !mesh.colours || !mesh.indices)
        return gr_no_memory(job->error);
    for (const gr_prop *prop = first; prop < end; prop++)
        if (is_of_kind(prop, kind))
            add_prop(scene, prop, &mesh);
    scene->parts[scene->part_count++] = (gr_part){.name = kind, .layer = GROTTO_LAYER_PROPS, .mesh = mesh};
    return GROTTO_OK;
}

grotto_status gr_bake_props(gr_scene *scene, const gr_job *job) {
    for (const gr_prop *prop = scene->props.items; prop < scene->props.items + scene->props.count; prop++) {
        uint32_t part = 0;
        while (part < scene->part_count && !is_of_kind(prop, scene->parts[part].name))
            part++;
        if (prop->model && part == scene->part_count)
            GR_TRY(add_part(scene, prop->kind, job));
    }
    scene->props = (gr_props){0};
    return GROTTO_OK;
}
