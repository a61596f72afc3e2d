#include "tree.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool cli_join_path(char path[PATH_MAX], const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

// The path is cut at its last slash for a moment.
static bool make_parent(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash)
        return false;
    *slash = '\0';
    const bool made = mkdir(path, 0777) == 0 || (errno == ENOENT && make_parent(path) && mkdir(path, 0777) == 0);
    *slash = '/';
    return made;
}

bool cli_write_new_file(char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file && errno == ENOENT && make_parent(path))
        file = fopen(path, "wb");
    if (!file)
        return false;
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool cli_merge_tree(const char *from, const char *to) {
    if (rename(from, to) == 0)
        return true;
    // ENOTDIR is what a symbolic link to a folder gives.
    DIR *folder = errno == ENOTEMPTY || errno == EEXIST || errno == ENOTDIR ? opendir(from) : NULL;
    if (!folder)
        return false;
    bool moved = true;
    for (const struct dirent *entry; moved && (errno = 0, entry = readdir(folder));) {
        char source[PATH_MAX], target[PATH_MAX];
        moved = *entry->d_name == '.' || (cli_join_path(source, from, entry->d_name) &&
                                          cli_join_path(target, to, entry->d_name) && cli_merge_tree(source, target));
    }
    const int cause = errno;
    closedir(folder);
    errno = cause;
    return moved && !cause;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void cli_remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
