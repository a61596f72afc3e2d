// The spec's own materials, and references to any material by name.
#include "base/quote.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/schema.h"

// `diggable` is kept as its opposite, so that the POIs and links that a plan makes from zeros can be dug.
static grotto_status read_diggable(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    GR_TRY(gr_flag_type.read(reader, key, json, owner));
    *(bool *)gr_slot(key, owner) ^= true;
    return GROTTO_OK;
}

static void write_diggable(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_text(&writer->text, *(const bool *)gr_const_slot(key, owner) ? "false" : "true");
}

static void describe_diggable(gr_schema *schema, const gr_key *key) {
    gr_flag_type.describe(schema, key);
}

const gr_type gr_diggable_type = {.read = read_diggable, .write = write_diggable, .describe = describe_diggable};

static const gr_key material_keys[] = {
    {GR_KEY("name", text, gr_material_spec, name), .required = true, .min = 1, .max = GR_MAX_MATERIAL_NAME,
     .about = "Unique, whatever its letter case. The name of a built-in material changes that one."},
    {GR_KEY("color", triple, gr_material_spec, colour), .min = 0, .max = 1,
     .about = "Linear red, green and blue. Left out, the built-in material's, or else grey."},
    {GR_KEY("diggable", diggable, gr_material_spec, undiggable), .fallback = "true",
     .about = "false: no edit digs or paints it."},
    {0},
};
const gr_record gr_material_record = {.name = "material", .keys = material_keys};

// Gives each entry its number. The spec lists only those before it meanwhile, so that a name is not found in itself.
static grotto_status read_materials(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    GR_TRY(gr_list_type.read(reader, key, json, owner));
    gr_spec *spec = owner;
    const uint32_t count = spec->material_count;
    gr_material_spec *listed = spec->materials;
    for (spec->material_count = 0; spec->material_count < count; spec->material_count++) {
        gr_material_spec *own = &listed[spec->material_count];
        gr_enter(reader, NULL, spec->material_count, json_array_get(json, spec->material_count));
        if (gr_same_word(own->name, gr_material_words[0]) || gr_same_word(own->name, ""))
            return gr_refuse_key(reader, "name", "cannot be %s. Choose another.", gr_quoted(reader, own->name));
        if (!gr_find_material(spec, own->name, &own->number))
            own->number = gr_material_count(spec);
        for (uint32_t at = 0; at < spec->material_count; at++)
            if (listed[at].number == own->number)
                return gr_refuse_key(reader, "name", "is %s, as is that of materials[%u]. Each needs its own name.",
                                     gr_quoted(reader, own->name), at);
        gr_leave(reader);
    }
    return GROTTO_OK;
}

static void write_materials(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_list_type.write(writer, key, owner);
}

const gr_type gr_materials_type = {.read = read_materials, .write = write_materials, .describe = gr_describe_list};

const char *gr_nearest_material(const gr_spec *spec, const char *name) {
    gr_nearest_word nearest = {0};
    for (uint32_t number = 0, count = gr_material_count(spec); number < count; number++)
        gr_offer_word(&nearest, name, gr_material_name(spec, number));
    return nearest.word;
}

static grotto_status read_material(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    const char *name = json_string_value(json);
    if (!name)
        return gr_refuse_type(reader, json, "a material's name");
    if (gr_find_material(reader->spec, name, gr_slot(key, owner)))
        return GROTTO_OK;
    return gr_refuse(reader, "is %s, which is neither built in nor listed in materials. The nearest is %s.",
                     gr_quoted(reader, name), gr_quoted(reader, gr_nearest_material(reader->spec, name)));
}

static void write_material(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_json_string(&writer->text, gr_material_name(writer->spec, *(const uint32_t *)gr_const_slot(key, owner)));
}

static void describe_material(gr_schema *schema, const gr_key *key) {
    gr_describe_word_or(schema, key, gr_material_words + 1, gr_describe_string);
}

const gr_type gr_material_type = {.read = read_material, .write = write_material, .describe = describe_material};

static grotto_status read_or_native(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    if (json_is_string(json) && gr_same_word(json_string_value(json), gr_material_words[0])) {
        *(uint32_t *)gr_slot(key, owner) = 0;
        return GROTTO_OK;
    }
    GR_TRY(read_material(reader, key, json, owner));
    ++*(uint32_t *)gr_slot(key, owner);
    return GROTTO_OK;
}

static void write_or_native(gr_writer *writer, const gr_key *key, const void *owner) {
    const uint32_t kept = *(const uint32_t *)gr_const_slot(key, owner);
    gr_buffer_json_string(&writer->text, kept ? gr_material_name(writer->spec, kept - 1) : gr_material_words[0]);
}

static void describe_or_native(gr_schema *schema, const gr_key *key) {
    gr_describe_word_or(schema, key, gr_material_words, gr_describe_string);
}

const gr_type gr_material_or_native_type = {
    .read = read_or_native, .write = write_or_native, .describe = describe_or_native};
