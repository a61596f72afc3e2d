#include "encode/gltf_props.h"

#include "base/error.h"
#include "base/quote.h"
#include "encode/gltf_models.h"
#include "encode/placements.h"
#include "encode/text.h"

#include <string.h>

void gr_gltf_props_begin(gr_gltf_props *file, const gr_gltf_mesh *meshes, size_t count, bool meshopt) {
    *file = (gr_gltf_props){.meshopt = meshopt, .counts = gr_gltf_count(meshes, count, meshopt)};
}

static void write_translation(gr_buffer *json, gr_vec3 place, int decimals) {
    gr_print_numbers(json, ",\"translation\":", (double[]){place.x, place.y, place.z}, 3, decimals);
}

// The next node is one of the scene's own.
static void add_root(gr_gltf_props *file) {
    gr_print(&file->addendum.roots, "%u,", file->counts.nodes++);
}

static const char *node_name(const gr_model *model) {
    return model->species ? model->species : model->kind;
}

static void add_node(gr_gltf_props *file, gr_vec3 corner, const gr_prop *prop) {
    gr_buffer *json = &file->addendum.nodes;
    gr_print(json, "{\"name\":\"%s\"", prop->model ? node_name(prop->model) : prop->kind);
    if (prop->model)
        gr_print(json, ",\"mesh\":%u", gr_gltf_mesh_of(file, prop->model));
    write_translation(json, gr_sub(prop->position, corner), GR_PLACE_DECIMALS + 1);
    gr_write_pose(json, prop);
    if (prop->is_shoal) {
        gr_write_flow(json, ",\"extras\":{\"flow\":", prop);
        gr_buffer_text(json, "}");
    }
    gr_buffer_text(json, "},");
    file->counts.nodes++;
}

static void add_instances(gr_gltf_props *file, gr_vec3 corner, gr_props props, const gr_model *model, uint32_t count) {
    static const char triples[] = "5126,\"type\":\"VEC3\"},", quaternions[] = "5126,\"type\":\"VEC4\"},";
    const uint32_t mesh = gr_gltf_mesh_of(file, model);
    gr_buffer *view = &file->views[GR_INSTANCE_VIEW];
    const size_t triple = sizeof(float[3]), quaternion = sizeof(float[4]), start = view->size;
    const uint32_t first = gr_gltf_open_accessor(file, GR_INSTANCE_VIEW, start, count, triples);
    gr_gltf_open_accessor(file, GR_INSTANCE_VIEW, start + count * triple, count, triples);
    gr_gltf_open_accessor(file, GR_INSTANCE_VIEW, start + count * (2 * triple), count, quaternions);
    gr_print(&file->addendum.nodes,
             "{\"name\":\"%s\",\"mesh\":%u,\"extensions\":{\"EXT_mesh_gpu_instancing\":{\"attributes\":{"
             "\"TRANSLATION\":%u,\"SCALE\":%u,\"ROTATION\":%u}}}},",
             node_name(model), mesh, first, first + 1, first + 2);
    file->counts.nodes++;
    file->addendum.instanced = true;
    uint8_t *places = gr_buffer_extend(view, count * (2 * triple + quaternion));
    if (!places)
        return;
    uint8_t *scales = places + count * triple, *rotations = scales + count * triple;
    for (size_t i = 0; i < props.count; i++) {
        const gr_prop *prop = &props.items[i];
        if (prop->model != model)
            continue;
        const gr_vec3 place = gr_sub(prop->position, corner);
        places = mempcpy(places, (float[]){(float)place.x, (float)place.y, (float)place.z}, triple);
        scales = mempcpy(scales, prop->scale, triple);
        rotations = mempcpy(rotations, prop->rotation, quaternion);
    }
}

