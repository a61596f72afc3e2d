// A folder's index.json: which chunks exist, since a static host cannot answer 204, and how they were made.
// Each function that fails has said why.
#pragma once

#include "folder.h"

// Whether this run may add to the index at `path`, which need not exist.
bool cli_index_check(const cli_folder *folder, const char *path);
// The text of that index with this run's chunks and parts added, for the caller to free; or NULL.
char *cli_index_merge(const cli_folder *folder, const char *path);
