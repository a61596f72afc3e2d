#include "encode/gltf/document.h"

#include "base/decimal.h"
#include "base/error.h"
#include "encode/gltf/constants.h"
#include "encode/gltf/materials.h"
#include "mesh/vertex_attributes.h"

#include <string.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON = 0x4E4F534A,
    GLB_BINARY = 0x004E4942,
    GLB_HEADER_SIZE = 20, // the file's, and its JSON chunk's
};

// How a stream's elements are stored.
typedef struct layout {
    const char *type;
    uint32_t component, stride;
    uint32_t offset; // above 0 for an attribute that lies in the positions' view
    bool normalized;
    bool padded;        // the stride is more than the components take
    const char *filter; // that a meshopt decoder applies, or NULL
} layout;

static const char *const attribute_names[GR_INDICES] = {"POSITION", "NORMAL",     "COLOR_0", "_MATERIAL_WEIGHTS",
                                                        "_SURFACE", "TEXCOORD_0", "TANGENT", "TEXCOORD_1"};

static const layout plain_layouts[GR_INDICES] = {
    [GR_POSITIONS] = {"VEC3", GR_GL_FLOAT, .stride = 12},
    [GR_NORMALS] = {"VEC3", GR_GL_FLOAT, .stride = 12},
    [GR_COLOURS] = {"VEC4", GR_GL_UNSIGNED_BYTE, .stride = 4, .normalized = true},
    [GR_WEIGHTS] = {"VEC4", GR_GL_UNSIGNED_BYTE, .stride = 4, .normalized = true},
    [GR_SURFACES] = {"VEC4", GR_GL_UNSIGNED_BYTE, .stride = 4},
    [GR_UVS] = {"VEC2", GR_GL_FLOAT, .stride = 8},
    [GR_TANGENTS] = {"VEC4", GR_GL_FLOAT, .stride = 16},
    // Importers keep texture coordinates, where most drop attributes of a file's own.
    [GR_BLENDS] = {"VEC2", GR_GL_UNSIGNED_SHORT, .stride = 4, .normalized = true},
};

// The others are as in a plain file.
static const layout meshopt_layouts[GR_INDICES] = {
    [GR_POSITIONS] = {"VEC3", GR_GL_SHORT, .stride = 12, .padded = true},
    [GR_NORMALS] = {"VEC3", GR_GL_BYTE, .stride = 4, .normalized = true, .padded = true, .filter = "OCTAHEDRAL"},
    [GR_COLOURS] = {"VEC4", GR_GL_UNSIGNED_BYTE, .offset = 8, .normalized = true},
    [GR_TANGENTS] = {"VEC4", GR_GL_BYTE, .stride = 4, .normalized = true},
};

typedef struct document {
    gr_json *json;
    bool meshopt;
    uint32_t liquids; // a bit for each that has a material. They follow the rock's
    const gr_gltf_addendum *more;
    uint32_t accessor_count;              // that the meshes written so far refer to
    uint32_t view_count;                  // that the accessors written so far refer to
    int64_t stored_size, decoded_size;    // in bytes, of the views written so far
    int64_t stream_ends[GR_STREAM_COUNT]; // where each stream's next view goes, in a file that is `by_stream`
} document;

static layout layout_of(const document *doc, const gr_gltf_mesh *mesh, gr_stream stream) {
    if (stream == GR_INDICES)
        return (layout){"SCALAR", mesh->index_size == 2 ? GR_GL_UNSIGNED_SHORT : GR_GL_UNSIGNED_INT,
                        .stride = mesh->index_size};
    return doc->meshopt && meshopt_layouts[stream].type ? meshopt_layouts[stream] : plain_layouts[stream];
}

static bool has_stream(const gr_gltf_mesh *mesh, gr_stream stream) {
    return stream <= GR_COLOURS || mesh->sizes[stream];
}

static int64_t element_count(const gr_gltf_mesh *mesh, gr_stream stream) {
    return stream == GR_INDICES ? 3 * (int64_t)mesh->triangle_count : mesh->vertex_count;
}

static void write_triple(gr_json *json, const char *key, const double value[3]) {
    gr_json_decimals(json, key, value, 3, GR_LATTICE_DECIMALS);
}

static void write_offset(gr_json *json, int64_t offset) {
    if (offset)
        gr_json_integer(json, "byteOffset", offset);
}

// Writes what one mesh adds to one of the document's lists.
typedef void item_writer(document *doc, const gr_gltf_mesh *mesh, uint32_t index);

static void write_root(document *doc, const gr_gltf_mesh *mesh, uint32_t index) {
    (void)mesh;
    gr_json_integer(doc->json, NULL, index);
}

