// The glTF files that are made in memory, in one go: a chunk, and a cave's models.
#include "encode/gltf/chunk.h"

#include "base/base64.h"
#include "base/error.h"
#include "encode/format.h"
#include "encode/gltf/mesh.h"
#include "encode/gltf/props.h"

enum {
    USUAL_OTHER_JSON = 16 << 10 // bytes
};

// Frees `props`, even after a failure.
static grotto_status write_file(const gr_packed_mesh *packed, const gr_gltf_mesh *meshes, size_t count,
                                gr_gltf_props *props, grotto_output output, gr_buffer *file, grotto_error *error) {
    gr_buffer tail = {0}, binary = {0}, *body = output.format == GROTTO_GLB ? file : &binary;
    grotto_status status = gr_gltf_props_finish(props, NULL, error);
    const gr_gltf_addendum *more = &props->addendum;
    size_t size = more->bytes.size + more->nodes.size + more->meshes.size + more->accessors.size + USUAL_OTHER_JSON;
    for (size_t part = 0; part < count; part++)
        size += packed[part].size;
    gr_buffer_reserve(body, size); // so that it grows only once
    if (status == GROTTO_OK)
        status = gr_gltf_frame(meshes, count, more, output, file, &tail, error);
    for (size_t part = 0; part < count; part++)
        gr_buffer_append(body, packed[part].bytes, packed[part].size);
    gr_buffer_append(body, more->bytes.data, more->bytes.size);
    if (binary.size)
        gr_buffer_base64(file, binary.data, binary.size);
    gr_buffer_append(file, tail.data, tail.size);
    file->failed |= binary.failed;
    gr_buffer_free(&tail);
    gr_buffer_free(&binary);
    gr_gltf_props_free(props);
    return status;
}

grotto_status gr_gltf_write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    gr_packed_mesh packed[GR_MAX_PARTS];
    gr_gltf_mesh meshes[GR_MAX_PARTS];
    for (uint32_t part = 0; part < scene->part_count; part++) {
        GR_TRY(gr_pack_part(scene, &scene->parts[part], output.meshopt, job, &packed[part]));
        meshes[part] = packed[part].description;
    }
    gr_gltf_props props;
    gr_gltf_props_begin(&props, meshes, scene->part_count, output, scene->look);
    gr_gltf_add_props(&props, "props", gr_chunks_box(scene->voxel_size, scene->key, scene->key).min, scene->props);
    return write_file(packed, meshes, scene->part_count, &props, output, file, job->error);
}

grotto_status gr_write_models(const gr_dressing *dressing, gr_buffer *file, grotto_error *error) {
    const grotto_output plain = {.format = GROTTO_GLB};
    gr_gltf_props props;
    gr_gltf_props_begin(&props, NULL, 0, plain, NULL);
    for (uint32_t at = 0; at < dressing->models.count; at++)
        gr_gltf_add_model(&props, dressing->models.items[at]);
    return write_file(NULL, NULL, 0, &props, plain, file, error);
}
