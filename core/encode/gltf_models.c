// A model is smaller than the JSON that compressing it would take, so under meshopt it is only quantized.
#include "encode/gltf_models.h"

#include "encode/text.h"

#include <string.h>

#define MATERIAL(name, roughness, rest)                                                                                \
    "{\"name\":\"" name "\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":" #roughness "}" rest   \
    "},"

static const char *const materials[GR_SUBSTANCES] = {
    [GR_OF_STONE] = MATERIAL("stone", 0.9, ""),
    [GR_OF_CALCITE] = MATERIAL("calcite", 0.42, ""),
    [GR_OF_CRYSTAL] = MATERIAL("crystal", 0.15, ""),
    [GR_OF_MOSS] = MATERIAL("moss", 1, ",\"doubleSided\":true"),
    [GR_OF_SEAGRASS] = MATERIAL("seagrass", 0.7, ",\"doubleSided\":true"),
};

typedef struct plain_vertex {
    float position[3], normal[3];
    uint8_t colour[4];
} plain_vertex;

_Static_assert(sizeof(plain_vertex) == GR_PLAIN_VERTEX_SIZE, "the stride of the view");

uint32_t gr_gltf_open_accessor(gr_gltf_props *file, gr_prop_view view, size_t offset, uint32_t count,
                               const char *form) {
    gr_print(&file->addendum.accessors, "{\"bufferView\":%u,\"byteOffset\":%lu,\"count\":%u,\"componentType\":%s",
             file->counts.views + view, (uint64_t)offset, count, form);
    return file->counts.accessors++;
}

static float plain_coordinate(int16_t quantized) {
    return (float)quantized * (1.0F / GR_MODEL_UNIT);
}

static void append_plain_vertices(const gr_model *model, gr_buffer *view) {
    for (const gr_model_vertex *vertex = model->vertices; vertex < model->vertices + model->vertex_count; vertex++) {
        const gr_vec3 normal = gr_model_normal(vertex);
        plain_vertex plain = {.normal = {(float)normal.x, (float)normal.y, (float)normal.z}};
        for (int axis = 0; axis < 3; axis++)
            plain.position[axis] = plain_coordinate(vertex->position[axis]);
        memcpy(plain.colour, vertex->colour, sizeof plain.colour);
        gr_buffer_append(view, &plain, sizeof plain);
    }
}

static void write_bound(gr_gltf_props *file, const char *key, const int16_t bound[3]) {
    double values[3];
    for (int axis = 0; axis < 3; axis++)
        values[axis] = file->meshopt ? (double)bound[axis] : (double)plain_coordinate(bound[axis]);
    gr_print_numbers(&file->addendum.accessors, key, values, 3, file->meshopt ? 0 : GR_LATTICE_DECIMALS);
}

// Returns the first of the four accessors.
static uint32_t write_accessors(gr_gltf_props *file, const gr_model *model) {
    static const char floats[] = "5126,\"type\":\"VEC3\"", shorts[] = "5122,\"type\":\"VEC3\",\"normalized\":true";
    static const char bytes[] = "5120,\"type\":\"VEC3\",\"normalized\":true";
    const bool small = file->meshopt;
    const size_t start = file->views[GR_VERTEX_VIEW].size;
    const size_t normals = start + (small ? offsetof(gr_model_vertex, normal) : offsetof(plain_vertex, normal));
    const size_t colours = start + (small ? offsetof(gr_model_vertex, colour) : offsetof(plain_vertex, colour));
    gr_buffer *json = &file->addendum.accessors;
    const uint32_t first =
        gr_gltf_open_accessor(file, GR_VERTEX_VIEW, start, model->vertex_count, small ? shorts : floats);
    write_bound(file, ",\"min\":", model->low);
    write_bound(file, ",\"max\":", model->high);
    gr_buffer_text(json, "},");
    gr_gltf_open_accessor(file, GR_VERTEX_VIEW, normals, model->vertex_count, small ? bytes : floats);
    gr_buffer_text(json, "},");
    gr_gltf_open_accessor(file, GR_VERTEX_VIEW, colours, model->vertex_count,
                          "5121,\"type\":\"VEC4\",\"normalized\":true},");
    gr_gltf_open_accessor(file, GR_INDEX_VIEW, file->views[GR_INDEX_VIEW].size, 3 * model->triangle_count,
                          "5121,\"type\":\"SCALAR\"},");
    return first;
}

static uint32_t material_of(gr_gltf_props *file, gr_substance material) {
    if (!file->material_of[material]) {
        gr_buffer_text(&file->addendum.materials, materials[material]);
        file->material_of[material] = ++file->counts.materials;
    }
    return file->material_of[material] - 1;
}

uint32_t gr_gltf_mesh_of(gr_gltf_props *file, const gr_model *model) {
    if (file->mesh_of[model->index])
        return file->mesh_of[model->index] - 1;
    const uint32_t first = write_accessors(file, model), material = material_of(file, model->substance);
    if (file->meshopt)
        gr_buffer_append(&file->views[GR_VERTEX_VIEW], model->vertices, model->vertex_count * sizeof *model->vertices);
    else
        append_plain_vertices(model, &file->views[GR_VERTEX_VIEW]);
    gr_buffer_append(&file->views[GR_INDEX_VIEW], model->indices, 3 * (size_t)model->triangle_count);
    gr_print(&file->addendum.meshes,
             "{\"name\":\"%s_%u\",\"primitives\":[{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"COLOR_0\":%u},"
             "\"indices\":%u,\"material\":%u}]},",
             model->kind, model->variant, first, first + 1, first + 2, first + 3, material);
    file->mesh_of[model->index] = ++file->counts.meshes;
    return file->counts.meshes - 1;
}