static void write_node(document *doc, const gr_gltf_mesh *mesh, uint32_t index) {
    gr_json *json = doc->json;
    gr_json_object(json, NULL);
    gr_json_string(json, "name", mesh->name);
    gr_json_integer(json, "mesh", index);
    write_triple(json, "translation", mesh->translation);
    if (doc->meshopt)
        write_triple(json, "scale", (double[3]){mesh->scale, mesh->scale, mesh->scale});
    gr_json_end(json);
}

void gr_gltf_write_primitive(gr_json *json, uint32_t streams, uint32_t first_accessor, uint32_t part,
                             uint32_t material) {
    gr_json_object(json, NULL);
    gr_json_object(json, "attributes");
    const gr_stream blends = streams >> GR_UVS & 1 ? GR_BLENDS : GR_UVS; // sets of coordinates are numbered from 0
    for (gr_stream stream = 0; stream < GR_INDICES; stream++)
        if (streams >> stream & 1)
            gr_json_integer(json, attribute_names[stream == GR_BLENDS ? blends : stream], first_accessor++);
    gr_json_end(json);
    gr_json_integer(json, "indices", first_accessor + part);
    gr_json_integer(json, "material", material);
    gr_json_end(json);
}

static bool is_plain_liquid(const gr_gltf_mesh *mesh) {
    return mesh->is_liquid && mesh->texture != GR_TEXTURE_LAVA;
}

static uint32_t material_of(const document *doc, const gr_gltf_mesh *mesh) {
    if (is_plain_liquid(mesh))
        return 1 + (uint32_t)__builtin_popcount(doc->liquids & ((1U << mesh->liquid) - 1));
    return has_stream(mesh, GR_UVS) ? doc->more->facing_materials[mesh->facing][mesh->texture] : 0;
}

static void write_mesh(document *doc, const gr_gltf_mesh *mesh, uint32_t index) {
    (void)index;
    const uint32_t first_accessor = doc->accessor_count;
    uint32_t streams = 0;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        streams |= (uint32_t)has_stream(mesh, stream) << stream;
        doc->accessor_count += has_stream(mesh, stream);
    }
    gr_json_object(doc->json, NULL);
    gr_json_list(doc->json, "primitives");
    gr_gltf_write_primitive(doc->json, streams, first_accessor, 0, material_of(doc, mesh));
    gr_json_end(doc->json);
    gr_json_end(doc->json);
}

static void write_accessors(document *doc, const gr_gltf_mesh *mesh, uint32_t index) {
    (void)index;
    gr_json *json = doc->json;
    const uint32_t positions_view = doc->view_count;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        if (!has_stream(mesh, stream))
            continue;
        const layout form = layout_of(doc, mesh, stream);
        gr_json_object(json, NULL);
        gr_json_integer(json, "bufferView", form.offset ? positions_view : doc->view_count++);
        gr_json_integer(json, "componentType", form.component);
        gr_json_integer(json, "count", element_count(mesh, stream));
        gr_json_string(json, "type", form.type);
        if (form.normalized)
            gr_json_bool(json, "normalized", true);
        write_offset(json, form.offset);
        if (stream == GR_POSITIONS) {
            write_triple(json, "min", mesh->min);
            write_triple(json, "max", mesh->max);
        }
        gr_json_end(json);
    }
}

static void write_byte_range(gr_json *json, int buffer, int64_t offset, int64_t size) {
    gr_json_integer(json, "buffer", buffer);
    gr_json_integer(json, "byteLength", size);
    write_offset(json, offset);
}

static void write_compression(const document *doc, const gr_gltf_mesh *mesh, gr_stream stream) {
    gr_json *json = doc->json;
    const layout form = layout_of(doc, mesh, stream);
    gr_json_object(json, "extensions");
    gr_json_object(json, "EXT_meshopt_compression");
    write_byte_range(json, 0, doc->stored_size, (int64_t)mesh->sizes[stream]);
    gr_json_integer(json, "byteStride", form.stride);
    gr_json_integer(json, "count", element_count(mesh, stream));
    gr_json_string(json, "mode", stream == GR_INDICES ? "TRIANGLES" : "ATTRIBUTES");
    if (form.filter)
        gr_json_string(json, "filter", form.filter);
    gr_json_end(json);
    gr_json_end(json);
}

