#include "encode/gltf/mesh.h"

#include "base/error.h"
#include "encode/gltf/images.h"
#include "encode/texture/catalog.h"

#include <string.h>

typedef int16_t position_pair __attribute__((vector_size(16)));

gr_gltf_mesh gr_gltf_mesh_at(const char *name, double voxel_size, grotto_chunk_key key) {
    const gr_vec3 corner = gr_chunks_box(voxel_size, key, key).min;
    gr_gltf_mesh description = {
        .translation = {corner.x, corner.y, corner.z},
        .scale = gr_step_size(voxel_size, key.lod),
        .min = {INFINITY, INFINITY, INFINITY},
        .max = {-INFINITY, -INFINITY, -INFINITY},
        .index_size = sizeof(uint32_t),
    };
    memcpy(description.name, name, strnlen(name, sizeof description.name - 1));
    return description;
}

// The least and greatest position, in lattice steps. The mesh has at least one vertex.
static void find_lattice_bounds(const gr_mesh *mesh, int16_t low[3], int16_t high[3]) {
    position_pair least, most, pair;
    for (int lane = 0; lane < 8; lane++)
        least[lane] = most[lane] = mesh->positions[mesh->vertex_count - 1][lane % 4];
    for (uint32_t vertex = 0; vertex + 1 < mesh->vertex_count; vertex += 2) {
        memcpy(&pair, mesh->positions + vertex, sizeof pair);
        least ^= (least ^ pair) & (pair < least);
        most ^= (most ^ pair) & (pair > most);
    }
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = least[axis + (least[axis + 4] < least[axis] ? 4 : 0)];
        high[axis] = most[axis + (most[axis + 4] > most[axis] ? 4 : 0)];
    }
}

void gr_float_positions(const gr_mesh *mesh, const int32_t offset[3], double step, float (*positions)[3],
                        gr_gltf_mesh *description) {
    if (!mesh->vertex_count)
        return;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        for (int axis = 0; axis < 3; axis++)
            positions[vertex][axis] = (float)((mesh->positions[vertex][axis] + offset[axis]) * step);
    int16_t low[3], high[3];
    find_lattice_bounds(mesh, low, high);
    for (int axis = 0; axis < 3; axis++) {
        description->min[axis] = gr_min(description->min[axis], (float)((low[axis] + offset[axis]) * step));
        description->max[axis] = gr_max(description->max[axis], (float)((high[axis] + offset[axis]) * step));
    }
}

gr_column gr_attribute_of(const gr_mesh *mesh, gr_stream stream) {
    const gr_column attributes[GR_INDICES] = {
        {mesh->positions, sizeof *mesh->positions}, {mesh->normals, sizeof *mesh->normals},
        {mesh->colours, sizeof *mesh->colours},     {mesh->weights, sizeof *mesh->weights},
        {mesh->surfaces, sizeof *mesh->surfaces},   {mesh->uvs, sizeof *mesh->uvs},
        {mesh->tangents, sizeof *mesh->tangents},   {mesh->blends, sizeof *mesh->blends},
    };
    return attributes[stream].values ? attributes[stream] : (gr_column){0};
}

static uint8_t *next_stream(const gr_packed_mesh *packed) {
    return packed->bytes + packed->size;
}

static void end_stream(gr_packed_mesh *packed, gr_stream stream, size_t size) {
    memset(next_stream(packed) + size, 0, gr_gltf_padded(size) - size);
    packed->description.sizes[stream] = size;
    packed->size += gr_gltf_padded(size);
}

static void copy_stream(gr_packed_mesh *packed, gr_stream stream, const void *bytes, size_t size) {
    memcpy(next_stream(packed), bytes, size);
    end_stream(packed, stream, size);
}

static grotto_status pack_plain(const gr_mesh *mesh, const gr_job *job, gr_packed_mesh *packed) {
    const size_t vertices = mesh->vertex_count, corners = 3 * (size_t)mesh->triangle_count;
    size_t vertex_size = sizeof(float[3]);
    for (gr_stream stream = GR_NORMALS; stream < GR_INDICES; stream++)
        vertex_size += gr_attribute_of(mesh, stream).width;
    packed->bytes = GR_ALLOC(job->scratch, uint8_t, vertices * vertex_size + corners * sizeof(uint32_t));
    if (!packed->bytes)
        return gr_no_memory(job->error);
    gr_float_positions(mesh, (int32_t[3]){0}, packed->description.scale, (float(*)[3])packed->bytes,
                       &packed->description);
    end_stream(packed, GR_POSITIONS, vertices * sizeof(float[3]));
    for (gr_stream stream = GR_NORMALS; stream < GR_INDICES; stream++) {
        const gr_column attribute = gr_attribute_of(mesh, stream);
        if (attribute.values)
            copy_stream(packed, stream, attribute.values, vertices * attribute.width);
    }
    if (packed->description.index_size == sizeof(uint32_t)) {
        copy_stream(packed, GR_INDICES, mesh->indices, corners * sizeof(uint32_t));
        return GROTTO_OK;
    }
    uint16_t *indices = (uint16_t *)next_stream(packed);
    for (size_t corner = 0; corner < corners; corner++)
        indices[corner] = (uint16_t)mesh->indices[corner];
    end_stream(packed, GR_INDICES, corners * sizeof(uint16_t));
    return GROTTO_OK;
}

