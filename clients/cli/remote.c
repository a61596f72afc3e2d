// Building on a daemon.
#include "commands.h"
#include "folder_textures.h"
#include "report.h"
#include "server.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void show_progress(void *file, uint64_t done, uint64_t total) {
    (void)file;
    cli_show_progress(done, total);
}

static bool fetch_file(grotto_client *client, const cli_options *options, const char *id, cli_outfile *file) {
    const grotto_sink sink = {cli_outfile_write, options->quiet ? NULL : show_progress, file};
    if (options->product == CLI_MESH)
        return grotto_client_mesh(client, id, &options->selection, &options->output, sink);
    return (options->product == CLI_MAP ? grotto_client_map : grotto_client_graph)(client, id, &options->selection,
                                                                                   sink);
}

typedef struct document {
    cli_folder *folder;
    const char *name;
} document;

static bool add_document(void *context, const void *bytes, size_t size) {
    const document *file = context;
    return cli_folder_add(file->folder, file->name, bytes, size);
}

static bool fetch_document(grotto_client *client, cli_folder *folder, const char *subpath, const char *name) {
    char target[128];
    snprintf(target, sizeof target, "/caves/%s%s", folder->id, subpath);
    return grotto_client_get(client, target, (grotto_sink){add_document, NULL, &(document){folder, name}});
}

static bool add_image(void *context, const void *bytes, size_t size) {
    const document *file = context;
    return cli_folder_add_image(file->folder, file->name, bytes, size);
}

static bool fetch_image(void *client, cli_folder *folder, const char *hash) {
    return grotto_client_image(client, hash, (grotto_sink){add_image, NULL, &(document){folder, hash}});
}

static bool keep_copy(void *context, const void *bytes, size_t size) {
    grotto_bytes *copy = context;
    *copy = (grotto_bytes){malloc(size), size};
    return copy->data ? memcpy(copy->data, bytes, size) != NULL : cli_fail_no_memory();
}

static bool fetch_materials(grotto_client *client, const grotto_manifest *cave, cli_folder *folder) {
    grotto_bytes json = {0};
    const bool fetched =
        grotto_client_materials(client, cave->id, (grotto_sink){keep_copy, NULL, &json}) &&
        cli_folder_add_materials(folder, json.data, json.size, cave->edit_count > 0, fetch_image, client);
    free(json.data);
    return fetched;
}

static bool add_chunk(void *context, grotto_chunk_key key, const grotto_chunk *chunk) {
    cli_folder *folder = context;
    if (!folder->options->quiet)
        cli_show_progress(folder->chunks.count, 0);
    return cli_folder_add_chunk(folder, key, chunk);
}

static bool fetch_folder(grotto_client *client, const cli_options *options, const grotto_manifest *cave,
                         cli_folder *folder) {
    bool fetched = cli_folder_begin(folder, cave->id, isinf(cave->bounds.max[0])) &&
                   fetch_document(client, folder, "", CLI_MANIFEST_NAME) &&
                   grotto_client_graph(client, cave->id, &folder->graph_selection,
                                       (grotto_sink){add_document, NULL, &(document){folder, folder->graph_name}}) &&
                   fetch_document(client, folder, "/" CLI_PROPS_NAME, CLI_PROPS_NAME) &&
                   (!cli_folder_needs_textures(folder) || fetch_materials(client, cave, folder));
    grotto_selection level = options->selection;
    for (level.lod = 0; fetched && level.lod <= GROTTO_MAX_LOD; level.lod++)
        if (options->levels >> level.lod & 1)
            fetched =
                grotto_client_stream(client, cave->id, &level, &options->output, (grotto_receiver){add_chunk, folder});
    return fetched;
}

static bool find_cave(grotto_client *client, const cli_options *options, const cli_input *input,
                      grotto_manifest *cave) {
    if (options->cave)
        return grotto_client_manifest(client, options->cave, cave);
    if (options->world)
        return grotto_client_world(client, options->world, cave);
    return grotto_client_create_with(client, input->head.data, input->head.size, &options->write, cave);
}

bool cli_build_on_server(const cli_options *options, const cli_input *input, cli_output *output) {
    // A daemon takes a save only as a world, and a build should not leave one behind.
    if (input->is_save)
        return cli_fail(
            "%s is a save. Build it without --server, or send it with grotto restore and build with --world.",
            input->path);
    grotto_client *client = cli_connect(options);
    grotto_manifest cave = {0};
    const bool built = client && find_cave(client, options, input, &cave) &&
                       (options->product == CLI_FOLDER ? fetch_folder(client, options, &cave, &output->folder)
                                                       : fetch_file(client, options, cave.id, &output->file));
    grotto_manifest_free(&cave);
    return cli_disconnect(options, client, built);
}
