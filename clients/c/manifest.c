#include "manifest.h"

#include "problem.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An endless cave has null for X and Z.
static bool read_corner(json_t *json, double no_limit, double corner[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        const json_t *part = json_array_get(json, axis);
        corner[axis] = json_is_number(part) ? json_number_value(part) : no_limit;
    }
    return json_array_size(json) == 3;
}

static bool read_id(const json_t *json, char id[GROTTO_ID_LENGTH + 1]) {
    if (!gr_is_cave_id(json_string_value(json)))
        return false;
    memcpy(id, json_string_value(json), GROTTO_ID_LENGTH + 1);
    return true;
}

static bool read_poi(json_t *json, grotto_poi *poi, grotto_problem *problem) {
    const char *name = NULL, *kind = "chamber";
    json_t *position = NULL, *spawn = NULL, *meta = NULL;
    if (json_unpack(json, "{s:s s?s s:o s:F s?o s?o}", "name", &name, "kind", &kind, "position", &position, "radius",
                    &poi->radius, "spawn", &spawn, "meta", &meta) ||
        !gr_read_point(position, poi->position))
        return false;
    poi->has_spawn = gr_read_point(spawn, poi->spawn);
    poi->name = strdup(name);
    poi->kind = strdup(kind);
    const bool has_meta = meta && !json_is_null(meta);
    poi->meta = has_meta ? json_dumps(meta, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    return (poi->name && poi->kind && (poi->meta || !has_meta)) || gr_problem_no_memory(problem);
}

static bool read_door(json_t *json, grotto_door *door, grotto_problem *problem) {
    const char *name = NULL;
    json_t *position = NULL, *direction = NULL;
    int used = true;
    if (json_unpack(json, "{s?s s:o s:o s:F s:F s?b}", "name", &name, "position", &position, "direction", &direction,
                    "width", &door->width, "height", &door->height, "used", &used) ||
        !gr_read_point(position, door->position) || !gr_read_point(direction, door->direction))
        return false;
    door->used = used;
    door->name = name ? strdup(name) : NULL;
    return door->name || !name || gr_problem_no_memory(problem);
}

static bool read_joins(json_t *poi, grotto_joins *joins, grotto_problem *problem) {
    json_t *opening = json_object_get(poi, "opening"), *piece = json_object_get(poi, "piece");
    json_t *position = NULL, *size = NULL, *doors = NULL;
    joins->has_opening = opening;
    if (!piece)
        return !opening || read_door(opening, &joins->opening, problem);
    if (json_unpack(piece, "{s:o s:o s:F s:o}", "position", &position, "size", &size, "turn", &joins->piece.turn,
                    "doors", &doors) ||
        !gr_read_point(position, joins->piece.position) || !gr_read_point(size, joins->piece.size))
        return false;
    joins->doors = calloc(json_array_size(doors) + 1, sizeof *joins->doors);
    if (!joins->doors)
        return gr_problem_no_memory(problem);
    joins->piece.door_count = json_array_size(doors);
    for (size_t i = 0; i < joins->piece.door_count; i++)
        if (!read_door(json_array_get(doors, i), &joins->doors[i], problem))
            return false;
    return true;
}

static bool read_lists(json_t *pois, json_t *changed, grotto_manifest *manifest, grotto_problem *problem) {
    manifest->pois = calloc(json_array_size(pois) + 1, sizeof *manifest->pois);
    manifest->changed.keys = calloc(json_array_size(changed) + 1, sizeof *manifest->changed.keys);
    manifest->joins = calloc(json_array_size(pois) + 1, sizeof *manifest->joins);
    if (!manifest->pois || !manifest->joins || !manifest->changed.keys)
        return gr_problem_no_memory(problem);
    manifest->poi_count = json_array_size(pois);
    for (size_t i = 0; i < manifest->poi_count; i++)
        if (!read_poi(json_array_get(pois, i), &manifest->pois[i], problem) ||
            !read_joins(json_array_get(pois, i), &manifest->joins[i], problem))
            return false;
    manifest->changed.count = json_array_size(changed);
    return gr_read_chunk_keys(changed, manifest->changed.keys);
}

static bool read_manifest(json_t *json, grotto_manifest *manifest, grotto_problem *problem) {
    json_t *min = NULL, *max = NULL, *pois = NULL, *changed = NULL;
    json_int_t edit_count = 0;
    if (json_unpack(json, "{s:i s:F s:F s:{s:o s:o} s:o s?o s?I}", "generator", &manifest->generator, "voxel_size",
                    &manifest->voxel_size, "chunk_size", &manifest->chunk_size, "bounds", "min", &min, "max", &max,
                    "pois", &pois, "changed", &changed, "edit_count", &edit_count) ||
        !read_id(json_object_get(json, "id"), manifest->id) ||
        !read_id(json_object_get(json, "root"), manifest->root) || !read_corner(min, -INFINITY, manifest->bounds.min) ||
        !read_corner(max, INFINITY, manifest->bounds.max))
        return false;
    manifest->edit_count = (size_t)edit_count;
    read_id(json_object_get(json, "parent"), manifest->parent);
    return read_lists(pois, changed, manifest, problem) &&
           (!json_object_get(json, "yield") || gr_read_report(json, &manifest->report, problem));
}

bool gr_take_manifest(grotto_client *client, bool answered, grotto_manifest *manifest) {
    if (manifest)
        *manifest = (grotto_manifest){0};
    if (!answered)
        return false;
    grotto_manifest result = {0};
    json_t *json = gr_load_answer(client);
    const bool valid = read_manifest(json, &result, &client->problem);
    json_decref(json);
    if (valid && manifest)
        *manifest = result;
    else
        grotto_manifest_free(&result);
    return gr_check_answer(client, valid, "a cave's manifest");
}

void grotto_manifest_free(grotto_manifest *manifest) {
    if (!manifest)
        return;
    for (size_t i = 0; i < manifest->poi_count; i++) {
        free((char *)manifest->pois[i].name);
        free((char *)manifest->pois[i].kind);
        free((char *)manifest->pois[i].meta);
        for (size_t door = 0; door < manifest->joins[i].piece.door_count; door++)
            free((char *)manifest->joins[i].doors[door].name);
        free(manifest->joins[i].doors);
        free((char *)manifest->joins[i].opening.name);
    }
    free(manifest->joins);
    free(manifest->pois);
    free(manifest->changed.keys);
    grotto_client_free(manifest->report);
    *manifest = (grotto_manifest){0};
}
