#include "encode/gltf_json.h"

#include "base/error.h"
#include "encode/gltf_rock.h"
#include "encode/text.h"

#include <string.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,

    GLB_MAGIC = 0x46546C67,
    GLB_JSON = 0x4E4F534A,
    GLB_BINARY = 0x004E4942,
    GLB_HEADER_SIZE = 20, // the file's, and its JSON chunk's
};

typedef struct layout {
    const char *type;
    uint32_t component, stride;
    uint32_t offset; // above 0 for an attribute that lies in the positions' view
    bool normalized;
    bool padded;        // the stride is more than the components take
    const char *filter; // that a meshopt decoder applies, or NULL
} layout;

static const char *const attribute_names[GR_INDICES] = {"POSITION", "NORMAL",     "COLOR_0", "_MATERIAL_WEIGHTS",
                                                        "_SURFACE", "TEXCOORD_0", "TANGENT"};

static const layout plain_layouts[GR_INDICES] = {
    [GR_POSITIONS] = {"VEC3", FLOAT, .stride = 12},
    [GR_NORMALS] = {"VEC3", FLOAT, .stride = 12},
    [GR_COLOURS] = {"VEC4", UNSIGNED_BYTE, .stride = 4, .normalized = true},
    [GR_WEIGHTS] = {"VEC4", UNSIGNED_BYTE, .stride = 4, .normalized = true},
    [GR_SURFACES] = {"VEC4", UNSIGNED_BYTE, .stride = 4},
    [GR_UVS] = {"VEC2", FLOAT, .stride = 8},
    [GR_TANGENTS] = {"VEC4", FLOAT, .stride = 16},
};

// The others are as in a plain file.
static const layout meshopt_layouts[GR_INDICES] = {
    [GR_POSITIONS] = {"VEC3", SHORT, .stride = 12, .padded = true},
    [GR_NORMALS] = {"VEC3", BYTE, .stride = 4, .normalized = true, .padded = true, .filter = "OCTAHEDRAL"},
    [GR_COLOURS] = {"VEC4", UNSIGNED_BYTE, .offset = 8, .normalized = true},
    [GR_TANGENTS] = {"VEC4", BYTE, .stride = 4, .normalized = true},
};

typedef struct document {
    gr_buffer *json;
    bool meshopt;
    uint32_t floor_material;
    uint64_t accessor_count;            // that the meshes written so far refer to
    uint64_t view_count;                // that the accessors written so far refer to
    uint64_t stored_size, decoded_size; // of the views written so far
} document;

static layout layout_of(const document *doc, const gr_gltf_mesh *mesh, gr_stream stream) {
    if (stream == GR_INDICES)
        return (layout){"SCALAR", mesh->index_size == 2 ? UNSIGNED_SHORT : UNSIGNED_INT, .stride = mesh->index_size};
    return doc->meshopt && meshopt_layouts[stream].type ? meshopt_layouts[stream] : plain_layouts[stream];
}

static bool has_stream(const gr_gltf_mesh *mesh, gr_stream stream) {
    return stream <= GR_COLOURS || mesh->sizes[stream];
}

static uint64_t element_count(const gr_gltf_mesh *mesh, gr_stream stream) {
    return stream == GR_INDICES ? 3 * (uint64_t)mesh->triangle_count : mesh->vertex_count;
}

static void write_triple(gr_buffer *json, const char *key, const double value[3]) {
    gr_print(json, ",\"%s\":[%f,%f,%f]", key, value[0], value[1], value[2]);
}

static void write_offset(gr_buffer *json, uint64_t offset) {
    if (offset)
        gr_print(json, ",\"byteOffset\":%lu", offset);
}

// Each of these writes one mesh's items of a top-level array, and a comma after each.
typedef void item_writer(document *doc, const gr_gltf_mesh *mesh, uint64_t index);

static void write_root(document *doc, const gr_gltf_mesh *mesh, uint64_t index) {
    (void)mesh;
    gr_print(doc->json, "%lu,", index);
}

