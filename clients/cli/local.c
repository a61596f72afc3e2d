// Building in this process.
#include "commands.h"
#include "folder_textures.h"
#include "interrupt.h"
#include "parallel.h"
#include "report.h"

#include <grotto/textures.h>
#include <stdlib.h>

enum {
    MOST_CHUNKS = 1 << 22, // in one level
};

typedef struct build {
    const cli_options *options;
    const cli_cave *cave;
    cli_output *output;
    grotto_export *mesh;
    grotto_error error;
} build;

static const grotto_cancel on_interrupt = {cli_interrupted, NULL};

static bool check(const build *work, grotto_status status) {
    return status == GROTTO_OK || cli_fail_with(work->options->input_path, &work->error);
}

static bool list_chunks(build *work, int32_t lod, grotto_chunk_list *chunks) {
    grotto_selection selection = work->options->selection;
    selection.lod = lod;
    return check(work, grotto_cave_list_chunks(work->cave->plan, &selection, work->cave->edits, MOST_CHUNKS, chunks,
                                               &work->error));
}

// ---- One file

static grotto_status build_piece(const grotto_cave *cave, const grotto_chunk_def *chunk, grotto_worker *worker,
                                 void **result, grotto_error *error) {
    grotto_piece *piece = NULL;
    const grotto_status status = grotto_piece_build(cave, chunk, worker, &piece, error);
    *result = piece;
    return status;
}

static bool add_piece(void *context, grotto_chunk_key key, const void *piece) {
    (void)key;
    build *work = context;
    return check(work, grotto_export_add(work->mesh, piece, &work->error));
}

static void free_piece(void *piece) {
    grotto_piece_free(piece);
}

static bool copy_export(build *work) {
    uint8_t block[1 << 16];
    for (size_t count = 0; check(work, grotto_export_read(work->mesh, block, sizeof block, &count, &work->error));) {
        if (!count)
            return true;
        if (!cli_outfile_write(&work->output->file, block, count))
            return false;
    }
    return false;
}

static bool write_mesh(build *work) {
    FILE *scratch = cli_outfile_scratch(&work->output->file);
    if (!scratch)
        return false;
    cli_parallel_def pieces = {work->options, work->cave, {0}, build_piece, add_piece, free_piece, work};
    uint64_t size = 0;
    const bool written =
        list_chunks(work, work->options->selection.lod, &pieces.chunks) &&
        check(work,
              grotto_export_begin(work->cave->plan, &(grotto_export_def){work->options->output, pieces.chunks, scratch},
                                  &work->mesh, &work->error)) &&
        cli_build_in_parallel(&pieces) && check(work, grotto_export_finish(work->mesh, &size, &work->error)) &&
        (!size || copy_export(work));
    grotto_export_free(work->mesh);
    grotto_chunk_list_free(&pieces.chunks);
    fclose(scratch);
    return written;
}

static bool write_map_or_graph(build *work) {
    grotto_bytes bytes = {0};
    const bool written =
        check(work, (work->options->product == CLI_MAP ? grotto_cave_write_map : grotto_cave_write_graph)(
                        work->cave->plan, &work->options->selection, work->cave->worker, &on_interrupt, &bytes,
                        &work->error)) &&
        cli_outfile_write(&work->output->file, bytes.data, bytes.size);
    grotto_bytes_free(&bytes);
    return written;
}

// ---- A folder

static grotto_status build_chunk(const grotto_cave *cave, const grotto_chunk_def *chunk, grotto_worker *worker,
                                 void **result, grotto_error *error) {
    *result = calloc(1, sizeof(grotto_chunk));
    if (*result)
        return grotto_chunk_build(cave, chunk, worker, *result, error);
    *error = cli_no_memory;
    return error->status;
}

static bool add_chunk(void *folder, grotto_chunk_key key, const void *chunk) {
    return cli_folder_add_chunk(folder, key, chunk);
}

static void free_chunk(void *chunk) {
    grotto_bytes_free(&((grotto_chunk *)chunk)->bytes);
    free(chunk);
}

static bool write_documents(build *work, cli_folder *folder) {
    const cli_cave *cave = work->cave;
    grotto_bytes manifest = {0}, graph = {0}, props = {0};
    const bool written = check(work, cli_cave_write_manifest(cave, &manifest, &work->error)) &&
                         check(work, grotto_cave_write_graph(cave->plan, &folder->graph_selection, cave->worker,
                                                             &on_interrupt, &graph, &work->error)) &&
                         check(work, grotto_cave_write_props(cave->plan, &props, &work->error)) &&
                         cli_folder_add(folder, CLI_MANIFEST_NAME, manifest.data, manifest.size) &&
                         cli_folder_add(folder, folder->graph_name, graph.data, graph.size) &&
                         cli_folder_add(folder, CLI_PROPS_NAME, props.data, props.size);
    grotto_bytes_free(&manifest);
    grotto_bytes_free(&graph);
    grotto_bytes_free(&props);
    return written;
}

static bool make_image(void *textures, cli_folder *folder, const char *hash) {
    const grotto_bytes *png;
    grotto_error error;
    return grotto_textures_image(textures, hash, &png, &error) == GROTTO_OK
               ? cli_folder_add_image(folder, hash, png->data, png->size)
               : cli_fail("%s", error.detail);
}

static bool write_materials(build *work, cli_folder *folder) {
    grotto_textures *textures = grotto_textures_create();
    grotto_bytes json = {0};
    const bool written =
        (textures || cli_fail_no_memory()) &&
        check(work, grotto_cave_write_materials(work->cave->plan, &json, &work->error)) &&
        cli_folder_add_materials(folder, json.data, json.size, work->cave->edit_count > 0, make_image, textures);
    grotto_bytes_free(&json);
    grotto_textures_free(textures);
    return written;
}

static bool write_folder(build *work) {
    cli_folder *folder = &work->output->folder;
    bool written = cli_folder_begin(folder, work->cave->id, grotto_cave_describe(work->cave->plan).endless) &&
                   write_documents(work, folder) &&
                   (!cli_folder_needs_textures(folder) || write_materials(work, folder));
    for (int32_t lod = 0; written && lod <= GROTTO_MAX_LOD; lod++) {
        if (!(work->options->levels >> lod & 1))
            continue;
        cli_parallel_def level = {work->options, work->cave, {0}, build_chunk, add_chunk, free_chunk, folder};
        written = list_chunks(work, lod, &level.chunks) && cli_build_in_parallel(&level);
        grotto_chunk_list_free(&level.chunks);
    }
    return written;
}

bool cli_build_here(const cli_options *options, cli_input *input, cli_output *output) {
    cli_cave cave;
    build work = {.options = options, .cave = &cave, .output = output};
    const bool built =
        cli_cave_load(&cave, input, options) && (options->product == CLI_MESH     ? write_mesh(&work)
                                                 : options->product == CLI_FOLDER ? write_folder(&work)
                                                                                  : write_map_or_graph(&work));
    cli_cave_free(&cave);
    return built;
}
