// Many chunks as one glTF 2.0 file: a GLB, or JSON with its buffer embedded.
//
// A plain export welds the shells into one mesh. Every other part becomes a tile, which is a node and a mesh for one
// part of one chunk. Under meshopt, or with UVs, the shells are tiles too.
#include "base/base64.h"
#include "base/error.h"
#include "encode/format.h"
#include "encode/gltf/chunk.h"
#include "encode/gltf/mesh.h"
#include "encode/gltf/props.h"

#include <grotto/textures.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILES_RUN = GR_STREAM_COUNT, // in the spool, after a run for each stream
    NEAR_CHUNKS = 64,            // a shell that stays this near the world's origin needs no translation
    MOST_PROPS = 1000000,
    BASE64_BLOCK = 48 << 10, // a multiple of three, so that no block but the last is padded
};

_Static_assert((int)TILES_RUN < (int)GR_SPOOL_RUNS, "the spool needs a run for each stream, and one for tiles");

typedef struct prop_tile {
    grotto_chunk_key key;
    uint32_t count;
} prop_tile;

// The assembly's `state`.
typedef struct gltf_state {
    grotto_chunk_key origin; // the chunk whose corner the welded shell's positions are measured from
    gr_buffer meshes;        // of gr_gltf_mesh: the welded shell, which may stay empty, then each tile
    gr_buffer props;         // of gr_prop
    gr_buffer prop_tiles;    // of prop_tile: how many of the props each chunk has
} gltf_state;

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

// How many chunks a float coordinate can span from its origin and still tell lattice steps apart. It holds 2^24 steps
// exactly when a step is a power of two, and otherwise 2^22 to within a quarter of a step. The margin is for vertices
// that lie just outside their own chunk.
static int32_t float_reach(double voxel_size) {
    int exponent = 0;
    return (frexp(voxel_size, &exponent) == 0.5 ? 1 << 24 : 1 << 22) / GR_CHUNK_STEPS - 2;
}

static grotto_status choose_origin(gr_assembly *assembly, grotto_chunk_list chunks, grotto_error *error) {
    gltf_state *state = assembly->state;
    int32_t lod = 0, origin[3];
    const gr_box extent = measure_chunks(chunks, &lod);
    const int32_t widest = 2 * float_reach(assembly->voxel_size);
    for (int axis = 0; axis < 3; axis++) {
        const double low = gr_axis(extent.min, axis), high = gr_axis(extent.max, axis);
        if (high - low > widest)
            return gr_fail(error, GROTTO_OVER_LIMIT,
                           "The mesh is %ld m across, over the limit of %ld m within which one mesh's floats are "
                           "precise. Ask for a smaller box, meshopt compression, OBJ or chunks.",
                           (long)((high - low) * gr_chunk_size(assembly->voxel_size, lod)),
                           (long)(widest * gr_chunk_size(assembly->voxel_size, lod)));
        origin[axis] = gr_max(-low, high) <= NEAR_CHUNKS ? 0 : (int32_t)((low + high) / 2);
    }
    state->origin = (grotto_chunk_key){lod, origin[0], origin[1], origin[2]};
    return GROTTO_OK;
}

static grotto_status expand_to_base64(gr_assembly *assembly, grotto_error *error) {
    uint8_t block[BASE64_BLOCK];
    size_t size = 0;
    GR_TRY(gr_assembly_read_body(assembly, block, sizeof block, &size, error));
    gr_buffer_base64(&assembly->head, block, size);
    return GROTTO_OK;
}

static grotto_status begin(gr_assembly *assembly, grotto_chunk_list chunks, grotto_error *error) {
    gltf_state *state = assembly->state = calloc(1, sizeof *state);
    if (!state)
        return gr_no_memory(error);
    if (chunks.count && !assembly->output.meshopt)
        GR_TRY(choose_origin(assembly, chunks, error));
    const gr_gltf_mesh shell = gr_gltf_mesh_at("shell", assembly->voxel_size, state->origin);
    gr_buffer_append(&state->meshes, &shell, sizeof shell);
    assembly->expand = assembly->output.format == GROTTO_GLTF ? expand_to_base64 : NULL;
    return state->meshes.failed ? gr_no_memory(error) : GROTTO_OK;
}