static void write_node(document *doc, const gr_gltf_mesh *mesh, uint64_t index) {
    gr_print(doc->json, "{\"name\":\"%s\",\"mesh\":%lu", mesh->name, index);
    write_triple(doc->json, "translation", mesh->translation);
    if (doc->meshopt)
        write_triple(doc->json, "scale", (double[3]){mesh->scale, mesh->scale, mesh->scale});
    gr_buffer_text(doc->json, "},");
}

static void write_mesh(document *doc, const gr_gltf_mesh *mesh, uint64_t index) {
    (void)index;
    gr_buffer_text(doc->json, "{\"primitives\":[{\"attributes\":{");
    for (gr_stream stream = 0; stream < GR_INDICES; stream++)
        if (has_stream(mesh, stream))
            gr_print(doc->json, "%s\"%s\":%lu", stream ? "," : "", attribute_names[stream], doc->accessor_count++);
    gr_print(doc->json, "},\"indices\":%lu,\"material\":%u}]},", doc->accessor_count++,
             has_stream(mesh, GR_UVS) ? doc->floor_material + mesh->facing : mesh->is_water);
}

static void write_accessors(document *doc, const gr_gltf_mesh *mesh, uint64_t index) {
    (void)index;
    const uint64_t positions_view = doc->view_count;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        if (!has_stream(mesh, stream))
            continue;
        const layout form = layout_of(doc, mesh, stream);
        gr_print(doc->json, "{\"bufferView\":%lu,\"componentType\":%u,\"count\":%lu,\"type\":\"%s\"%s",
                 form.offset ? positions_view : doc->view_count++, form.component, element_count(mesh, stream),
                 form.type, form.normalized ? ",\"normalized\":true" : "");
        write_offset(doc->json, form.offset);
        if (stream == GR_POSITIONS) {
            write_triple(doc->json, "min", mesh->min);
            write_triple(doc->json, "max", mesh->max);
        }
        gr_buffer_text(doc->json, "},");
    }
}

static void write_range(gr_buffer *json, unsigned buffer, uint64_t offset, uint64_t size) {
    gr_print(json, "{\"buffer\":%u,\"byteLength\":%lu", buffer, size);
    write_offset(json, offset);
}

static void write_compression(const document *doc, const gr_gltf_mesh *mesh, gr_stream stream) {
    const layout form = layout_of(doc, mesh, stream);
    gr_buffer_text(doc->json, ",\"extensions\":{\"EXT_meshopt_compression\":");
    write_range(doc->json, 0, doc->stored_size, mesh->sizes[stream]);
    gr_print(doc->json, ",\"byteStride\":%u,\"count\":%lu,\"mode\":\"%s\"", form.stride, element_count(mesh, stream),
             stream == GR_INDICES ? "TRIANGLES" : "ATTRIBUTES");
    if (form.filter)
        gr_print(doc->json, ",\"filter\":\"%s\"", form.filter);
    gr_buffer_text(doc->json, "}}");
}

// A compressed view lies in buffer 1, which has no bytes of its own: a loader decodes into it.
static void write_views(document *doc, const gr_gltf_mesh *mesh, uint64_t index) {
    (void)index;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        const layout form = layout_of(doc, mesh, stream);
        if (form.offset || !has_stream(mesh, stream))
            continue;
        const uint64_t size = element_count(mesh, stream) * form.stride;
        write_range(doc->json, doc->meshopt, doc->decoded_size, size);
        if (form.padded)
            gr_print(doc->json, ",\"byteStride\":%u", form.stride);
        if (doc->meshopt) // where JSON is a tenth of a chunk, so that what is only a hint is left out
            write_compression(doc, mesh, stream);
        else
            gr_print(doc->json, ",\"target\":%d", stream == GR_INDICES ? ELEMENT_ARRAY_BUFFER : ARRAY_BUFFER);
        gr_buffer_text(doc->json, "},");
        doc->stored_size += gr_gltf_padded(mesh->sizes[stream]);
        doc->decoded_size += gr_gltf_padded(size);
    }
}

static void close_array(const document *doc, const gr_buffer *more) {
    gr_buffer_append(doc->json, more->data, more->size);
    if (!doc->json->failed)
        doc->json->data[doc->json->size - 1] = ']'; // in place of the last comma
}

