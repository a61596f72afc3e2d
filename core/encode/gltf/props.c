#include "encode/gltf/props.h"

#include "base/decimal.h"
#include "base/error.h"
#include "encode/gltf/constants.h"
#include "encode/gltf/materials.h"
#include "encode/gltf/models.h"
#include "encode/placements.h"

#include <string.h>

static void add_facing_material(gr_gltf_props *file, gr_facing facing, gr_texture texture) {
    gr_gltf_addendum *more = &file->addendum;
    if (more->facing_materials[facing][texture])
        return;
    more->facing_materials[facing][texture] = (uint8_t)file->counts.materials++;
    gr_json json = gr_json_fragment(&more->materials);
    if (texture == GR_TEXTURE_LAVA)
        gr_write_lava_material(&json, &file->images);
    else
        gr_write_facing_material(&json, more->look, facing, texture, file->textured ? &file->images : NULL);
}

void gr_gltf_props_begin(gr_gltf_props *file, const gr_gltf_mesh *meshes, size_t count, grotto_output output,
                         const gr_look *look) {
    *file = (gr_gltf_props){.addendum.look = look,
                            .meshopt = output.meshopt,
                            .textured = output.extras & GROTTO_EXTRA_TEXTURES,
                            .counts = gr_gltf_count(meshes, count, output.meshopt)};
    file->layout = gr_vertex_layout_of(file->meshopt, file->textured);
    for (size_t at = 0; at < count; at++) {
        const gr_gltf_mesh *mesh = &meshes[at];
        if (!gr_is_unwrapped(mesh))
            continue;
        for (gr_facing facing = 0; facing < GR_FACINGS; facing++) // these three come first, used or not
            add_facing_material(file, facing, look->textures[facing]);
        add_facing_material(file, mesh->facing, mesh->texture);
    }
    for (size_t at = 0; at < count; at++)
        if (meshes[at].texture == GR_TEXTURE_LAVA)
            add_facing_material(file, meshes[at].facing, GR_TEXTURE_LAVA);
}

static gr_json open_node(gr_gltf_props *file, const char *name) {
    gr_json json = gr_json_fragment(&file->addendum.nodes);
    gr_json_object(&json, NULL);
    gr_json_string(&json, "name", name);
    return json;
}

static void close_child(gr_gltf_props *file, gr_json *node) {
    gr_json_end(node);
    file->counts.nodes++;
}

// Closes a node that has no parent, and lists it in the scene.
static void close_root(gr_gltf_props *file, gr_json *node) {
    gr_json_end(node);
    gr_json roots = gr_json_fragment(&file->addendum.roots);
    gr_json_integer(&roots, NULL, file->counts.nodes++);
}

// Named KIND_ID. Some importers take quadratic time to tell apart nodes of one name. Only built-in kinds have nodes.
static gr_json open_prop_node(gr_gltf_props *file, const char *kind, uint64_t id) {
    char name[GR_LONGEST_KIND + 1 + GR_PROP_ID_ROOM];
    char *end = mempcpy(name, kind, strnlen(kind, GR_LONGEST_KIND));
    *end++ = '_';
    gr_put_prop_id(end, id);
    return open_node(file, name);
}

// A light has a node of its own, since a prop's may be scaled, or shared by instances.
static void add_light(gr_gltf_props *file, gr_vec3 corner, const gr_prop *prop) {
    gr_json light = gr_json_fragment(&file->addendum.lights);
    gr_json_object(&light, NULL);
    gr_json_string(&light, "type", "point");
    gr_write_light(&light, &prop->light);
    gr_json_end(&light);
    gr_json json = open_prop_node(file, "light", prop->id);
    gr_json_vector(&json, "translation", gr_sub(prop->light.position, corner), GR_PLACE_DECIMALS + 1);
    gr_json_object(&json, "extensions");
    gr_json_object(&json, "KHR_lights_punctual");
    gr_json_integer(&json, "light", file->light_count++);
    gr_json_end(&json);
    gr_json_end(&json);
    close_child(file, &json);
}