// UVs cut a shell into thousands of small tiles, whose arrays compress far better beside others of their kind.
static bool is_by_stream(grotto_output output) {
    return !output.meshopt && output.extras & (GROTTO_EXTRA_UVS | GROTTO_EXTRA_TEXTURES);
}

static grotto_status add_to_shell(gr_assembly *assembly, grotto_chunk_key key, const gr_mesh *mesh, const gr_job *job) {
    gltf_state *state = assembly->state;
    gr_gltf_mesh *shell = (gr_gltf_mesh *)state->meshes.data;
    gr_welded welded;
    GR_TRY(gr_weld(&assembly->welder, key, mesh, assembly->vertex_count, job, &welded));
    const size_t vertices = welded.mesh.vertex_count;
    float(*positions)[3] = gr_arena_alloc(job->scratch, vertices, sizeof *positions);
    if (!positions)
        return gr_no_memory(job->error);
    const int64_t coarseness = 1 << (key.lod - state->origin.lod);
    int32_t offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (int32_t)((gr_key_axis(key, axis) * coarseness - gr_key_axis(state->origin, axis)) *
                                 (GR_CHUNK_STEPS / coarseness));
    gr_float_positions(&welded.mesh, offset, gr_step_size(assembly->voxel_size, key.lod), positions, shell);

    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        const gr_column source = stream == GR_POSITIONS ? (gr_column){positions, sizeof *positions}
                                 : stream == GR_INDICES ? (gr_column){welded.mesh.indices, sizeof(uint32_t[3])}
                                                        : gr_attribute_of(&welded.mesh, stream);
        const size_t size = source.width * (stream == GR_INDICES ? mesh->triangle_count : vertices);
        if (size)
            GR_TRY(gr_spool_append(&assembly->body, stream, source.values, size, job->error));
        shell->sizes[stream] += size;
    }
    shell->vertex_count = assembly->vertex_count = welded.run_size;
    shell->triangle_count += mesh->triangle_count;
    return GROTTO_OK;
}

static grotto_status add_tile(gr_assembly *assembly, const gr_scene *scene, const gr_part *part, const gr_job *job) {
    gltf_state *state = assembly->state;
    gr_packed_mesh tile;
    if (part->packed)
        tile = *part->packed;
    else
        GR_TRY(gr_pack_part(scene, part, assembly->output.meshopt, job, &tile));
    const size_t length = strlen(tile.description.name);
    snprintf(tile.description.name + length, sizeof tile.description.name - length, "_%d_%d_%d_%d", scene->key.lod,
             scene->key.x, scene->key.y, scene->key.z);
    gr_buffer_append(&state->meshes, &tile.description, sizeof tile.description);
    if (state->meshes.failed)
        return gr_no_memory(job->error);
    if (!is_by_stream(assembly->output))
        return gr_spool_append(&assembly->body, TILES_RUN, tile.bytes, tile.size, job->error);
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        const size_t size = gr_gltf_padded(tile.description.sizes[stream]);
        GR_TRY(gr_spool_append(&assembly->body, stream, tile.bytes, size, job->error));
        tile.bytes += size;
    }
    return GROTTO_OK;
}

static grotto_status add(gr_assembly *assembly, const gr_scene *scene, const gr_part *part, const gr_job *job) {
    if (part->layer == GROTTO_LAYER_SHELL && !assembly->output.meshopt && !is_by_stream(assembly->output))
        GR_TRY(add_to_shell(assembly, scene->key, &part->mesh, job));
    else
        GR_TRY(add_tile(assembly, scene, part, job));
    return gr_gltf_check_size(assembly->body.size, job->error);
}

// Props' nodes are numbered after the tiles', so the props wait in memory until the last tile is known.
static grotto_status keep_props(gr_assembly *assembly, const gr_scene *scene, grotto_error *error) {
    gltf_state *state = assembly->state;
    const prop_tile tile = {scene->key, scene->props.count};
    gr_buffer_append(&state->prop_tiles, &tile, sizeof tile);
    gr_buffer_append(&state->props, scene->props.items, tile.count * sizeof(gr_prop));
    if (state->prop_tiles.failed || state->props.failed)
        return gr_no_memory(error);
    if (state->props.size / sizeof(gr_prop) > MOST_PROPS)
        return gr_fail(error, GROTTO_OVER_LIMIT,
                       "The mesh passes the limit of %d props. Ask for a smaller box, a coarser level, chunks, or "
                       "layers without props.",
                       MOST_PROPS);
    return GROTTO_OK;
}