// A compressed view lies in buffer 1, which has no bytes of its own: a loader decodes into it. It goes without
// `target`, which is only a hint, because JSON is a tenth of a compressed chunk.
static void write_views(document *doc, const gr_gltf_mesh *mesh, uint32_t index) {
    (void)index;
    gr_json *json = doc->json;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        const layout form = layout_of(doc, mesh, stream);
        if (form.offset || !has_stream(mesh, stream))
            continue;
        const int64_t size = element_count(mesh, stream) * form.stride;
        gr_json_object(json, NULL);
        write_byte_range(json, doc->meshopt, doc->more->by_stream ? doc->stream_ends[stream] : doc->decoded_size, size);
        if (form.padded)
            gr_json_integer(json, "byteStride", form.stride);
        if (doc->meshopt)
            write_compression(doc, mesh, stream);
        else
            gr_json_integer(json, "target", stream == GR_INDICES ? GR_GL_ELEMENT_ARRAY_BUFFER : GR_GL_ARRAY_BUFFER);
        gr_json_end(json);
        doc->stored_size += (int64_t)gr_gltf_padded(mesh->sizes[stream]);
        doc->decoded_size += (int64_t)gr_gltf_padded((uint64_t)size);
        doc->stream_ends[stream] += (int64_t)gr_gltf_padded((uint64_t)size);
    }
}

static void place_streams(document *doc, const gr_gltf_mesh *meshes, size_t count) {
    for (gr_stream stream = 1; stream < GR_STREAM_COUNT; stream++) {
        doc->stream_ends[stream] = doc->stream_ends[stream - 1];
        for (size_t index = 0; index < count; index++)
            doc->stream_ends[stream] += (int64_t)gr_gltf_padded(meshes[index].sizes[stream - 1]);
    }
}

gr_json gr_gltf_open_view(gr_gltf_addendum *more, uint64_t before, size_t start) {
    gr_json json = gr_json_fragment(&more->views);
    gr_json_object(&json, NULL);
    gr_json_integer(&json, "buffer", 0);
    gr_json_integer(&json, "byteOffset", (int64_t)(before + start));
    gr_json_integer(&json, "byteLength", (int64_t)(more->bytes.size - start));
    gr_buffer_append(&more->bytes, "\0\0", gr_gltf_padded(more->bytes.size) - more->bytes.size);
    return json;
}

static void write_list(document *doc, const char *key, item_writer *write, const gr_gltf_mesh *meshes, size_t count,
                       const gr_buffer *more) {
    gr_json_list(doc->json, key);
    for (uint32_t index = 0; index < count; index++)
        write(doc, &meshes[index], index);
    gr_json_splice(doc->json, more);
    gr_json_end(doc->json);
}

static uint32_t liquids_of(const gr_gltf_mesh *meshes, size_t count) {
    uint32_t liquids = 0;
    for (size_t index = 0; index < count; index++)
        liquids |= (uint32_t)is_plain_liquid(&meshes[index]) << meshes[index].liquid;
    return liquids;
}

// The rock's and the liquids'.
static uint32_t count_plain_materials(const gr_gltf_mesh *meshes, size_t count) {
    return 1 + (uint32_t)__builtin_popcount(liquids_of(meshes, count));
}

gr_gltf_counts gr_gltf_count(const gr_gltf_mesh *meshes, size_t count, bool meshopt) {
    const document doc = {.meshopt = meshopt};
    gr_gltf_counts counts = {(uint32_t)count, (uint32_t)count, .materials = count_plain_materials(meshes, count)};
    for (size_t index = 0; index < count; index++)
        for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
            if (!has_stream(&meshes[index], stream))
                continue;
            counts.accessors++;
            counts.views += layout_of(&doc, &meshes[index], stream).offset == 0;
            counts.bytes += gr_gltf_padded(meshes[index].sizes[stream]);
        }
    return counts;
}

static const char lights_extension[] = "KHR_lights_punctual";

static void write_extensions(const document *doc, const char *key, bool has_meshes, bool instanced, bool lit) {
    gr_json *json = doc->json;
    if (!doc->meshopt && !lit)
        return;
    gr_json_list(json, key);
    if (doc->meshopt && has_meshes)
        gr_json_string(json, NULL, "EXT_meshopt_compression");
    if (instanced)
        gr_json_string(json, NULL, "EXT_mesh_gpu_instancing");
    if (doc->meshopt)
        gr_json_string(json, NULL, "KHR_mesh_quantization");
    if (lit)
        gr_json_string(json, NULL, lights_extension);
    gr_json_end(json);
}

static void write_lights(gr_json *json, const gr_buffer *lights) {
    gr_json_object(json, "extensions");
    gr_json_object(json, lights_extension);
    gr_json_list(json, "lights");
    gr_json_splice(json, lights);
    gr_json_end(json);
    gr_json_end(json);
    gr_json_end(json);
}

