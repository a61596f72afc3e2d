#include "encode/texture/list.h"

#include "base/json_writer.h"
#include "encode/texture/store.h"
#include "geology/materials.h"

enum {
    DECIMALS = 4
};

static const double wet_roughness = 0.24; // that of a film of water on stone

static void write_images(gr_json *json, gr_texture texture) {
    gr_json_object(json, "images");
    for (gr_map_kind kind = 0; kind < GR_MAP_KINDS; kind++)
        gr_json_string(json, gr_map_names[kind], gr_uri_of_image(texture, kind, GR_DOCUMENT_DEPTH).text);
    gr_json_end(json);
}

static void write_material(gr_json *json, const gr_spec *spec, const gr_material_table *table, uint32_t number) {
    const gr_texture texture = gr_material_texture(spec, number);
    const float *colour = table->rows[number].colours[1];
    gr_json_line(json);
    gr_json_object(json, NULL);
    gr_json_integer(json, "number", number);
    gr_json_string(json, "name", gr_material_name(spec, number));
    gr_json_vector(json, "color", (gr_vec3){colour[0], colour[1], colour[2]}, DECIMALS);
    gr_json_number(json, "roughness", gr_textures[texture].roughness);
    gr_json_bool(json, "diggable", !table->undiggable[number]);
    gr_json_integer(json, "texture", texture);
    write_images(json, texture);
    gr_json_end(json);
}

static void write_texture(gr_json *json, gr_texture texture, bool used) {
    const gr_texture_row *row = &gr_textures[texture];
    gr_json_line(json);
    gr_json_object(json, NULL);
    gr_json_integer(json, "number", texture);
    gr_json_string(json, "name", row->name);
    gr_json_bool(json, "used", used);
    gr_json_number(json, "size", row->size);
    gr_json_number(json, "depth", row->depth);
    if (row->broad == GR_NO_TEXTURE)
        gr_json_null(json, "broad");
    else
        gr_json_integer(json, "broad", row->broad);
    gr_json_integer(json, "level", row->level);
    gr_json_number(json, "roughness", row->roughness);
    gr_json_number(json, "metallic", row->metallic);
    gr_json_number(json, "bleach", row->bleach);
    gr_json_numbers(json, "emission", row->emission, 3);
    gr_json_object(json, "wet");
    gr_json_number(json, "shade", row->wet_shade);
    gr_json_number(json, "roughness", gr_min(row->roughness, wet_roughness));
    gr_json_end(json);
    write_images(json, texture);
    gr_json_end(json);
}

// Adds the liquids', and those that the others name. A texture names only itself and later ones.
static uint32_t used_textures(const gr_spec *spec, uint32_t set) {
    GR_EACH_BIOME(biome, spec)
        set |= 1U << (biome->water.liquid == GR_LAVA ? GR_TEXTURE_LAVA : GR_TEXTURE_WATER);
    for (gr_texture texture = 0; texture < GR_TEXTURES; texture++) {
        const gr_texture_row *row = &gr_textures[texture];
        if (set >> texture & 1)
            set |= 1U << row->level | (row->broad == GR_NO_TEXTURE ? 0 : 1U << row->broad);
    }
    return set;
}

void gr_write_material_list(const gr_spec *spec, const gr_look *look, gr_buffer *file) {
    gr_material_table table;
    gr_material_table_make(spec, &table);
    const uint32_t used = used_textures(spec, look->natural_textures);
    gr_json json = {.text = file};
    gr_json_object(&json, NULL);
    gr_json_integer(&json, "period", GR_TEXTURE_PERIOD);
    gr_json_integer(&json, "side", GR_TILE);
    gr_json_number(&json, "mean", GR_TEXTURE_MEAN);
    gr_json_integer(&json, "blended", GR_BLENDED_TEXTURES);
    gr_json_object(&json, "liquids");
    gr_json_integer(&json, "water", GR_TEXTURE_WATER);
    gr_json_integer(&json, "lava", GR_TEXTURE_LAVA);
    gr_json_end(&json);
    gr_json_list(&json, "materials");
    for (uint32_t number = 0, count = gr_material_count(spec); number < count; number++)
        write_material(&json, spec, &table, number);
    gr_json_end(&json);
    gr_json_list(&json, "textures");
    for (gr_texture texture = 0; texture < GR_TEXTURES; texture++)
        write_texture(&json, texture, used >> texture & 1);
    gr_json_end(&json);
    gr_json_end(&json);
    gr_buffer_text(file, "\n");
}
