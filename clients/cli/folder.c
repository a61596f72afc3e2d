#include "folder.h"

#include "folder_index.h"
#include "interrupt.h"
#include "report.h"
#include "tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(const cli_folder *folder) {
    return cli_fail("%s cannot be written: %s.", folder->options->output_path, strerror(errno));
}

static bool find_path(const cli_folder *folder, const char *root, const char *name, char path[PATH_MAX]) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/caves/%s/%s", root, folder->id, name) < PATH_MAX || fail_to_write(folder);
}

bool cli_folder_prepare(cli_folder *folder, const cli_options *options) {
    *folder = (cli_folder){.options = options, .created = mkdir(options->output_path, 0777) == 0};
    if ((folder->created || errno == EEXIST) && cli_join_path(folder->draft, options->output_path, ".grotto-XXXXXX") &&
        mkdtemp(folder->draft))
        return true;
    *folder->draft = '\0';
    return fail_to_write(folder);
}

// Each part of an endless cave has a graph of its own, so that a later part does not replace an earlier one's.
static void choose_graph(cli_folder *folder, bool endless) {
    const grotto_selection *part = &folder->options->selection;
    const double *min = part->box.min, *max = part->box.max, *center = part->center;
    char *name = folder->graph_name;
    const size_t room = sizeof folder->graph_name;
    if (!endless)
        snprintf(name, room, "graph");
    else if (part->extent == GROTTO_IN_BOX)
        snprintf(name, room, "graphs/box_%.15g_%.15g_%.15g_%.15g_%.15g_%.15g.json", min[0], min[1], min[2], max[0],
                 max[1], max[2]);
    else
        snprintf(name, room, "graphs/sphere_%.15g_%.15g_%.15g_%.15g.json", center[0], center[1], center[2],
                 part->radius);
    folder->graph_selection = endless ? *part : (grotto_selection){0};
}

bool cli_folder_begin(cli_folder *folder, const char *id, bool endless) {
    memcpy(folder->id, id, sizeof folder->id);
    choose_graph(folder, endless);
    char path[PATH_MAX];
    return find_path(folder, folder->options->output_path, CLI_INDEX_NAME, path) && cli_index_check(folder, path);
}

bool cli_folder_add(cli_folder *folder, const char *name, const void *bytes, size_t size) {
    char path[PATH_MAX];
    if (cli_interrupted(NULL) || !find_path(folder, folder->draft, name, path))
        return false;
    folder->size += size;
    folder->has_props |= size && strcmp(name, CLI_PROPS_NAME) == 0;
    return !size || cli_write_new_file(path, bytes, size) || fail_to_write(folder);
}

bool cli_folder_add_image(cli_folder *folder, const char *hash, const void *png, size_t size) {
    char name[64], path[PATH_MAX];
    snprintf(name, sizeof name, "textures/%s.png", hash);
    folder->size += size;
    folder->has_images = true;
    return !cli_interrupted(NULL) &&
           ((cli_join_path(path, folder->draft, name) && cli_write_new_file(path, png, size)) || fail_to_write(folder));
}

bool cli_folder_add_chunk(cli_folder *folder, grotto_chunk_key key, const grotto_chunk *chunk) {
    if (chunk->content != GROTTO_GEOMETRY)
        return true;
    char name[64];
    snprintf(name, sizeof name, "chunks/%d/%d/%d/%d.glb", key.lod, key.x, key.y, key.z);
    return cli_folder_add(folder, name, chunk->bytes.data, chunk->bytes.size) &&
           (cli_key_set_add(&folder->chunks, key) || cli_fail_no_memory());
}

static bool move_tree(const cli_folder *folder, const char *name) {
    char from[PATH_MAX], to[PATH_MAX];
    return cli_join_path(from, folder->draft, name) && cli_join_path(to, folder->options->output_path, name) &&
           cli_merge_tree(from, to);
}

// The index waits outside caves/ until the rest has moved. Each step reaches the disk before the next, so that a power
// cut leaves no index of missing or empty files. One syncfs costs far less than an fsync for each chunk.
static bool move_into_place(cli_folder *folder, int root) {
    const char *output = folder->options->output_path;
    char index[PATH_MAX], new_index[PATH_MAX];
    if (!find_path(folder, output, CLI_INDEX_NAME, index))
        return false;
    char *text = cli_index_merge(folder, index);
    if (!text)
        return false;
    const bool moved = cli_join_path(new_index, folder->draft, CLI_INDEX_NAME) &&
                       cli_write_new_file(new_index, text, strlen(text)) && syncfs(root) == 0 &&
                       !cli_interrupted(NULL) && (!folder->has_images || move_tree(folder, "textures")) &&
                       move_tree(folder, "caves") && syncfs(root) == 0 && rename(new_index, index) == 0;
    if (!moved)
        fail_to_write(folder);
    free(text);
    return moved;
}

// The lock lets several runs, such as one a level, finish into one folder at once without losing each other's chunks.
bool cli_folder_commit(cli_folder *folder) {
    const int root = open(folder->options->output_path, O_RDONLY | O_DIRECTORY);
    if (root < 0)
        return fail_to_write(folder);
    (void)flock(root, LOCK_EX); // some network file systems cannot lock a folder
    const bool moved = move_into_place(folder, root);
    close(root);
    return moved;
}

void cli_folder_discard(cli_folder *folder) {
    if (*folder->draft)
        cli_remove_tree(folder->draft);
    if (folder->created)
        rmdir(folder->options->output_path); // fails unless it is empty
    free(folder->chunks.keys);
}
