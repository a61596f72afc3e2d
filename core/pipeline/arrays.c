// One chunk as plain arrays.
#include "base/error.h"
#include "pipeline/stage.h"

#include <grotto/arrays.h>
#include <stdlib.h>

typedef struct owner {
    grotto_arrays arrays; // first, so that its address is the owner's
    gr_arena arena;       // holds all that it points to
    bool failed;          // an allocation did
} owner;

static void *make_room(owner *made, size_t count, size_t size) {
    void *room = gr_arena_alloc(&made->arena, count, size);
    made->failed |= !room;
    return room;
}

// An attribute that the mesh lacks stays NULL.
static void *keep(owner *made, const void *items, size_t count, size_t size) {
    void *copy = items ? make_room(made, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static grotto_mesh mesh_of(owner *made, const gr_part *part, double step) {
    const gr_mesh *mesh = &part->mesh;
    const size_t count = mesh->vertex_count;
    float *positions = make_room(made, count, sizeof(float[3]));
    for (size_t at = 0; positions && at < count; at++)
        for (size_t axis = 0; axis < 3; axis++)
            positions[3 * at + axis] = (float)(mesh->positions[at][axis] * step);
    return (grotto_mesh){
        .name = keep(made, part->name, strlen(part->name) + 1, 1),
        .layer = part->layer,
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .indices = keep(made, mesh->indices, mesh->triangle_count, sizeof(uint32_t[3])),
        .positions = positions,
        .normals = keep(made, mesh->normals, count, sizeof *mesh->normals),
        .colors = keep(made, mesh->colours, count, sizeof *mesh->colours),
        .weights = keep(made, mesh->weights, count, sizeof *mesh->weights),
        .surface = keep(made, mesh->surfaces, count, sizeof *mesh->surfaces),
        .uvs = keep(made, mesh->uvs, count, sizeof *mesh->uvs),
        .tangents = keep(made, mesh->tangents, count, sizeof *mesh->tangents),
        .blend = keep(made, mesh->blends, count, sizeof *mesh->blends),
    };
}

static void store(gr_vec3 point, double xyz[3]) {
    memcpy(xyz, &point, sizeof point);
}

static grotto_prop prop_of(const gr_prop *prop) {
    gr_capsule capsule;
    if (!gr_prop_capsule(prop, &capsule))
        capsule = (gr_capsule){0};
    grotto_prop plain = {
        .id = prop->id,
        .kind = prop->kind,
        .variant = prop->variant,
        .has_model = prop->model,
        .capsule_radius = capsule.radius,
        .light_range = prop->light.range,
        .light_intensity = prop->light.intensity,
        .sound_range = prop->sound_range,
    };
    store(prop->light.position, plain.light_position);
    memcpy(plain.light_color, prop->light.colour, sizeof plain.light_color);
    store(prop->position, plain.position);
    store(capsule.from, plain.capsule_from);
    store(capsule.to, plain.capsule_to);
    memcpy(plain.rotation, prop->rotation, sizeof plain.rotation);
    memcpy(plain.scale, prop->scale, sizeof plain.scale);
    return plain;
}

static grotto_status build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                           const gr_job *job, owner *made) {
    const gr_format *format = NULL;
    GR_TRY(gr_find_format((grotto_output){GROTTO_GLB, def->output.layers, .extras = def->output.extras}, &format,
                          job->error));
    gr_scene scene;
    GR_TRY(gr_stage_scene(cave, def, format, worker, job, &scene));
    grotto_mesh *meshes = make_room(made, scene.part_count, sizeof *meshes);
    grotto_prop *props = make_room(made, scene.props.count, sizeof *props);
    for (size_t at = 0; meshes && at < scene.part_count; at++)
        meshes[at] = mesh_of(made, &scene.parts[at], gr_step_size(scene.voxel_size, def->key.lod));
    for (size_t at = 0; props && at < scene.props.count; at++)
        props[at] = prop_of(&scene.props.items[at]);
    made->arrays = (grotto_arrays){
        .content = scene.part_count || scene.props.count ? GROTTO_GEOMETRY : gr_scene_fill(&scene),
        .meshes = meshes,
        .mesh_count = scene.part_count,
        .props = props,
        .prop_count = scene.props.count,
    };
    store(gr_chunks_box(scene.voxel_size, def->key, def->key).min, made->arrays.origin);
    gr_worker_lap(worker, GROTTO_STAGE_ENCODE);
    return made->failed ? gr_no_memory(job->error) : GROTTO_OK;
}

grotto_status grotto_arrays_build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                  grotto_arrays **arrays, grotto_error *error) {
    *arrays = NULL;
    owner *made = calloc(1, sizeof *made);
    if (!made)
        return gr_no_memory(error);
    const gr_job job = gr_worker_begin(worker, def->cancel, error);
    const grotto_status status = build(cave, def, worker, &job, made);
    gr_worker_end(worker);
    if (status == GROTTO_OK)
        *arrays = &made->arrays;
    else
        grotto_arrays_free(&made->arrays);
    return status;
}

void grotto_arrays_free(grotto_arrays *arrays) {
    if (!arrays)
        return;
    gr_arena_free(&((owner *)arrays)->arena);
    free(arrays);
}
