// A cave's manifest.
#include "base/json_writer.h"
#include "pipeline/cave.h"

#include <grotto/manifest.h>
#include <grotto/pieces.h>
#include <string.h>

static void write_changed(gr_json *json, grotto_chunk_list changed) {
    gr_json_list(json, "changed");
    for (size_t i = 0; i < changed.count; i++) {
        gr_json_list(json, NULL);
        gr_json_integer(json, NULL, changed.keys[i].x);
        gr_json_integer(json, NULL, changed.keys[i].y);
        gr_json_integer(json, NULL, changed.keys[i].z);
        gr_json_end(json);
    }
    gr_json_end(json);
}

static void write_urls(gr_json *json, const char *id) {
    static const struct {
        const char *name, *path;
    } urls[] = {
        {"self", ""},           {"spec", "/spec"},       {"glb", "/mesh.glb"},
        {"gltf", "/mesh.gltf"}, {"obj", "/mesh.obj"},    {"chunk", "/chunks/{lod}/{x}/{y}/{z}.glb"},
        {"chunks", "/chunks"},  {"graph", "/graph"},     {"map", "/map.svg"},
        {"edits", "/edits"},    {"changes", "/changes"}, {"props", "/props.glb"},
    };
    gr_json_object(json, "urls");
    for (size_t i = 0; i < sizeof urls / sizeof *urls; i++) {
        char url[128];
        snprintf(url, sizeof url, "/caves/%s%s", id, urls[i].path);
        gr_json_string(json, urls[i].name, url);
    }
    gr_json_end(json);
}

// To a tenth of a millimetre, and for a direction, as fine over the longest side.
static void write_door(gr_json *json, const char *key, const grotto_door *door) {
    gr_json_object(json, key);
    if (door->name)
        gr_json_string(json, "name", door->name);
    gr_json_vector(json, "position", gr_vec3_of(door->position), 4);
    gr_json_vector(json, "direction", gr_vec3_of(door->direction), 6);
    gr_json_decimal(json, "width", door->width, 4);
    gr_json_decimal(json, "height", door->height, 4);
    if (door->name)
        gr_json_bool(json, "used", door->used);
    gr_json_end(json);
}

static void write_joins(gr_json *json, const grotto_cave *cave, size_t poi) {
    grotto_piece_info piece;
    grotto_door door;
    if (grotto_cave_opening(cave, poi, &door))
        write_door(json, "opening", &door);
    if (!grotto_cave_piece(cave, poi, &piece))
        return;
    gr_json_object(json, "piece");
    gr_json_numbers(json, "position", piece.position, 3);
    gr_json_numbers(json, "size", piece.size, 3);
    gr_json_number(json, "turn", piece.turn);
    gr_json_list(json, "doors");
    for (size_t at = 0; grotto_cave_door(cave, poi, at, &door); at++)
        write_door(json, NULL, &door);
    gr_json_end(json);
    gr_json_end(json);
}

static void write_poi(gr_json *json, const grotto_cave *cave, size_t index) {
    const grotto_poi poi = grotto_cave_poi(cave, index);
    gr_json_object(json, NULL);
    gr_json_string(json, "name", poi.name);
    gr_json_string(json, "kind", poi.kind);
    gr_json_numbers(json, "position", poi.position, 3);
    gr_json_number(json, "radius", poi.radius);
    if (poi.has_spawn)
        gr_json_numbers(json, "spawn", poi.spawn, 3);
    else
        gr_json_null(json, "spawn");
    write_joins(json, cave, index);
    if (poi.meta)
        gr_json_raw(json, "meta", poi.meta, strlen(poi.meta));
    gr_json_end(json);
}

static void write_shared(gr_json *json, const grotto_cave *cave) {
    const grotto_cave_info info = grotto_cave_describe(cave);
    gr_json_number(json, "voxel_size", info.voxel_size);
    gr_json_number(json, "chunk_size", info.chunk_size);
    gr_json_bool(json, "endless", info.endless);
    gr_json_number(json, "water_level", info.water_level);
    gr_json_object(json, "bounds");
    gr_json_numbers(json, "min", info.bounds.min, 3);
    gr_json_numbers(json, "max", info.bounds.max, 3);
    gr_json_end(json);
    gr_json_list(json, "pois");
    for (size_t i = 0; i < info.poi_count; i++)
        write_poi(json, cave, i);
    gr_json_end(json);
}

grotto_status grotto_cave_write_manifest_shared(const grotto_cave *cave, grotto_bytes *json, grotto_error *error) {
    gr_buffer text = {0};
    gr_json shared = {.text = &text};
    gr_json_object(&shared, NULL);
    write_shared(&shared, cave);
    gr_json_end(&shared);
    return gr_buffer_finish(&text, json, error);
}

grotto_status grotto_cave_write_manifest(const grotto_cave *cave, const grotto_manifest_def *def, grotto_bytes *json,
                                         grotto_error *error) {
    gr_buffer text = {0};
    gr_json manifest = {.text = &text};
    gr_json_object(&manifest, NULL);
    gr_json_string(&manifest, "id", def->id);
    gr_json_integer(&manifest, "generator", grotto_spec_generator(cave->spec));
    gr_json_string(&manifest, "root", def->root);
    gr_json_integer(&manifest, "edit_count", (int64_t)def->edit_count);
    gr_json_string(&manifest, "parent", def->parent && *def->parent ? def->parent : NULL);
    if (def->changed)
        write_changed(&manifest, *def->changed);
    write_urls(&manifest, def->id);
    if (def->shared.size)
        gr_json_members(&manifest, def->shared.data, def->shared.size);
    else
        write_shared(&manifest, cave);
    gr_json_end(&manifest);
    gr_buffer_text(&text, "\n");
    return gr_buffer_finish(&text, json, error);
}