static void add_prop_tiles(const gr_assembly *assembly, gr_gltf_props *props) {
    const gltf_state *state = assembly->state;
    const prop_tile *tiles = (const prop_tile *)state->prop_tiles.data;
    const gr_prop *next = (const gr_prop *)state->props.data;
    for (size_t at = 0; at < state->prop_tiles.size / sizeof *tiles; next += tiles[at++].count) {
        const grotto_chunk_key key = tiles[at].key;
        char name[64];
        snprintf(name, sizeof name, "props_%d_%d_%d_%d", key.lod, key.x, key.y, key.z);
        gr_gltf_add_props(props, name, gr_chunks_box(assembly->voxel_size, key, key).min,
                          (gr_props){next, tiles[at].count});
    }
}

static bool is_listed(const gr_assembly *assembly, gr_vec3 point) {
    for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++) {
        const double size = gr_chunk_size(assembly->voxel_size, lod);
        const grotto_chunk_key key = {lod, (int32_t)floor(point.x / size), (int32_t)floor(point.y / size),
                                      (int32_t)floor(point.z / size)};
        size_t turn = 0;
        if (gr_welder_find(&assembly->welder, key, &turn))
            return true;
    }
    return false;
}

static void add_pois(const gr_assembly *assembly, gr_gltf_props *props) {
    for (const gr_poi_spec *poi = assembly->pois; poi < assembly->pois + assembly->poi_count; poi++)
        if (is_listed(assembly, poi->position))
            gr_gltf_add_marker(props, poi->name, poi->position, poi->meta);
}

static grotto_status finish_props(const gr_assembly *assembly, gr_gltf_props *props, grotto_error *error) {
    if (assembly->textures || !props->textured)
        return gr_gltf_props_finish(props, assembly->textures, error);
    grotto_textures *own = grotto_textures_create();
    const grotto_status status = own ? gr_gltf_props_finish(props, own, error) : gr_no_memory(error);
    grotto_textures_free(own);
    return status;
}

static grotto_status finish(gr_assembly *assembly, grotto_error *error) {
    gltf_state *state = assembly->state;
    const gr_gltf_mesh *meshes = (const gr_gltf_mesh *)state->meshes.data;
    const size_t first = meshes[0].triangle_count ? 0 : 1, count = state->meshes.size / sizeof *meshes - first;
    gr_gltf_props props;
    gr_gltf_props_begin(&props, meshes + first, count, assembly->output, assembly->look);
    props.addendum.by_stream = is_by_stream(assembly->output);
    add_prop_tiles(assembly, &props);
    gr_buffer_free(&state->props);
    if (assembly->output.layers & GROTTO_LAYER_PROPS)
        add_pois(assembly, &props);
    const gr_gltf_addendum *more = &props.addendum;
    grotto_status status = finish_props(assembly, &props, error);
    if (status == GROTTO_OK)
        status = gr_spool_append(&assembly->body, TILES_RUN, more->bytes.data, more->bytes.size, error);
    if (status == GROTTO_OK)
        status = gr_gltf_frame(meshes + first, count, more, assembly->output, &assembly->head, &assembly->tail, error);
    gr_gltf_props_free(&props);
    assembly->expanded_size = gr_base64_size(assembly->body.size);
    return status;
}

static void free_state(void *opaque) {
    gltf_state *state = opaque;
    gr_buffer_free(&state->meshes);
    gr_buffer_free(&state->props);
    gr_buffer_free(&state->prop_tiles);
    free(state);
}

const gr_format gr_gltf_format = {
    .subject = GR_SHOWS_PARTS,
    .write_chunk = gr_gltf_write_chunk,
    .begin = begin,
    .add = add,
    .add_props = keep_props,
    .finish = finish,
    .free_state = free_state,
};
