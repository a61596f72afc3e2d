// Under meshopt a model is quantized but not compressed: it is smaller than the JSON that would describe the
// compression.
#include "encode/gltf/models.h"

#include "base/decimal.h"
#include "encode/gltf/constants.h"
#include "encode/gltf/materials.h"

#include <string.h>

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

static void write_bound(gr_json *json, const char *key, const int16_t bound[3], bool quantized) {
    double values[3];
    for (int axis = 0; axis < 3; axis++)
        values[axis] = quantized ? (double)bound[axis] : (double)gr_plain_coordinate(bound[axis]);
    gr_json_decimals(json, key, values, 3, quantized ? 0 : GR_LATTICE_DECIMALS);
}

// Where a model lies in the file's views.
typedef struct stored_model {
    const gr_model *model;
    bool unwrapped;
    size_t vertices, indices; // their offsets
} stored_model;

static stored_model store_model(gr_gltf_props *file, const gr_model *model) {
    gr_buffer *vertices = &file->views[GR_VERTEX_VIEW], *indices = &file->views[GR_INDEX_VIEW];
    const bool unwrapped = file->textured && model->texture != GR_NO_TEXTURE;
    if (unwrapped && indices->size % sizeof(uint16_t))
        gr_buffer_append(indices, "", 1);
    const stored_model stored = {model, unwrapped, vertices->size, indices->size};
    (unwrapped ? gr_append_unwrapped_model : gr_append_model)(model, &file->layout, vertices, indices);
    return stored;
}

// For the attributes of the last model in the view. Returns the index of the first.
static uint32_t write_accessors(gr_gltf_props *file, const stored_model *stored) {
    static const gr_accessor_type floats = {"VEC3", GR_GL_FLOAT, false}, shorts = {"VEC3", GR_GL_SHORT, true},
                                  bytes = {"VEC3", GR_GL_BYTE, true}, rgba = {"VEC4", GR_GL_UNSIGNED_BYTE, true},
                                  uvs = {"VEC2", GR_GL_FLOAT, false}, tangents = {"VEC4", GR_GL_FLOAT, false};
    const gr_vertex_layout *layout = &file->layout;
    const size_t start = stored->vertices;
    const uint32_t first = file->counts.accessors,
                   count = (uint32_t)((file->views[GR_VERTEX_VIEW].size - start) / layout->stride);
    gr_json json = open_accessor(file, GR_VERTEX_VIEW, start, count, layout->quantized ? shorts : floats);
    write_bound(&json, "min", stored->model->low, layout->quantized);
    write_bound(&json, "max", stored->model->high, layout->quantized);
    gr_json_end(&json);
    gr_gltf_add_accessor(file, GR_VERTEX_VIEW, start + layout->normal, count, layout->quantized ? bytes : floats);
    gr_gltf_add_accessor(file, GR_VERTEX_VIEW, start + layout->colour, count, rgba);
    if (stored->unwrapped) {
        gr_gltf_add_accessor(file, GR_VERTEX_VIEW, start + layout->uv, count, uvs);
        gr_gltf_add_accessor(file, GR_VERTEX_VIEW, start + layout->tangent, count, tangents);
    }
    return first;
}

typedef struct written_material {
    gr_substance substance;
    uint32_t texture, index;
    gr_vec3 glow;
} written_material;

static uint32_t material_of(gr_gltf_props *file, const gr_model *model, gr_vec3 glow) {
    const written_material *written = (const written_material *)file->materials.data;
    for (size_t at = 0; at < file->materials.size / sizeof *written; at++)
        if (written[at].substance == model->substance && written[at].texture == model->texture &&
            gr_distance(written[at].glow, glow) == 0)
            return written[at].index;
    gr_json json = gr_json_fragment(&file->addendum.materials);
    gr_write_prop_material(&json, model->substance, glow, model->texture, file->textured ? &file->images : NULL);
    gr_buffer_append(&file->materials,
                     &(written_material){model->substance, model->texture, file->counts.materials, glow},
                     sizeof *written);
    return file->counts.materials++;
}

// One for the triangles that are dull and one for those that glow, if it has any of each.
static void write_primitives(gr_gltf_props *file, gr_json *json, const stored_model *stored) {
    const gr_model *model = stored->model;
    const gr_accessor_type indices = {"SCALAR", stored->unwrapped ? GR_GL_UNSIGNED_SHORT : GR_GL_UNSIGNED_BYTE, false};
    const size_t triangle_size = stored->unwrapped ? sizeof(uint16_t[3]) : sizeof(uint8_t[3]);
    const uint32_t streams = 1 << GR_POSITIONS | 1 << GR_NORMALS | 1 << GR_COLOURS |
                             (stored->unwrapped ? 1 << GR_UVS | 1 << GR_TANGENTS : 0);
    const uint32_t first_accessor = write_accessors(file, stored);
    const uint32_t counts[2] = {model->triangle_count - model->glowing_count, model->glowing_count};
    gr_json_list(json, "primitives");
    for (uint32_t glowing = 0, part = 0; glowing < 2; glowing++) {
        if (!counts[glowing])
            continue;
        gr_gltf_add_accessor(file, GR_INDEX_VIEW, stored->indices + (glowing ? triangle_size * counts[0] : 0),
                             3 * counts[glowing], indices);
        gr_gltf_write_primitive(json, streams, first_accessor, part++,
                                material_of(file, model, glowing ? model->glow : (gr_vec3){0}));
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
    const size_t needed = (model->index + 1) * sizeof(uint32_t), had = file->mesh_of.size;
    uint8_t *added = had < needed ? gr_buffer_extend(&file->mesh_of, needed - had) : NULL;
    if (added)
        memset(added, 0, needed - had);
    if (file->mesh_of.failed)
        return 0;
    uint32_t *known = (uint32_t *)file->mesh_of.data + model->index;
    if (*known)
        return *known - 1;
    gr_json json = gr_gltf_open_model(&file->addendum.meshes, model);
    const stored_model stored = store_model(file, model);
    write_primitives(file, &json, &stored);
    gr_json_end(&json);
    *known = ++file->counts.meshes;
    return *known - 1;
}
