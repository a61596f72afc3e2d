#include "folder_textures.h"

#include "report.h"

#include <grotto/textures.h>
#include <jansson.h>
#include <string.h>

bool cli_folder_needs_textures(const cli_folder *folder) {
    return folder->options->output.extras & (GROTTO_EXTRA_BLEND | GROTTO_EXTRA_TEXTURES);
}

// The hash becomes a file's name, so nothing else will do.
static bool read_hash(const char *uri, char hash[GROTTO_IMAGE_HASH_LENGTH + 1]) {
    static const char start[] = "../../textures/";
    if (!uri || strncmp(uri, start, strlen(start)) != 0)
        return false;
    const char *name = uri + strlen(start);
    if (strspn(name, "0123456789abcdef") != GROTTO_IMAGE_HASH_LENGTH)
        return false;
    *(char *)mempcpy(hash, name, GROTTO_IMAGE_HASH_LENGTH) = '\0';
    return true;
}

static bool add_images(cli_folder *folder, json_t *images, cli_image_source *fetch, void *context) {
    const char *kind;
    json_t *uri;
    json_object_foreach(images, kind, uri) {
        char hash[GROTTO_IMAGE_HASH_LENGTH + 1];
        if (!read_hash(json_string_value(uri), hash))
            return cli_fail("The cave's materials name an image that is not in /textures.");
        if (!fetch(context, folder, hash))
            return false;
    }
    return true;
}

bool cli_folder_add_materials(cli_folder *folder, const void *json, size_t size, bool edited, cli_image_source *fetch,
                              void *context) {
    json_t *document = json_loadb(json, size, 0, NULL), *texture;
    bool added = document ? cli_folder_add(folder, CLI_MATERIALS_NAME, json, size)
                          : cli_fail("The cave's materials cannot be read.");
    size_t at;
    json_array_foreach(json_object_get(document, "textures"), at, texture) {
        if (added && (edited || json_is_true(json_object_get(texture, "used"))))
            added = add_images(folder, json_object_get(texture, "images"), fetch, context);
    }
    json_decref(document);
    return added;
}