static void add_node(gr_gltf_props *file, gr_vec3 corner, const gr_prop *prop) {
    gr_json json = open_prop_node(file, prop->kind, prop->id);
    if (prop->model)
        gr_json_integer(&json, "mesh", gr_gltf_mesh_of(file, prop->model));
    gr_json_vector(&json, "translation", gr_sub(prop->position, corner), GR_PLACE_DECIMALS + 1);
    gr_write_pose(&json, prop);
    if (prop->is_shoal || prop->sound_range > 0) {
        gr_json_object(&json, "extras");
        gr_write_marker(&json, prop);
        gr_json_end(&json);
    }
    close_child(file, &json);
}

// One node that draws the first prop and all those with its model, by EXT_mesh_gpu_instancing. It has the first's name.
static void add_instances(gr_gltf_props *file, gr_vec3 corner, gr_props props) {
    const gr_model *model = props.items->model;
    uint32_t count = 0;
    for (size_t i = 0; i < props.count; i++)
        count += props.items[i].model == model;
    static const gr_accessor_type triples = {"VEC3", GR_GL_FLOAT, false}, quaternions = {"VEC4", GR_GL_FLOAT, false};
    gr_buffer *view = &file->views[GR_INSTANCE_VIEW];
    const size_t triple = sizeof(float[3]), quaternion = sizeof(float[4]), start = view->size;
    gr_json json = open_prop_node(file, model->kind, props.items->id);
    gr_json_integer(&json, "mesh", gr_gltf_mesh_of(file, model));
    gr_json_object(&json, "extensions");
    gr_json_object(&json, "EXT_mesh_gpu_instancing");
    gr_json_object(&json, "attributes");
    gr_json_integer(&json, "TRANSLATION", gr_gltf_add_accessor(file, GR_INSTANCE_VIEW, start, count, triples));
    gr_json_integer(&json, "SCALE",
                    gr_gltf_add_accessor(file, GR_INSTANCE_VIEW, start + count * triple, count, triples));
    gr_json_integer(&json, "ROTATION",
                    gr_gltf_add_accessor(file, GR_INSTANCE_VIEW, start + count * (2 * triple), count, quaternions));
    gr_json_end(&json);
    gr_json_end(&json);
    gr_json_end(&json);
    close_child(file, &json);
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

// Whether no earlier prop has its model. Most props follow soon after one that does, so it looks backwards.
static bool is_first_of_model(gr_props props, const gr_prop *prop) {
    for (const gr_prop *earlier = prop; earlier > props.items; earlier--)
        if (earlier[-1].model == prop->model)
            return false;
    return true;
}

// Makes room for what a chunk's props usually need, since growing a buffer step by step copies it each time.
static void make_room(gr_gltf_props *file, gr_props props) {
    const size_t models = props.count < 64 ? props.count : 64;
    gr_buffer_reserve(&file->addendum.nodes, (size_t)192 * props.count);
    gr_buffer_reserve(&file->addendum.meshes, 192 * models);
    gr_buffer_reserve(&file->addendum.accessors, 512 * models);
    gr_buffer_reserve(&file->addendum.materials, 1024);
    gr_buffer_reserve(&file->views[GR_VERTEX_VIEW], 64 * models * file->layout.stride);
    gr_buffer_reserve(&file->views[GR_INDEX_VIEW], 256 * models);
}

void gr_gltf_add_props(gr_gltf_props *file, const char *name, gr_vec3 corner, gr_props props) {
    if (props.count)
        make_room(file, props);
    const uint32_t first_child = file->counts.nodes;
    for (uint32_t i = 0; i < props.count; i++) {
        const gr_prop *prop = &props.items[i];
        if (prop->model && file->meshopt) {
            if (is_first_of_model(props, prop))
                add_instances(file, corner, (gr_props){prop, props.count - i});
        } else if (prop->model || prop->is_marker) {
            add_node(file, corner, prop);
        }
        if (prop->light.range > 0)
            add_light(file, corner, prop);
    }
    if (file->counts.nodes == first_child)
        return;
    gr_json json = open_node(file, name);
    gr_json_vector(&json, "translation", corner, GR_LATTICE_DECIMALS);
    gr_json_list(&json, "children");
    for (uint32_t child = first_child; child < file->counts.nodes; child++)
        gr_json_integer(&json, NULL, child);
    gr_json_end(&json);
    close_root(file, &json);
}

void gr_gltf_add_model(gr_gltf_props *file, const gr_model *model) {
    gr_json json = gr_gltf_open_model(&file->addendum.nodes, model);
    gr_json_integer(&json, "mesh", gr_gltf_mesh_of(file, model));
    close_root(file, &json);
}

void gr_gltf_add_marker(gr_gltf_props *file, const char *name, gr_vec3 position, const char *meta) {
    gr_json json = open_node(file, name);
    gr_json_vector(&json, "translation", position, GR_LATTICE_DECIMALS);
    if (meta && *meta == '{') {
        gr_json_raw(&json, "extras", meta, strlen(meta));
    } else if (meta) { // importers keep only extras that are objects
        gr_json_object(&json, "extras");
        gr_json_raw(&json, "meta", meta, strlen(meta));
        gr_json_end(&json);
    }
    close_root(file, &json);
}

static void add_view(gr_gltf_props *file, gr_prop_view index) {
    gr_gltf_addendum *addendum = &file->addendum;
    const size_t start = addendum->bytes.size;
    gr_buffer_append(&addendum->bytes, file->views[index].data, file->views[index].size);
    gr_json json = gr_gltf_open_view(addendum, file->counts.bytes, start);
    if (index == GR_VERTEX_VIEW)
        gr_json_integer(&json, "byteStride", (int64_t)file->layout.stride);
    if (index != GR_INSTANCE_VIEW)
        gr_json_integer(&json, "target", index == GR_VERTEX_VIEW ? GR_GL_ARRAY_BUFFER : GR_GL_ELEMENT_ARRAY_BUFFER);
    gr_json_end(&json);
    file->counts.views++;
}

enum {
    BUFFERS = 10 + GR_PROP_VIEWS
};

static void list_buffers(gr_gltf_props *file, gr_buffer *buffers[BUFFERS]) {
    gr_gltf_addendum *more = &file->addendum;
    gr_buffer *const all[BUFFERS] = {&more->roots,     &more->nodes,     &more->meshes,   &more->materials,
                                     &more->accessors, &more->views,     &more->bytes,    &more->lights,
                                     &file->mesh_of,   &file->materials, &file->views[0], &file->views[1],
                                     &file->views[2]};
    memcpy(buffers, all, sizeof all);
}

grotto_status gr_gltf_props_finish(gr_gltf_props *file, grotto_textures *embedded, grotto_error *error) {
    size_t size = 0;
    for (gr_prop_view view = 0; view < GR_PROP_VIEWS; view++)
        size += gr_gltf_padded(file->views[view].size);
    if (size)
        gr_buffer_reserve(&file->addendum.bytes, size);
    for (gr_prop_view view = 0; view < GR_PROP_VIEWS && file->views[view].size; view++)
        add_view(file, view);
    gr_buffer *buffers[BUFFERS];
    list_buffers(file, buffers);
    for (size_t at = 0; at < BUFFERS; at++)
        if (buffers[at]->failed)
            return gr_no_memory(error);
    return gr_add_images(&file->images, embedded, &file->addendum, file->counts, error);
}

void gr_gltf_props_free(gr_gltf_props *file) {
    gr_buffer *buffers[BUFFERS];
    list_buffers(file, buffers);
    for (size_t at = 0; at < BUFFERS; at++)
        gr_buffer_free(buffers[at]);
    gr_buffer_free(&file->addendum.images);
}
