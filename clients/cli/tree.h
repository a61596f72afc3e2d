// Trees of files. Each function that fails leaves the cause in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

bool cli_join_path(char path[PATH_MAX], const char *folder, const char *name);
// Makes the folders above it too.
bool cli_write_new_file(char *path, const void *bytes, size_t size);
// Renames `from` to `to`; where both are folders with something in them, it does so for each entry.
bool cli_merge_tree(const char *from, const char *to);
void cli_remove_tree(const char *path);
