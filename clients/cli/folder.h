// A cave as a file a chunk, under the API's own paths, for a static host or an offline game. docs/cli.md has the
// layout.
//
// The files are written in a hidden draft folder and moved into place once all are there, the index last. So a reader
// that follows the index finds every file that it lists. Each function that fails has said why.
#pragma once

#include "key_set.h"
#include "options.h"

#include <limits.h>

// The API's /caves/ID cannot be a file, since it is the folder of all the others.
#define CLI_MANIFEST_NAME "manifest.json"
#define CLI_PROPS_NAME "props.glb"
#define CLI_INDEX_NAME "index.json"

typedef struct cli_folder {
    const cli_options *options;
    char id[GROTTO_ID_LENGTH + 1];
    grotto_selection graph_selection; // all of a bounded cave; of an endless one, the part that is being built
    char graph_name[192];
    cli_key_set chunks; // that this run has written
    uint64_t size;      // of its files, in bytes

    char draft[PATH_MAX]; // holds caves/ID/ and textures/; empty if it does not exist
    bool created;         // whether this run made the output folder
    bool has_props, has_images;
} cli_folder;

// Finds out, before any work, whether the folder can be written.
bool cli_folder_prepare(cli_folder *folder, const cli_options *options);
// Refuses a cave that is already there with other layers, extras or compression.
bool cli_folder_begin(cli_folder *folder, const char *id, bool endless);
// `name` is relative to caves/ID/. No bytes make no file, as for a cave without props.
bool cli_folder_add(cli_folder *folder, const char *name, const void *bytes, size_t size);
// As textures/HASH.png, beside caves/.
bool cli_folder_add_image(cli_folder *folder, const char *hash, const void *png, size_t size);
bool cli_folder_add_chunk(cli_folder *folder, grotto_chunk_key key, const grotto_chunk *chunk);
bool cli_folder_commit(cli_folder *folder);
// Removes whatever was not committed.
void cli_folder_discard(cli_folder *folder);
