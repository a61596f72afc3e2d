// glTF 2.0, as a GLB or as JSON with its buffer embedded.
//
// A plain export has one welded shell. Every other part, and under meshopt or with UVs the shell too, is a node a
// chunk: a tile.
#include "base/error.h"
#include "encode/format.h"
#include "encode/gltf_mesh.h"
#include "encode/gltf_props.h"
#include "encode/gltf_rock.h"
#include "encode/text.h"

#include <string.h>

enum {
    TILES_RUN = GR_STREAM_COUNT, // in the spool, after a run for each of the welded shell's streams
    NEAR_CHUNKS = 64,            // a shell that stays this near the world's origin needs no translation
    MOST_PROPS = 1000000,
};

typedef struct prop_tile {
    grotto_chunk_key key;
    uint32_t count;
} prop_tile;

static grotto_status finish_addendum(gr_gltf_props *props, grotto_output output, grotto_error *error) {
    GR_TRY(gr_gltf_props_finish(props, error));
    return output.extras & GROTTO_EXTRA_TEXTURES ? gr_add_textures(&props->addendum, props->counts, error) : GROTTO_OK;
}

// A file that is made in one go. It frees the props.
static grotto_status write_file(const gr_packed_mesh *packed, const gr_gltf_mesh *meshes, size_t count,
                                gr_gltf_props *props, grotto_output output, gr_buffer *file, grotto_error *error) {
    gr_buffer tail = {0}, binary = {0}, *body = output.format == GROTTO_GLB ? file : &binary;
    grotto_status status = finish_addendum(props, output, error);
    if (status == GROTTO_OK)
        status = gr_gltf_frame(meshes, count, &props->addendum, output, file, &tail, error);
    for (size_t part = 0; part < count; part++)
        gr_buffer_append(body, packed[part].bytes, packed[part].size);
    gr_buffer_append(body, props->addendum.bytes.data, props->addendum.bytes.size);
    if (binary.size)
        gr_append_base64(file, binary.data, binary.size);
    gr_buffer_append(file, tail.data, tail.size);
    file->failed |= binary.failed;
    gr_buffer_free(&tail);
    gr_buffer_free(&binary);
    gr_gltf_props_free(props);
    return status;
}

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    gr_packed_mesh packed[GR_MAX_PARTS];
    gr_gltf_mesh meshes[GR_MAX_PARTS];
    for (uint32_t part = 0; part < scene->part_count; part++) {
        GR_TRY(gr_pack_part(scene, &scene->parts[part], output.meshopt, job, &packed[part]));
        meshes[part] = packed[part].description;
    }
    gr_gltf_props props;
    gr_gltf_props_begin(&props, meshes, scene->part_count, output.meshopt);
    props.addendum.geology = scene->geology;
    gr_gltf_add_props(&props, "props", gr_chunks_box(scene->voxel_size, scene->key, scene->key).min, scene->props);
    return write_file(packed, meshes, scene->part_count, &props, output, file, job->error);
}

grotto_status gr_write_models(const gr_dressing *dressing, gr_buffer *file, grotto_error *error) {
    gr_gltf_props props;
    gr_gltf_props_begin(&props, NULL, 0, false);
    for (uint32_t at = 0; at < dressing->model_count; at++)
        gr_gltf_add_model(&props, &dressing->models[at]);
    return write_file(NULL, NULL, 0, &props, (grotto_output){.format = GROTTO_GLB}, file, error);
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

    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        const gr_column source = stream == GR_POSITIONS ? (gr_column){positions, sizeof *positions}
                                 : stream == GR_INDICES ? (gr_column){welded.mesh.indices, sizeof(uint32_t[3])}
                                                        : gr_attribute_of(&welded.mesh, stream);
        const size_t size = source.width * (stream == GR_INDICES ? mesh->triangle_count : vertices);
        if (size)
            GR_TRY(gr_spool_append(&whole->body, stream, source.values, size, job->error));
        shell->sizes[stream] += size;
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
    const size_t length = strlen(tile.description.name);
    snprintf(tile.description.name + length, sizeof tile.description.name - length, "_%d_%d_%d_%d", scene->key.lod,
             scene->key.x, scene->key.y, scene->key.z);
    gr_buffer_append(&whole->meshes, &tile.description, sizeof tile.description);
    if (whole->meshes.failed)
        return gr_no_memory(job->error);
    return gr_spool_append(&whole->body, TILES_RUN, tile.bytes, tile.size, job->error);
}

