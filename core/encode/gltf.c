// glTF 2.0, as a GLB or as JSON with its buffer embedded.
//
// A plain export has one welded shell. Every other part, and under meshopt the shell too, is a node a chunk: a tile.
#include "base/error.h"
#include "encode/format.h"
#include "encode/gltf_mesh.h"
#include "encode/text.h"

#include <string.h>

enum {
    TILES_RUN = GR_STREAM_COUNT, // in the spool, after a run for each of the welded shell's streams
    NEAR_CHUNKS = 64,            // a shell that stays this near the world's origin needs no translation
};

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    gr_packed_mesh packed[GR_MAX_PARTS];
    gr_gltf_mesh meshes[GR_MAX_PARTS];
    for (uint32_t part = 0; part < scene->part_count; part++) {
        GR_TRY(gr_pack_part(scene, &scene->parts[part], output.meshopt, job, &packed[part]));
        meshes[part] = packed[part].description;
    }
    gr_buffer tail = {0}, binary = {0};
    const grotto_status status = gr_gltf_frame(meshes, scene->part_count, output, file, &tail, job->error);
    for (uint32_t part = 0; part < scene->part_count; part++)
        gr_buffer_append(output.format == GROTTO_GLB ? file : &binary, packed[part].bytes, packed[part].size);
    if (binary.size)
        gr_append_base64(file, binary.data, binary.size);
    gr_buffer_append(file, tail.data, tail.size);
    file->failed |= binary.failed;
    gr_buffer_free(&tail);
    gr_buffer_free(&binary);
    return status;
}

// The chunks' extent, in chunks of the finest level among them.
static gr_box measure_chunks(grotto_chunk_list chunks, int32_t *finest) {
    gr_box extent = gr_box_empty();
    *finest = GROTTO_MAX_LOD;
    for (size_t i = 0; i < chunks.count; i++) {
        extent = gr_box_union(extent, gr_chunks_box(1.0 / GR_CELLS, chunks.keys[i], chunks.keys[i]));
        *finest = chunks.keys[i].lod < *finest ? chunks.keys[i].lod : *finest;
    }
    const double shrink = 1.0 / (1 << *finest);
    return (gr_box){gr_scale(extent.min, shrink), gr_scale(extent.max, shrink)};
}

// How many chunks a float can span from its origin. It holds 2^24 steps exactly when a step is a power of two, and
// otherwise 2^22 to within a quarter of a step. The last chunk is left for the vertices that lie outside their own.
static int32_t float_reach(double voxel_size) {
    int exponent = 0;
    return (frexp(voxel_size, &exponent) == 0.5 ? 1 << 24 : 1 << 22) / GR_CHUNK_STEPS - 2;
}

static grotto_status choose_origin(gr_whole *whole, grotto_chunk_list chunks, grotto_error *error) {
    int32_t lod = 0, origin[3];
    const gr_box extent = measure_chunks(chunks, &lod);
    const int32_t widest = 2 * float_reach(whole->voxel_size);
    for (int axis = 0; axis < 3; axis++) {
        const double low = gr_axis(extent.min, axis), high = gr_axis(extent.max, axis);
        if (high - low > widest)
            return gr_fail(error, GROTTO_OVER_LIMIT,
                           "The mesh is %ld m across, over the limit of %ld m within which one mesh's floats are "
                           "precise. Ask for a smaller box, meshopt compression, OBJ or chunks.",
                           (long)((high - low) * gr_chunk_size(whole->voxel_size, lod)),
                           (long)(widest * gr_chunk_size(whole->voxel_size, lod)));
        origin[axis] = gr_max(-low, high) <= NEAR_CHUNKS ? 0 : (int32_t)((low + high) / 2);
    }
    whole->origin = (grotto_chunk_key){lod, origin[0], origin[1], origin[2]};
    return GROTTO_OK;
}

