#include "pipeline/piece.h"

#include "base/error.h"
#include "encode/gltf/mesh.h"
#include "grotto/names.h"
#include "pipeline/stage.h"

#include <stdlib.h>

grotto_status gr_find_export_format(grotto_output output, const gr_format **format, grotto_error *error) {
    GR_TRY(gr_find_format(output, format, error));
    const grotto_format_info *info = grotto_format_describe(output.format);
    if (!(info->abilities & GROTTO_FORMAT_EXPORTS))
        return gr_fail(
            error, GROTTO_INVALID, "The %s format holds one chunk. Export as %s.", info->title,
            grotto_names_write(grotto_format_titles(), grotto_formats_with(GROTTO_FORMAT_EXPORTS), ", ", " or ").text);
    return GROTTO_OK;
}

// `failed` sticks. An attribute that the mesh lacks stays NULL.
static void *keep(gr_arena *arena, const void *items, size_t count, size_t size, bool *failed) {
    void *copy = items ? gr_arena_copy(arena, items, count, size) : NULL;
    *failed |= items && !copy;
    return copy;
}

static grotto_status keep_mesh(gr_arena *arena, gr_mesh *mesh, grotto_error *error) {
    const size_t count = mesh->vertex_count;
    bool failed = false;
    mesh->positions = keep(arena, mesh->positions, count, sizeof *mesh->positions, &failed);
    mesh->normals = keep(arena, mesh->normals, count, sizeof *mesh->normals, &failed);
    mesh->colours = keep(arena, mesh->colours, count, sizeof *mesh->colours, &failed);
    mesh->weights = keep(arena, mesh->weights, count, sizeof *mesh->weights, &failed);
    mesh->surfaces = keep(arena, mesh->surfaces, count, sizeof *mesh->surfaces, &failed);
    mesh->blends = keep(arena, mesh->blends, count, sizeof *mesh->blends, &failed);
    mesh->uvs = keep(arena, mesh->uvs, count, sizeof *mesh->uvs, &failed);
    mesh->tangents = keep(arena, mesh->tangents, count, sizeof *mesh->tangents, &failed);
    mesh->indices = keep(arena, mesh->indices, mesh->triangle_count, sizeof(uint32_t[3]), &failed);
    return failed ? gr_no_memory(error) : GROTTO_OK;
}

// Compresses here, where many threads share the work, and keeps only the result.
static grotto_status keep_compressed(grotto_piece *piece, gr_part *part, const gr_job *job) {
    gr_packed_mesh packed;
    GR_TRY(gr_pack_part(&piece->scene, part, true, job, &packed));
    packed.bytes = gr_arena_copy(&piece->arena, packed.bytes, packed.size, 1);
    part->packed = gr_arena_copy(&piece->arena, &packed, 1, sizeof packed);
    part->mesh = (gr_mesh){0};
    return packed.bytes && part->packed ? GROTTO_OK : gr_no_memory(job->error);
}

static grotto_status build(const grotto_cave *cave, grotto_piece *piece, const grotto_chunk_def *def,
                           grotto_worker *worker, const gr_job *job) {
    const gr_format *format = NULL;
    GR_TRY(gr_find_export_format(def->output, &format, job->error));
    gr_scene *scene = &piece->scene;
    GR_TRY(gr_stage_scene(cave, def, format, worker, job, scene));
    scene->volume = (gr_volume){0};
    if (scene->props.count)
        scene->props.items = gr_arena_copy(&piece->arena, scene->props.items, scene->props.count, sizeof(gr_prop));
    if (scene->props.count && !scene->props.items)
        return gr_no_memory(job->error);
    for (gr_part *part = scene->parts; part < scene->parts + scene->part_count; part++)
        GR_TRY(def->output.meshopt ? keep_compressed(piece, part, job)
                                   : keep_mesh(&piece->arena, &part->mesh, job->error));
    gr_worker_lap(worker, GROTTO_STAGE_ENCODE);
    return GROTTO_OK;
}

grotto_status grotto_piece_build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                 grotto_piece **piece, grotto_error *error) {
    *piece = malloc(sizeof **piece);
    if (!*piece)
        return gr_no_memory(error);
    **piece = (grotto_piece){.output = def->output};
    const gr_job job = gr_worker_begin(worker, def->cancel, error);
    const grotto_status status = build(cave, *piece, def, worker, &job);
    gr_worker_end(worker);
    if (status != GROTTO_OK) {
        grotto_piece_free(*piece);
        *piece = NULL;
    }
    return status;
}

void grotto_piece_free(grotto_piece *piece) {
    if (!piece)
        return;
    gr_arena_free(&piece->arena);
    free(piece);
}