static size_t extras_bound(const gr_mesh *mesh) {
    size_t bound = 0;
    for (gr_stream stream = GR_WEIGHTS; stream < GR_INDICES; stream++)
        bound += gr_gltf_padded(gr_meshopt_attributes_bound(mesh->vertex_count, gr_attribute_of(mesh, stream).width));
    return bound;
}

// The optional streams. `tangents` is scratch, with room for every vertex.
static void compress_extras(gr_isa isa, const gr_mesh *mesh, const uint32_t *order, int8_t (*tangents)[4],
                            gr_packed_mesh *packed) {
    for (uint32_t vertex = 0; mesh->tangents && vertex < mesh->vertex_count; vertex++)
        for (int axis = 0; axis < 4; axis++)
            tangents[vertex][axis] = (int8_t)floorf(mesh->tangents[vertex][axis] * INT8_MAX + 0.5F);
    for (gr_stream stream = GR_WEIGHTS; stream < GR_INDICES; stream++) {
        const gr_column given = gr_attribute_of(mesh, stream),
                        stored = stream == GR_TANGENTS ? (gr_column){tangents, sizeof *tangents} : given;
        if (given.values)
            end_stream(packed, stream,
                       gr_meshopt_attributes(isa, &stored, 1, order, mesh->vertex_count, next_stream(packed)));
    }
}

// Positions stay the lattice's own integers, and the node scales them: quantizing loses nothing and opens no gap.
static grotto_status pack_meshopt(const gr_mesh *mesh, const gr_job *job, gr_packed_mesh *packed) {
    const size_t vertices = mesh->vertex_count;
    int8_t(*normals)[4] = gr_arena_alloc(job->scratch, vertices, sizeof *normals);
    uint32_t *order = GR_ALLOC(job->scratch, uint32_t, vertices);
    uint8_t *triangles = GR_ALLOC(job->scratch, uint8_t, gr_meshopt_triangles_bound(mesh->triangle_count));
    if (!normals || !order || !triangles)
        return gr_no_memory(job->error);
    const size_t triangles_size = gr_meshopt_triangles(job->isa, mesh->indices, mesh->triangle_count,
                                                       mesh->vertex_count, job->scratch, order, triangles);
    const size_t bound =
        gr_gltf_padded(gr_meshopt_attributes_bound(vertices, sizeof *mesh->positions + sizeof *mesh->colours)) +
        gr_gltf_padded(gr_meshopt_attributes_bound(vertices, sizeof *normals)) + gr_gltf_padded(triangles_size) +
        extras_bound(mesh);
    packed->bytes = GR_ALLOC(job->scratch, uint8_t, bound);
    if (!triangles_size || !packed->bytes)
        return gr_no_memory(job->error);

    int16_t low[3], high[3];
    find_lattice_bounds(mesh, low, high);
    for (int axis = 0; axis < 3; axis++) {
        packed->description.min[axis] = low[axis];
        packed->description.max[axis] = high[axis];
    }
    gr_meshopt_octahedral(job->isa, (const float(*)[3])mesh->normals, vertices, normals);
    const gr_column unfiltered[] = {{mesh->positions, sizeof *mesh->positions}, {mesh->colours, sizeof *mesh->colours}};
    const gr_column filtered = {normals, sizeof *normals};
    end_stream(packed, GR_POSITIONS,
               gr_meshopt_attributes(job->isa, unfiltered, 2, order, vertices, next_stream(packed)));
    end_stream(packed, GR_NORMALS, gr_meshopt_attributes(job->isa, &filtered, 1, order, vertices, next_stream(packed)));
    compress_extras(job->isa, mesh, order, normals, packed);
    copy_stream(packed, GR_INDICES, triangles, triangles_size);
    return GROTTO_OK;
}

grotto_status gr_pack_part(const gr_scene *scene, const gr_part *part, bool meshopt, const gr_job *job,
                           gr_packed_mesh *packed) {
    *packed = (gr_packed_mesh){.description = gr_gltf_mesh_at(part->name, scene->voxel_size, scene->key)};
    packed->description.is_liquid = part->layer == GROTTO_LAYER_WATER;
    packed->description.liquid = part->liquid;
    packed->description.facing = part->facing;
    packed->description.texture = part->texture;
    if (part->mesh.uvs && !packed->description.is_liquid) {
        const bool is_chief = part->texture == scene->look->textures[part->facing];
        snprintf(packed->description.name, sizeof packed->description.name, "%s_%s%s%s", part->name,
                 gr_facing_names[part->facing], is_chief ? "" : "_", is_chief ? "" : gr_textures[part->texture].name);
    }
    packed->description.vertex_count = part->mesh.vertex_count;
    packed->description.triangle_count = part->mesh.triangle_count;
    if (part->mesh.vertex_count <= UINT16_MAX) // glTF reserves the index 65535
        packed->description.index_size = sizeof(uint16_t);
    return meshopt ? pack_meshopt(&part->mesh, job, packed) : pack_plain(&part->mesh, job, packed);
}