static void write_materials(gr_json *json, const gr_gltf_mesh *meshes, size_t count, const gr_gltf_addendum *more) {
    gr_json_list(json, "materials");
    gr_write_rock_material(json, more->look);
    const uint32_t liquids = liquids_of(meshes, count);
    if (liquids >> GR_WATER & 1)
        gr_write_water_material(json);
    if (liquids >> GR_LAVA & 1)
        gr_write_lava_material(json, NULL);
    gr_json_splice(json, &more->materials);
    gr_json_end(json);
}

// Stops inside the first buffer's object, where a .gltf has its bytes.
static void open_document(document *doc, const gr_gltf_mesh *meshes, size_t count, const gr_gltf_addendum *more) {
    gr_json *json = doc->json;
    gr_json_object(json, NULL);
    gr_json_object(json, "asset");
    gr_json_string(json, "version", "2.0");
    gr_json_string(json, "generator", "Grotto");
    gr_json_end(json);
    // Lights are not required, so an importer that lacks them still reads the rest.
    write_extensions(doc, "extensionsUsed", count > 0, more->instanced, more->lights.size > 0);
    write_extensions(doc, "extensionsRequired", count > 0, more->instanced, false);
    if (more->lights.size)
        write_lights(json, &more->lights);
    gr_json_integer(json, "scene", 0);
    gr_json_list(json, "scenes");
    gr_json_object(json, NULL);
    write_list(doc, "nodes", write_root, meshes, count, &more->roots);
    gr_json_end(json);
    gr_json_end(json);
    write_list(doc, "nodes", write_node, meshes, count, &more->nodes);
    write_list(doc, "meshes", write_mesh, meshes, count, &more->meshes);
    write_materials(json, meshes, count, more);
    gr_json_splice(json, &more->images);
    write_list(doc, "accessors", write_accessors, meshes, count, &more->accessors);
    place_streams(doc, meshes, count);
    write_list(doc, "bufferViews", write_views, meshes, count, &more->views);
    doc->stored_size += (int64_t)more->bytes.size;
    gr_json_list(json, "buffers");
    gr_json_object(json, NULL);
    gr_json_integer(json, "byteLength", doc->stored_size);
}

static void close_document(const document *doc) {
    gr_json *json = doc->json;
    gr_json_end(json);
    if (doc->meshopt && doc->decoded_size) {
        gr_json_object(json, NULL);
        gr_json_integer(json, "byteLength", doc->decoded_size);
        gr_json_object(json, "extensions");
        gr_json_object(json, "EXT_meshopt_compression");
        gr_json_bool(json, "fallback", true);
        gr_json_end(json);
        gr_json_end(json);
        gr_json_end(json);
    }
    gr_json_end(json);
    gr_json_end(json);
}

static void close_glb_head(gr_buffer *head, uint64_t stored_size) {
    gr_buffer_append(head, "   ", gr_gltf_padded(head->size) - head->size);
    const size_t json_size = head->size - GLB_HEADER_SIZE;
    gr_buffer_append(head, (uint32_t[]){(uint32_t)stored_size, GLB_BINARY}, 2 * sizeof(uint32_t));
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)(head->size + stored_size), (uint32_t)json_size, GLB_JSON};
    if (!head->failed)
        memcpy(head->data, header, sizeof header);
}

grotto_status gr_gltf_frame(const gr_gltf_mesh *meshes, size_t count, const gr_gltf_addendum *more,
                            grotto_output output, gr_buffer *head, gr_buffer *tail, grotto_error *error) {
    gr_json json = {.text = head};
    document doc = {.json = &json, .meshopt = output.meshopt, .liquids = liquids_of(meshes, count), .more = more};
    if (output.format == GROTTO_GLB) {
        gr_buffer_extend(head, GLB_HEADER_SIZE);
        open_document(&doc, meshes, count, more);
        close_document(&doc);
        close_glb_head(head, (uint64_t)doc.stored_size);
    } else {
        open_document(&doc, meshes, count, more);
        gr_json_open_string(&json, "uri");
        gr_buffer_text(head, "data:application/octet-stream;base64,");
        json.text = tail;
        gr_json_close_string(&json);
        close_document(&doc);
    }
    if (head->failed || tail->failed)
        return gr_no_memory(error);
    return gr_gltf_check_size(head->size + (uint64_t)doc.stored_size, error);
}

grotto_status gr_gltf_check_size(uint64_t size, grotto_error *error) {
    if (size <= UINT32_MAX)
        return GROTTO_OK;
    return gr_fail(error, GROTTO_OVER_LIMIT,
                   "The mesh passes glTF's size limit of 4 GiB. Ask for a smaller box, a coarser level or chunks.");
}