void gr_gltf_add_props(gr_gltf_props *file, const char *name, gr_vec3 corner, gr_props props) {
    const uint32_t first_child = file->counts.nodes;
    const gr_model *models[GR_MAX_MODELS];
    uint32_t uses[GR_MAX_MODELS] = {0};
    for (size_t i = 0; i < props.count; i++) {
        const gr_prop *prop = &props.items[i];
        if (prop->model && file->meshopt) {
            models[prop->model->index] = prop->model;
            uses[prop->model->index]++;
        } else if (prop->model || prop->is_shoal) {
            add_node(file, corner, prop);
        }
    }
    for (size_t model = 0; model < GR_MAX_MODELS; model++)
        if (uses[model])
            add_instances(file, corner, props, models[model], uses[model]);
    if (file->counts.nodes == first_child)
        return;
    gr_buffer *json = &file->addendum.nodes;
    gr_print(json, "{\"name\":\"%s\"", name);
    write_translation(json, corner, GR_LATTICE_DECIMALS);
    for (uint32_t child = first_child; child < file->counts.nodes; child++)
        gr_print(json, child == first_child ? ",\"children\":[%u" : ",%u", child);
    gr_buffer_text(json, "]},");
    add_root(file);
}

void gr_gltf_add_model(gr_gltf_props *file, const gr_model *model) {
    gr_print(&file->addendum.nodes, "{\"name\":\"%s_%u\",\"mesh\":%u},", model->kind, model->variant,
             gr_gltf_mesh_of(file, model));
    add_root(file);
}

void gr_gltf_add_marker(gr_gltf_props *file, const char *name, gr_vec3 position, const char *meta) {
    gr_buffer *json = &file->addendum.nodes;
    gr_buffer_text(json, "{\"name\":");
    gr_buffer_json_string(json, name);
    write_translation(json, position, GR_LATTICE_DECIMALS);
    if (meta) // importers keep only extras that are objects
        gr_print(json, *meta == '{' ? ",\"extras\":%s" : ",\"extras\":{\"meta\":%s}", meta);
    gr_buffer_text(json, "},");
    add_root(file);
}

static void add_view(gr_gltf_props *file, gr_prop_view index) {
    gr_gltf_addendum *addendum = &file->addendum;
    const gr_buffer *view = &file->views[index];
    gr_print(&addendum->views, "{\"buffer\":0,\"byteOffset\":%lu,\"byteLength\":%lu",
             file->counts.bytes + addendum->bytes.size, (uint64_t)view->size);
    if (index == GR_VERTEX_VIEW)
        gr_print(&addendum->views, ",\"byteStride\":%u,\"target\":34962",
                 (unsigned)(file->meshopt ? sizeof(gr_model_vertex) : GR_PLAIN_VERTEX_SIZE));
    gr_buffer_text(&addendum->views, index == GR_INDEX_VIEW ? ",\"target\":34963}," : "},");
    file->counts.views++;
    gr_buffer_append(&addendum->bytes, view->data, view->size);
    gr_buffer_append(&addendum->bytes, "\0\0", gr_gltf_padded(view->size) - view->size);
}

enum {
    BUFFERS = 7 + GR_PROP_VIEWS
};

static void list_buffers(gr_gltf_props *file, gr_buffer *buffers[BUFFERS]) {
    gr_gltf_addendum *more = &file->addendum;
    gr_buffer *const all[BUFFERS] = {&more->roots, &more->nodes, &more->meshes,   &more->materials, &more->accessors,
                                     &more->views, &more->bytes, &file->views[0], &file->views[1],  &file->views[2]};
    memcpy(buffers, all, sizeof all);
}

grotto_status gr_gltf_props_finish(gr_gltf_props *file, grotto_error *error) {
    for (gr_prop_view view = 0; view < GR_PROP_VIEWS && file->views[view].size; view++)
        add_view(file, view);
    gr_buffer *buffers[BUFFERS];
    list_buffers(file, buffers);
    for (size_t at = 0; at < BUFFERS; at++)
        if (buffers[at]->failed)
            return gr_no_memory(error);
    return GROTTO_OK;
}

void gr_gltf_props_free(gr_gltf_props *file) {
    gr_buffer *buffers[BUFFERS];
    list_buffers(file, buffers);
    for (size_t at = 0; at < BUFFERS; at++)
        gr_buffer_free(buffers[at]);
    gr_buffer_free(&file->addendum.images);
}
