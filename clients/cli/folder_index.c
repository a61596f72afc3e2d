#include "folder_index.h"

#include "report.h"

#include <errno.h>
#include <grotto/names.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    INDEX_VERSION = 1,
};

static json_t *pack_names(const char *const *names, uint32_t set) {
    json_t *list = json_array();
    for (size_t bit = 0; names[bit]; bit++)
        if (set >> bit & 1 && json_array_append_new(list, json_string(names[bit]))) {
            json_decref(list);
            return NULL;
        }
    return list;
}

// What the API takes as a query, which a file's path cannot carry.
static json_t *pack_output(grotto_output output) {
    return json_pack("{so so ss?}", "layers", pack_names(grotto_layer_names(), output.layers), "extras",
                     pack_names(grotto_extra_names(), output.extras), "compression", output.meshopt ? "meshopt" : NULL);
}

static json_t *pack_point(const double point[3]) {
    return json_pack("[fff]", point[0], point[1], point[2]);
}

static json_t *pack_part(const cli_folder *folder, int32_t lod) {
    const grotto_selection *part = &folder->options->selection;
    if (part->extent == GROTTO_IN_BOX)
        return json_pack("{si so so ss}", "lod", lod, "min", pack_point(part->box.min), "max",
                         pack_point(part->box.max), "graph", folder->graph_name);
    if (part->extent == GROTTO_IN_SPHERE)
        return json_pack("{si so sf ss}", "lod", lod, "center", pack_point(part->center), "radius", part->radius,
                         "graph", folder->graph_name);
    return json_pack("{si ss}", "lod", lod, "graph", folder->graph_name);
}

static bool fail_as_damaged(const char *path) {
    return cli_fail("%s is not an index that this version can add to. Remove its folder, or give -o another.", path);
}

static bool check_old(const json_t *old, const json_t *fresh, const char *path) {
    if (!json_equal(json_object_get(old, "version"), json_object_get(fresh, "version")) ||
        !json_is_array(json_object_get(old, "parts")) || !json_is_array(json_object_get(old, "chunks")))
        return fail_as_damaged(path);
    return json_equal(json_object_get(old, "output"), json_object_get(fresh, "output")) ||
           cli_fail("%s lists this cave with other --layers, --extras or --meshopt. Give -o another folder.", path);
}

// The index at `path`, or an empty one if there is none.
static json_t *load(const cli_folder *folder, const char *path) {
    json_t *fresh = json_pack("{si ss so sn s[] s[]}", "version", INDEX_VERSION, "id", folder->id, "output",
                              pack_output(folder->options->output), "props", "parts", "chunks");
    if (!fresh) {
        (void)cli_fail_no_memory();
        return NULL;
    }
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return fresh;
    json_error_t error;
    json_t *old = json_load_file(path, 0, &error);
    const bool fits = !old && json_error_code(&error) == json_error_cannot_open_file
                          ? cli_fail("%s cannot be read: %s.", path, strerror(errno))
                          : check_old(old, fresh, path);
    json_decref(fresh);
    if (fits)
        return old;
    json_decref(old);
    return NULL;
}

bool cli_index_check(const cli_folder *folder, const char *path) {
    json_t *index = load(folder, path);
    const bool fits = index != NULL;
    json_decref(index);
    return fits;
}

static bool add_parts(const cli_folder *folder, json_t *parts) {
    for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++) {
        if (!(folder->options->levels >> lod & 1))
            continue;
        json_t *part = pack_part(folder, lod);
        size_t at = 0;
        while (at < json_array_size(parts) && !json_equal(json_array_get(parts, at), part))
            at++;
        if (at < json_array_size(parts))
            json_decref(part);
        else if (json_array_append_new(parts, part))
            return cli_fail_no_memory();
    }
    return true;
}

static bool add_chunks(const cli_folder *folder, json_t *chunks, const char *path) {
    cli_key_set all = {0};
    bool added = true;
    for (size_t i = 0; added && i < json_array_size(chunks); i++) {
        grotto_chunk_key key;
        added = json_unpack(json_array_get(chunks, i), "[iiii!]", &key.lod, &key.x, &key.y, &key.z) != 0
                    ? fail_as_damaged(path)
                    : cli_key_set_add(&all, key) || cli_fail_no_memory();
    }
    for (size_t i = 0; added && i < folder->chunks.count; i++)
        added = cli_key_set_add(&all, folder->chunks.keys[i]) || cli_fail_no_memory();
    cli_key_set_sort(&all);
    json_array_clear(chunks);
    for (size_t i = 0; added && i < all.count; i++) {
        const grotto_chunk_key key = all.keys[i];
        added = json_array_append_new(chunks, json_pack("[iiii]", key.lod, key.x, key.y, key.z)) == 0 ||
                cli_fail_no_memory();
    }
    free(all.keys);
    return added;
}

char *cli_index_merge(const cli_folder *folder, const char *path) {
    json_t *index = load(folder, path);
    char *text = NULL;
    if (index && add_parts(folder, json_object_get(index, "parts")) &&
        add_chunks(folder, json_object_get(index, "chunks"), path)) {
        if (!folder->has_props || json_object_set_new(index, "props", json_string(CLI_PROPS_NAME)) == 0)
            text = json_dumps(index, JSON_COMPACT);
        if (!text)
            (void)cli_fail_no_memory();
    }
    json_decref(index);
    return text;
}
