// Many chunks as one file: keeps the calls in order, and hands each piece's parts to the format.
#include "base/error.h"
#include "pipeline/piece.h"
#include "pipeline/range.h"
#include "pipeline/seams.h"

#include <stdlib.h>

typedef enum phase {
    ADDING,
    READING,
    EMPTY,  // finished, with no geometry
    BROKEN, // a step failed half way, so what is spooled cannot be trusted
} phase;

struct grotto_export {
    const gr_format *format;
    grotto_chunk_list chunks;
    bool mixed_levels;
    size_t added;
    bool has_triangles;
    phase phase;
    gr_assembly assembly;
    gr_arena scratch;
};

static grotto_status begin(grotto_export *file, grotto_error *error) {
    GR_TRY(gr_find_export_format(file->assembly.output, &file->format, error));
    if (file->chunks.count > UINT32_MAX)
        return gr_fail(error, GROTTO_OVER_LIMIT, "The export passes the limit of %u chunks.", UINT32_MAX);
    for (size_t i = 0; i < file->chunks.count; i++) {
        GR_TRY(gr_check_key(file->chunks.keys[i], error));
        file->mixed_levels |= file->chunks.keys[i].lod != file->chunks.keys[0].lod;
    }
    GR_TRY(gr_welder_create(file->chunks, &file->assembly.welder, error));
    return file->format->begin(&file->assembly, file->chunks, error);
}

grotto_status grotto_export_begin(const grotto_cave *cave, const grotto_export_def *def, grotto_export **file,
                                  grotto_error *error) {
    *file = malloc(sizeof **file);
    if (!*file)
        return gr_no_memory(error);
    **file = (grotto_export){
        .chunks = def->chunks,
        .assembly = {.output = def->output,
                     .voxel_size = cave->resolved->voxel_size,
                     .look = &cave->look,
                     .pois = cave->resolved->pois,
                     .poi_count = cave->resolved->poi_count,
                     .body = {.file = def->scratch}},
    };
    const grotto_status status = begin(*file, error);
    if (status != GROTTO_OK) {
        grotto_export_free(*file);
        *file = NULL;
    }
    return status;
}

void grotto_export_use_textures(grotto_export *file, grotto_textures *textures) {
    file->assembly.textures = textures;
}

void grotto_export_read_early(grotto_export *file) {
    file->assembly.read_early |= file->added == 0;
}

void grotto_export_hold(grotto_export *file, uint64_t bytes) {
    file->assembly.body.spared = bytes;
}

static grotto_status out_of_turn(const grotto_export *file, grotto_error *error) {
    return gr_fail(error, GROTTO_INVALID, "%s",
                   file->phase == BROKEN   ? "The export has failed, and can only be freed."
                   : file->phase == ADDING ? "The export is not finished."
                                           : "The export is already finished.");
}

static grotto_status check_piece(const grotto_export *file, const grotto_piece *piece, grotto_error *error) {
    const grotto_chunk_key key = piece->scene.key;
    if (file->added == file->chunks.count || gr_compare_keys(key, file->chunks.keys[file->added]))
        return gr_fail(error, GROTTO_INVALID, "Chunk %d/%d/%d/%d is not the next in the export's list.", key.lod, key.x,
                       key.y, key.z);
    const grotto_output wanted = file->assembly.output;
    if (piece->output.format != wanted.format || piece->output.layers != wanted.layers ||
        piece->output.meshopt != wanted.meshopt || piece->output.extras != wanted.extras)
        return gr_fail(error, GROTTO_INVALID, "The piece was built for another output than the export's.");
    return GROTTO_OK;
}

static grotto_status break_on_failure(grotto_export *file, grotto_status status) {
    if (status != GROTTO_OK)
        file->phase = BROKEN;
    return status;
}

// Whether the list has a chunk inside this one, up to `depth` levels finer.
static bool is_split(const grotto_export *file, grotto_chunk_key key, int depth) {
    for (int32_t octant = 0; octant < 8 && key.lod > 0 && depth > 0; octant++) {
        const grotto_chunk_key child = {key.lod - 1, 2 * key.x + octant % 2, 2 * key.y + octant / 2 % 2,
                                        2 * key.z + octant / 4};
        size_t turn = 0;
        if (gr_welder_find(&file->assembly.welder, child, &turn) || is_split(file, child, depth - 1))
            return true;
    }
    return false;
}

// A file of one level keeps every seam, and the game shows those it needs. A file of several levels is drawn as it is,
// so it keeps only the seams that face a coarser chunk: any other would stand in the open air.
static bool is_wanted(const grotto_export *file, grotto_chunk_key key, const gr_part *part) {
    return part->layer != GROTTO_LAYER_SEAMS || !file->mixed_levels ||
           !is_split(file, gr_coarser_neighbour(key, part->axis), 2);
}

grotto_status grotto_export_add(grotto_export *file, const grotto_piece *piece, grotto_error *error) {
    if (file->phase != ADDING)
        return out_of_turn(file, error);
    GR_TRY(check_piece(file, piece, error));
    const gr_job job = {.scratch = &file->scratch, .error = error};
    const gr_scene *scene = &piece->scene;
    for (const gr_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        gr_arena_rewind(&file->scratch, (gr_arena_mark){0});
        if (is_wanted(file, scene->key, part))
            GR_TRY(break_on_failure(file, file->format->add(&file->assembly, scene, part, &job)));
    }
    if (scene->props.count)
        GR_TRY(break_on_failure(file, file->format->add_props(&file->assembly, scene, error)));
    file->has_triangles |= gr_scene_has_triangles(scene);
    file->added++;
    return GROTTO_OK;
}

uint64_t grotto_export_scratch_bytes(const grotto_export *file) {
    return file->assembly.body.size;
}

grotto_status grotto_export_finish(grotto_export *file, uint64_t *size, grotto_error *error) {
    *size = 0;
    if (file->phase != ADDING)
        return out_of_turn(file, error);
    if (file->added < file->chunks.count)
        return gr_fail(error, GROTTO_INVALID, "The export has only %zu of its %zu pieces.", file->added,
                       file->chunks.count);
    file->phase = file->has_triangles ? READING : EMPTY;
    if (file->phase == EMPTY)
        return GROTTO_OK;
    if (file->format->finish)
        GR_TRY(break_on_failure(file, file->format->finish(&file->assembly, error)));
    GR_TRY(break_on_failure(file, gr_spool_flush(&file->assembly.body, error)));
    *size = gr_assembly_size(&file->assembly);
    return GROTTO_OK;
}

grotto_status grotto_export_read(grotto_export *file, void *buffer, size_t capacity, size_t *count,
                                 grotto_error *error) {
    *count = 0;
    if (file->phase == READING)
        return break_on_failure(file, gr_assembly_read(&file->assembly, buffer, capacity, count, error));
    const bool early = file->phase == ADDING && file->assembly.read_early;
    if (early && file->has_triangles)
        *count = gr_assembly_read_head(&file->assembly, buffer, capacity);
    return early || file->phase == EMPTY ? GROTTO_OK : out_of_turn(file, error);
}

void grotto_export_free(grotto_export *file) {
    if (!file)
        return;
    if (file->assembly.state)
        file->format->free_state(file->assembly.state);
    gr_assembly_free(&file->assembly);
    gr_arena_free(&file->scratch);
    free(file);
}