static void write_array(document *doc, const char *before, item_writer *write, const gr_gltf_mesh *meshes, size_t count,
                        const gr_buffer *more) {
    gr_print(doc->json, "%s[", before);
    for (size_t index = 0; index < count; index++)
        write(doc, &meshes[index], index);
    close_array(doc, more);
}

static bool has_water(const gr_gltf_mesh *meshes, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (meshes[index].is_water)
            return true;
    return false;
}

static bool has_uvs(const gr_gltf_mesh *meshes, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (has_stream(&meshes[index], GR_UVS))
            return true;
    return false;
}

gr_gltf_counts gr_gltf_count(const gr_gltf_mesh *meshes, size_t count, bool meshopt) {
    const document doc = {.meshopt = meshopt};
    gr_gltf_counts counts = {(uint32_t)count, (uint32_t)count,
                             .materials = 1U + has_water(meshes, count) + (has_uvs(meshes, count) ? GR_FACINGS : 0)};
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

// Stops inside the first buffer's object, where a .gltf has its bytes.
static void open_document(document *doc, const gr_gltf_mesh *meshes, size_t count, const gr_gltf_addendum *more) {
    gr_buffer_text(doc->json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Grotto\"}");
    for (int list = 0; doc->meshopt && list < 2; list++)
        gr_print(doc->json, ",\"extensions%s\":[%s%s\"KHR_mesh_quantization\"]", list ? "Required" : "Used",
                 count ? "\"EXT_meshopt_compression\"," : "", more->instanced ? "\"EXT_mesh_gpu_instancing\"," : "");
    write_array(doc, ",\"scene\":0,\"scenes\":[{\"nodes\":", write_root, meshes, count, &more->roots);
    write_array(doc, "}],\"nodes\":", write_node, meshes, count, &more->nodes);
    write_array(doc, ",\"meshes\":", write_mesh, meshes, count, &more->meshes);
    gr_buffer_text(doc->json, ",\"materials\":[");
    gr_write_rock_material(doc->json, more->geology);
    if (has_water(meshes, count))
        gr_buffer_text(doc->json, "{\"name\":\"water\",\"alphaMode\":\"BLEND\",\"doubleSided\":true,"
                                  "\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.05}},");
    if (has_uvs(meshes, count))
        gr_write_facing_materials(doc->json, more->geology, more->images.size > 0);
    close_array(doc, &more->materials);
    gr_buffer_append(doc->json, more->images.data, more->images.size);
    write_array(doc, ",\"accessors\":", write_accessors, meshes, count, &more->accessors);
    write_array(doc, ",\"bufferViews\":", write_views, meshes, count, &more->views);
    doc->stored_size += more->bytes.size;
    gr_print(doc->json, ",\"buffers\":[{\"byteLength\":%lu", doc->stored_size);
}

static void close_document(const document *doc, gr_buffer *json) {
    if (doc->meshopt && doc->decoded_size)
        gr_print(json, "},{\"byteLength\":%lu,\"extensions\":{\"EXT_meshopt_compression\":{\"fallback\":true}}",
                 doc->decoded_size);
    gr_buffer_text(json, "}]}");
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
    document doc = {.json = head, .meshopt = output.meshopt, .floor_material = 1U + has_water(meshes, count)};
    if (output.format == GROTTO_GLB) {
        gr_buffer_extend(head, GLB_HEADER_SIZE);
        open_document(&doc, meshes, count, more);
        close_document(&doc, head);
        close_glb_head(head, doc.stored_size);
    } else {
        open_document(&doc, meshes, count, more);
        gr_buffer_text(head, ",\"uri\":\"data:application/octet-stream;base64,");
        gr_buffer_text(tail, "\"");
        close_document(&doc, tail);
    }
    return head->failed || tail->failed ? gr_no_memory(error) : gr_gltf_check_size(head->size + doc.stored_size, error);
}

grotto_status gr_gltf_check_size(uint64_t size, grotto_error *error) {
    if (size <= UINT32_MAX)
        return GROTTO_OK;
    return gr_fail(error, GROTTO_OVER_LIMIT,
                   "The mesh passes glTF's size limit of 4 GiB. Ask for a smaller box, a coarser level or chunks.");
}
