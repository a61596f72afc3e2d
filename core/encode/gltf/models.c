// Under meshopt a model is quantized but not compressed: it is smaller than the JSON that would describe the
// compression.
#include "encode/gltf/models.h"

#include "base/decimal.h"
#include "encode/gltf/constants.h"
#include "encode/gltf/materials.h"

#include <string.h>

typedef struct plain_vertex {
    float position[3], normal[3];
    uint8_t colour[4];
} plain_vertex;

_Static_assert(sizeof(plain_vertex) == GR_PLAIN_VERTEX_SIZE, "the stride of the view");

static gr_json open_accessor(gr_gltf_props *file, gr_prop_view view, size_t offset, uint32_t count,
                             gr_accessor_type type) {
    gr_json json = gr_json_fragment(&file->addendum.accessors);
    gr_json_object(&json, NULL);
    gr_json_integer(&json, "bufferView", file->counts.views + view);
    gr_json_integer(&json, "byteOffset", (int64_t)offset);
    gr_json_integer(&json, "count", count);
    gr_json_integer(&json, "componentType", type.component);
    gr_json_string(&json, "type", type.shape);
    if (type.normalized)
        gr_json_bool(&json, "normalized", true);
    file->counts.accessors++;
    return json;
}

uint32_t gr_gltf_add_accessor(gr_gltf_props *file, gr_prop_view view, size_t offset, uint32_t count,
                              gr_accessor_type type) {
    gr_json json = open_accessor(file, view, offset, count, type);
    gr_json_end(&json);
    return file->counts.accessors - 1;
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

static void write_bound(gr_json *json, const char *key, const int16_t bound[3], bool quantized) {
    double values[3];
    for (int axis = 0; axis < 3; axis++)
        values[axis] = quantized ? (double)bound[axis] : (double)plain_coordinate(bound[axis]);
    gr_json_decimals(json, key, values, 3, quantized ? 0 : GR_LATTICE_DECIMALS);
}

// For the positions, normals, colours and indices, which the views are about to get. Returns the index of the first.
static uint32_t write_accessors(gr_gltf_props *file, const gr_model *model) {
    static const gr_accessor_type floats = {"VEC3", GR_GL_FLOAT, false}, shorts = {"VEC3", GR_GL_SHORT, true},
                                  bytes = {"VEC3", GR_GL_BYTE, true}, rgba = {"VEC4", GR_GL_UNSIGNED_BYTE, true},
                                  indices = {"SCALAR", GR_GL_UNSIGNED_BYTE, false};
    const bool quantized = file->meshopt;
    const size_t start = file->views[GR_VERTEX_VIEW].size;
    const size_t normals = start + (quantized ? offsetof(gr_model_vertex, normal) : offsetof(plain_vertex, normal));
    const size_t colours = start + (quantized ? offsetof(gr_model_vertex, colour) : offsetof(plain_vertex, colour));
    const uint32_t first = file->counts.accessors;
    gr_json json = open_accessor(file, GR_VERTEX_VIEW, start, model->vertex_count, quantized ? shorts : floats);
    write_bound(&json, "min", model->low, quantized);
    write_bound(&json, "max", model->high, quantized);
    gr_json_end(&json);
    gr_gltf_add_accessor(file, GR_VERTEX_VIEW, normals, model->vertex_count, quantized ? bytes : floats);
    gr_gltf_add_accessor(file, GR_VERTEX_VIEW, colours, model->vertex_count, rgba);
    gr_gltf_add_accessor(file, GR_INDEX_VIEW, file->views[GR_INDEX_VIEW].size, 3 * model->triangle_count, indices);
    return first;
}

static uint32_t material_of(gr_gltf_props *file, gr_substance substance) {
    if (!file->material_of[substance]) {
        gr_json json = gr_json_fragment(&file->addendum.materials);
        gr_write_prop_material(&json, substance);
        file->material_of[substance] = ++file->counts.materials;
    }
    return file->material_of[substance] - 1;
}

gr_json gr_gltf_open_model(gr_buffer *fragment, const gr_model *model) {
    enum {
        LONGEST_KIND = 63
    };
    char name[LONGEST_KIND + 1 + GR_NUMBER_ROOM];
    char *end = mempcpy(name, model->kind, strnlen(model->kind, LONGEST_KIND));
    *end++ = '_';
    *gr_put_integer(end, model->variant) = '\0';
    gr_json json = gr_json_fragment(fragment);
    gr_json_object(&json, NULL);
    gr_json_string(&json, "name", name);
    return json;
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
    gr_json json = gr_gltf_open_model(&file->addendum.meshes, model);
    gr_gltf_write_primitives(&json, 1 << GR_POSITIONS | 1 << GR_NORMALS | 1 << GR_COLOURS, first, material);
    gr_json_end(&json);
    file->mesh_of[model->index] = ++file->counts.meshes;
    return file->counts.meshes - 1;
}
