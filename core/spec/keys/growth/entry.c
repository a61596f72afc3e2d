// An entry of `growth`: its type, and the keys and limits that several types have.
#include "base/number.h"
#include "base/quote.h"
#include "spec/keys/growth/keys.h"
#include "spec/schema.h"

const char *const gr_growth_traverses[] = {"walk", "any", NULL};
const char *const gr_growth_profiles[] = {"seeded", GR_PROFILES(GR_ROW_WORD) NULL};
const gr_key gr_growth_name_item = {.type = &gr_poi_type};

static grotto_status read_within(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_growth_spec *growth = owner;
    growth->has_within = true;
    GR_TRY(gr_object_type.read(reader, key, json, owner));
    if (reader->spec->has_bounds && !gr_boxes_overlap(growth->within, reader->spec->bounds))
        return gr_refuse(reader, "is outside the bounds.");
    return gr_add_content(reader, growth->within);
}

static void write_within(gr_writer *writer, const gr_key *key, const void *owner) {
    if (((const gr_growth_spec *)owner)->has_within)
        gr_object_type.write(writer, key, owner);
}

const gr_type gr_within_type = {.read = read_within, .write = write_within, .describe = gr_describe_object};

static const char *const places[] = {"chambers", "passages", NULL};

static grotto_status read_from(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_growth_spec *growth = owner;
    growth->from = GR_FROM_NAMED;
    if (json_is_array(json))
        return gr_list_type.read(reader, key, json, owner);
    const char *word = json_string_value(json);
    for (growth->from = 0; word && places[growth->from]; growth->from++)
        if (gr_same_word(word, places[growth->from]))
            return GROTTO_OK;
    return gr_refuse(reader, "must be chambers, passages or a list of POI names, not %s.",
                     word ? gr_quoted(reader, word) : gr_json_kind(json));
}

static void write_from(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_growth_spec *growth = owner;
    if (growth->from == GR_FROM_NAMED)
        gr_list_type.write(writer, key, owner);
    else
        gr_buffer_json_string(&writer->text, places[growth->from]);
}

static void describe_from(gr_schema *schema, const gr_key *key) {
    gr_describe_word_or(schema, key, places, gr_describe_list);
}

const gr_type gr_from_type = {.read = read_from, .write = write_from, .describe = describe_from};

grotto_status gr_require_an_end(gr_reader *reader, const char *why) {
    if (!reader->spec->endless)
        return GROTTO_OK;
    return gr_refuse_key(
        reader, "type", "cannot work in an endless cave: %s. Use lsystem, dla or rooms, or give the cave an end.", why);
}

grotto_status gr_limit_trees(gr_reader *reader, const gr_growth_spec *growth, double steps, const char *remedy) {
    const bool regional = reader->spec->endless && growth->from != GR_FROM_NAMED;
    const double most_steps = regional ? 1000 : 10000, most_metres = 5 * most_steps;
    steps *= gr_growth_count(growth);
    if (steps <= most_steps && steps * growth->step <= most_metres)
        return GROTTO_OK;
    return gr_refuse_excess(
        reader, "may grow %s steps, or %s m; the limit is %.0f steps and %.0f m%s. Use %s, or a lower count.",
        gr_number(steps).text, gr_number(ceil(steps * growth->step)).text, most_steps, most_metres,
        regional ? " in each region of an endless cave" : "", remedy);
}

#define RECORD(name) &gr_##name##_record,
static const gr_record *const methods[] = {GR_GROWTH_METHODS(RECORD) NULL};

const char *gr_growth_name(const gr_growth_spec *growth) {
    return methods[growth->type]->name;
}

static const gr_key growth_keys[] = {
    {GROWTH_KEY("type", tag, type), .required = true, .record = &gr_growth_record, .about = "The method."},
    {GROWTH_KEY("variation", count, variation), .fallback = "0", .min = 0, .max = 1000000,
     .about = "Another number grows this entry differently from the same seed."},
    {0},
};

const gr_record gr_growth_record = {.name = "growth", .keys = growth_keys, .variants = methods};
