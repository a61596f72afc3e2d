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

// For the positions, normals and colours, which the view is about to get. Returns the index of the first.
static uint32_t write_accessors(gr_gltf_props *file, const gr_model *model) {
    static const gr_accessor_type floats = {"VEC3", GR_GL_FLOAT, false}, shorts = {"VEC3", GR_GL_SHORT, true},
                                  bytes = {"VEC3", GR_GL_BYTE, true}, rgba = {"VEC4", GR_GL_UNSIGNED_BYTE, true};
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
    return first;
}

typedef struct written_material {
    gr_substance substance;
    uint32_t index;
    gr_vec3 glow;
} written_material;

static uint32_t material_of(gr_gltf_props *file, gr_substance substance, gr_vec3 glow) {
    const written_material *written = (const written_material *)file->materials.data;
    for (size_t at = 0; at < file->materials.size / sizeof *written; at++)
        if (written[at].substance == substance && gr_distance(written[at].glow, glow) == 0)
            return written[at].index;
    gr_json json = gr_json_fragment(&file->addendum.materials);
    gr_write_prop_material(&json, substance, glow);
    gr_buffer_append(&file->materials, &(written_material){substance, file->counts.materials, glow}, sizeof *written);
    return file->counts.materials++;
}

// One for the triangles that are dull and one for those that glow, if it has any of each.
static void write_primitives(gr_gltf_props *file, gr_json *json, const gr_model *model, uint32_t first_accessor) {
    static const gr_accessor_type indices = {"SCALAR", GR_GL_UNSIGNED_BYTE, false};
    const uint32_t counts[2] = {model->triangle_count - model->glowing_count, model->glowing_count};
    gr_json_list(json, "primitives");
    for (uint32_t glowing = 0, part = 0; glowing < 2; glowing++) {
        if (!counts[glowing])
            continue;
        gr_gltf_add_accessor(file, GR_INDEX_VIEW, file->views[GR_INDEX_VIEW].size + (glowing ? 3 * counts[0] : 0),
                             3 * counts[glowing], indices);
        gr_gltf_write_primitive(json, 1 << GR_POSITIONS | 1 << GR_NORMALS | 1 << GR_COLOURS, first_accessor, part++,
                                material_of(file, model->substance, glowing ? model->glow : (gr_vec3){0}));
    }
    gr_json_end(json);
}

gr_json gr_gltf_open_model(gr_buffer *fragment, const gr_model *model) {
    char name[GR_LONGEST_KIND + 1 + GR_NUMBER_ROOM];
    char *end = mempcpy(name, model->kind, strnlen(model->kind, GR_LONGEST_KIND));
    *end++ = '_';
    *gr_put_integer(end, model->variant) = '\0';
    gr_json json = gr_json_fragment(fragment);
    gr_json_object(&json, NULL);
    gr_json_string(&json, "name", name);
    return json;
}

uint32_t gr_gltf_mesh_of(gr_gltf_props *file, const gr_model *model) {
    while (file->mesh_of.size <= model->index * sizeof(uint32_t) && !file->mesh_of.failed)
        gr_buffer_append(&file->mesh_of, &(uint32_t){0}, sizeof(uint32_t));
    if (file->mesh_of.failed)
        return 0;
    uint32_t *known = (uint32_t *)file->mesh_of.data + model->index;
    if (*known)
        return *known - 1;
    gr_json json = gr_gltf_open_model(&file->addendum.meshes, model);
    write_primitives(file, &json, model, write_accessors(file, model));
    gr_json_end(&json);
    if (file->meshopt)
        gr_buffer_append(&file->views[GR_VERTEX_VIEW], model->vertices, model->vertex_count * sizeof *model->vertices);
    else
        append_plain_vertices(model, &file->views[GR_VERTEX_VIEW]);
    gr_buffer_append(&file->views[GR_INDEX_VIEW], model->indices, 3 * (size_t)model->triangle_count);
    *known = ++file->counts.meshes;
    return *known - 1;
}
