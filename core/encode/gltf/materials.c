#include "encode/gltf/materials.h"

#include "base/decimal.h"
#include "encode/gltf/images.h"
#include "geology/lithology.h"

#include <string.h>

static const struct {
    const char *name;
    double roughness;
    bool double_sided;
} substances[GR_SUBSTANCES] = {
    [GR_OF_STONE] = {"stone", 0.9, false},      [GR_OF_CALCITE] = {"calcite", 0.42, false},
    [GR_OF_CRYSTAL] = {"crystal", 0.15, false}, [GR_OF_MOSS] = {"moss", 1, true},
    [GR_OF_SEAGRASS] = {"seagrass", 0.7, true}, [GR_OF_ICE] = {"ice", 0.12, false},
    [GR_OF_GLAZE] = {"glaze", 0.35, false},     [GR_OF_SAND] = {"sand", 1, false},
    [GR_OF_FUNGUS] = {"fungus", 0.6, false},    [GR_OF_MYCELIUM] = {"mycelium", 0.7, false},
    [GR_OF_SILK] = {"silk", 0.3, false},
};

static void open_material(gr_json *json, const char *name) {
    gr_json_object(json, NULL);
    gr_json_string(json, "name", name);
}

static void open_surface(gr_json *json, double roughness) {
    gr_json_object(json, "pbrMetallicRoughness");
    gr_json_integer(json, "metallicFactor", 0);
    gr_json_decimal(json, "roughnessFactor", roughness, GR_LATTICE_DECIMALS);
}

// Leaves open the material, and its pbrMetallicRoughness.
static void open_rock(gr_json *json, const char *name, const gr_geology_spec *geology) {
    const gr_lustre *lustre = &gr_lithologies[geology ? geology->rock : GR_ROCK_LIMESTONE].lustre;
    open_material(json, name);
    if (lustre->glow[0] + lustre->glow[1] + lustre->glow[2] > 0)
        gr_json_decimals(json, "emissiveFactor", lustre->glow, 3, GR_LATTICE_DECIMALS);
    open_surface(json, lustre->roughness);
}

void gr_write_rock_material(gr_json *json, const gr_geology_spec *geology) {
    open_rock(json, "rock", geology);
    gr_json_end(json);
    gr_json_end(json);
}

void gr_write_water_material(gr_json *json) {
    open_material(json, "water");
    gr_json_string(json, "alphaMode", "BLEND");
    gr_json_bool(json, "doubleSided", true);
    open_surface(json, 0.05);
    gr_json_end(json);
    gr_json_end(json);
}

void gr_write_lava_material(gr_json *json) {
    open_material(json, "lava");
    gr_json_decimals(json, "emissiveFactor", (double[]){0.72, 0.085, 0.004}, 3, GR_LATTICE_DECIMALS);
    gr_json_bool(json, "doubleSided", true);
    open_surface(json, 0.8);
    gr_json_end(json);
    gr_json_end(json);
}

static void write_texture(gr_json *json, const char *key, uint32_t index) {
    gr_json_object(json, key);
    gr_json_integer(json, "index", index);
    gr_json_end(json);
}

// Textures are numbered in order of facing: a user's picture, or else a generated one and its normal map.
void gr_write_facing_materials(gr_json *json, const gr_geology_spec *geology, bool textured) {
    uint32_t texture = 0;
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++) {
        open_rock(json, gr_facing_names[facing], geology);
        if (textured)
            write_texture(json, "baseColorTexture", texture++);
        gr_json_end(json);
        if (textured && !geology->textures.urls[facing])
            write_texture(json, "normalTexture", texture++);
        gr_json_end(json);
    }
}

void gr_write_prop_material(gr_json *json, gr_substance substance, gr_vec3 glow) {
    const bool glows = gr_dot(glow, glow) > 0;
    char name[32];
    stpcpy(stpcpy(name, glows ? "glowing_" : ""), substances[substance].name);
    open_material(json, name);
    if (glows)
        gr_json_vector(json, "emissiveFactor", glow, 3);
    open_surface(json, substances[substance].roughness);
    gr_json_end(json);
    if (substances[substance].double_sided)
        gr_json_bool(json, "doubleSided", true);
    gr_json_end(json);
}
