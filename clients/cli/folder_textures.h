// materials.json and its images, for a folder whose chunks need them.
#pragma once

#include "folder.h"

#define CLI_MATERIALS_NAME "materials.json"

// Gives an image to cli_folder_add_image. False after saying why.
typedef bool cli_image_source(void *context, cli_folder *folder, const char *hash);

bool cli_folder_needs_textures(const cli_folder *folder);
// Adds the document, and the images of the textures that it marks as used. Edits may paint any other, so a cave that
// is `edited` gets them all.
bool cli_folder_add_materials(cli_folder *folder, const void *json, size_t size, bool edited, cli_image_source *fetch,
                              void *context);