static grotto_status add(gr_whole *whole, const gr_scene *scene, const gr_part *part, const gr_job *job) {
    if (part->layer == GROTTO_LAYER_SHELL && !whole->output.meshopt && !part->mesh.uvs)
        GR_TRY(add_to_shell(whole, scene->key, &part->mesh, job));
    else
        GR_TRY(add_tile(whole, scene, part, job));
    return gr_gltf_check_size(whole->body.size, job->error);
}

// The numbers of a file's nodes are not known until its last tile is, so the props wait in memory.
static grotto_status keep_props(gr_whole *whole, const gr_scene *scene, grotto_error *error) {
    const prop_tile tile = {scene->key, scene->props.count};
    gr_buffer_append(&whole->prop_tiles, &tile, sizeof tile);
    gr_buffer_append(&whole->props, scene->props.items, tile.count * sizeof(gr_prop));
    if (whole->prop_tiles.failed || whole->props.failed)
        return gr_no_memory(error);
    if (whole->props.size / sizeof(gr_prop) > MOST_PROPS)
        return gr_fail(error, GROTTO_OVER_LIMIT,
                       "The mesh passes the limit of %d props. Ask for a smaller box, a coarser level, chunks, or "
                       "layers without props.",
                       MOST_PROPS);
    return GROTTO_OK;
}

static void add_prop_tiles(const gr_whole *whole, gr_gltf_props *props) {
    const prop_tile *tiles = (const prop_tile *)whole->prop_tiles.data;
    const gr_prop *next = (const gr_prop *)whole->props.data;
    for (size_t at = 0; at < whole->prop_tiles.size / sizeof *tiles; next += tiles[at++].count) {
        const grotto_chunk_key key = tiles[at].key;
        char name[64];
        snprintf(name, sizeof name, "props_%d_%d_%d_%d", key.lod, key.x, key.y, key.z);
        gr_gltf_add_props(props, name, gr_chunks_box(whole->voxel_size, key, key).min,
                          (gr_props){next, tiles[at].count});
    }
}

static bool is_listed(const gr_whole *whole, gr_vec3 point) {
    for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++) {
        const double size = gr_chunk_size(whole->voxel_size, lod);
        const grotto_chunk_key key = {lod, (int32_t)floor(point.x / size), (int32_t)floor(point.y / size),
                                      (int32_t)floor(point.z / size)};
        size_t turn = 0;
        if (gr_welder_find(&whole->welder, key, &turn))
            return true;
    }
    return false;
}

static void add_pois(const gr_whole *whole, gr_gltf_props *props) {
    for (const gr_poi_spec *poi = whole->pois; poi < whole->pois + whole->poi_count; poi++)
        if (is_listed(whole, poi->position))
            gr_gltf_add_marker(props, poi->name, poi->position, poi->meta);
}

static grotto_status finish(gr_whole *whole, grotto_error *error) {
    const gr_gltf_mesh *meshes = (const gr_gltf_mesh *)whole->meshes.data;
    const size_t first = meshes[0].triangle_count ? 0 : 1, count = whole->meshes.size / sizeof *meshes - first;
    gr_gltf_props props;
    gr_gltf_props_begin(&props, meshes + first, count, whole->output.meshopt);
    props.addendum.geology = whole->geology;
    add_prop_tiles(whole, &props);
    gr_buffer_free(&whole->props);
    if (whole->output.layers & GROTTO_LAYER_PROPS)
        add_pois(whole, &props);
    const gr_gltf_addendum *more = &props.addendum;
    grotto_status status = finish_addendum(&props, whole->output, error);
    if (status == GROTTO_OK)
        status = gr_spool_append(&whole->body, TILES_RUN, more->bytes.data, more->bytes.size, error);
    if (status == GROTTO_OK)
        status = gr_gltf_frame(meshes + first, count, more, whole->output, &whole->head, &whole->tail, error);
    gr_gltf_props_free(&props);
    return status;
}

const gr_format gr_gltf_format = {"glTF", GR_SHOWS_PARTS, write_chunk, begin, add, finish, keep_props};