static grotto_status begin(gr_whole *whole, grotto_chunk_list chunks, grotto_error *error) {
    if (chunks.count && !whole->output.meshopt)
        GR_TRY(choose_origin(whole, chunks, error));
    const gr_gltf_mesh shell = gr_gltf_mesh_at("shell", whole->voxel_size, whole->origin);
    gr_buffer_append(&whole->meshes, &shell, sizeof shell);
    whole->base64_body = whole->output.format == GROTTO_GLTF;
    return whole->meshes.failed ? gr_no_memory(error) : GROTTO_OK;
}

static grotto_status add_to_shell(gr_whole *whole, grotto_chunk_key key, const gr_mesh *mesh, const gr_job *job) {
    gr_gltf_mesh *shell = (gr_gltf_mesh *)whole->meshes.data;
    gr_welded welded;
    GR_TRY(gr_weld(&whole->welder, key, mesh, whole->vertex_count, job, &welded));
    const size_t vertices = welded.mesh.vertex_count;
    float(*positions)[3] = gr_arena_alloc(job->scratch, vertices, sizeof *positions);
    if (!positions)
        return gr_no_memory(job->error);
    const int64_t coarseness = 1 << (key.lod - whole->origin.lod);
    int32_t offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (int32_t)((gr_key_axis(key, axis) * coarseness - gr_key_axis(whole->origin, axis)) *
                                 (GR_CHUNK_STEPS / coarseness));
    gr_float_positions(&welded.mesh, offset, gr_step_size(whole->voxel_size, key.lod), positions, shell);

    const void *streams[GR_STREAM_COUNT] = {positions, welded.mesh.normals, welded.mesh.colours, welded.mesh.indices};
    const size_t sizes[GR_STREAM_COUNT] = {vertices * sizeof *positions, vertices * sizeof *mesh->normals,
                                           vertices * sizeof *mesh->colours,
                                           mesh->triangle_count * sizeof(uint32_t[3])};
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        GR_TRY(gr_spool_append(&whole->body, stream, streams[stream], sizes[stream], job->error));
        shell->sizes[stream] += sizes[stream];
    }
    shell->vertex_count = whole->vertex_count = welded.run_size;
    shell->triangle_count += mesh->triangle_count;
    return GROTTO_OK;
}

static grotto_status add_tile(gr_whole *whole, const gr_scene *scene, const gr_part *part, const gr_job *job) {
    gr_packed_mesh tile;
    if (part->packed)
        tile = *part->packed;
    else
        GR_TRY(gr_pack_part(scene, part, whole->output.meshopt, job, &tile));
    snprintf(tile.description.name, sizeof tile.description.name, "%s_%d_%d_%d_%d", part->name, scene->key.lod,
             scene->key.x, scene->key.y, scene->key.z);
    gr_buffer_append(&whole->meshes, &tile.description, sizeof tile.description);
    if (whole->meshes.failed)
        return gr_no_memory(job->error);
    return gr_spool_append(&whole->body, TILES_RUN, tile.bytes, tile.size, job->error);
}

static grotto_status add(gr_whole *whole, const gr_scene *scene, const gr_part *part, const gr_job *job) {
    if (part->layer == GROTTO_LAYER_SHELL && !whole->output.meshopt)
        GR_TRY(add_to_shell(whole, scene->key, &part->mesh, job));
    else
        GR_TRY(add_tile(whole, scene, part, job));
    return gr_gltf_check_size(whole->body.size, job->error);
}

static grotto_status finish(gr_whole *whole, grotto_error *error) {
    const gr_gltf_mesh *meshes = (const gr_gltf_mesh *)whole->meshes.data;
    const size_t first = meshes[0].triangle_count ? 0 : 1, count = whole->meshes.size / sizeof *meshes;
    return gr_gltf_frame(meshes + first, count - first, whole->output, &whole->head, &whole->tail, error);
}

const gr_format gr_gltf_format = {"glTF", GR_SHOWS_PARTS, true, write_chunk, begin, add, finish};
