#include "resources/manifest.h"

#include "common/memory.h"

#include <math.h>

// With the fewest of 15 and 17 digits that read back as the same number; null for an endless bound.
static void add_number(text *json, double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value)
        snprintf(digits, sizeof digits, "%.17g", value);
    text_add(json, isfinite(value) ? digits : "null");
}

static void add_point(text *json, const char *before, const double point[3]) {
    text_add(json, before);
    for (int axis = 0; axis < 3; axis++) {
        text_add(json, axis ? "," : "[");
        add_number(json, point[axis]);
    }
    text_add(json, "]");
}

static void add_poi(text *json, const grotto_poi *poi) {
    text_add(json, "{\"name\":");
    text_add_json(json, poi->name);
    text_add(json, ",\"kind\":");
    text_add_json(json, poi->kind);
    add_point(json, ",\"position\":", poi->position);
    text_add(json, ",\"radius\":");
    add_number(json, poi->radius);
    if (poi->has_spawn)
        add_point(json, ",\"spawn\":", poi->spawn);
    else
        text_add(json, ",\"spawn\":null");
    if (poi->meta)
        text_format(json, ",\"meta\":%s", poi->meta);
    text_add(json, "}");
}

void manifest_write_plan_members(const grotto_cave *cave, text *json) {
    grotto_cave_info info = grotto_cave_describe(cave);
    text_add(json, "\"voxel_size\":");
    add_number(json, info.voxel_size);
    text_add(json, ",\"chunk_size\":");
    add_number(json, info.chunk_size);
    text_format(json, ",\"endless\":%s", info.endless ? "true" : "false");
    text_add(json, ",\"water_level\":");
    add_number(json, info.water_level);
    add_point(json, ",\"bounds\":{\"min\":", info.bounds.min);
    add_point(json, ",\"max\":", info.bounds.max);
    text_add(json, "},\"pois\":[");
    for (size_t i = 0; i < info.poi_count; i++) {
        grotto_poi poi = grotto_cave_poi(cave, i);
        text_add(json, i ? "," : "");
        add_poi(json, &poi);
    }
    text_add(json, "]");
}

static void add_urls(text *json, const cave_id *id) {
    static const char *const urls[][2] = {
        {"self", ""},           {"spec", "/spec"},       {"glb", "/mesh.glb"},
        {"gltf", "/mesh.gltf"}, {"obj", "/mesh.obj"},    {"chunk", "/chunks/{lod}/{x}/{y}/{z}.glb"},
        {"chunks", "/chunks"},  {"graph", "/graph"},     {"map", "/map.svg"},
        {"edits", "/edits"},    {"changes", "/changes"}, {"props", "/props.glb"},
    };
    text_add(json, "\"urls\":");
    for (size_t i = 0; i < COUNT_OF(urls); i++)
        text_format(json, "%c\"%s\":\"/caves/%s%s\"", i ? ',' : '{', urls[i][0], id->text, urls[i][1]);
    text_add(json, "},");
}

static void add_changed(text *json, const footprint *print) {
    text_add(json, "\"changed\":[");
    for (size_t i = 0; i < print->finest_count; i++) {
        const grotto_chunk_key *key = &print->touches[i].key;
        if (i == 0 || chunk_key_compare(key, &print->touches[i - 1].key) != 0)
            text_format(json, "%s[%d,%d,%d]", i ? "," : "", key->x, key->y, key->z);
    }
    text_add(json, "],");
}

grotto_bytes manifest_write(const cave_record *record, const plan *made, const footprint *changed) {
    text json = {0};
    text_format(&json, "{\"id\":\"%s\",\"generator\":%d,\"root\":\"%s\",\"edit_count\":%u,\"parent\":", record->id.text,
                record->generator, record->root.text, record->edit_count);
    text_add_json(&json, record->parent.text[0] ? record->parent.text : NULL);
    text_add(&json, ",");
    if (changed)
        add_changed(&json, changed);
    add_urls(&json, &record->id);
    text_add_bytes(&json, made->manifest_members.data, made->manifest_members.size);
    text_add(&json, "}\n");
    return text_take(&json);
}
