// Objects: matching a user's keys to a record's table, and filling in defaults.
#include "base/quote.h"
#include "spec/reader.h"
#include "spec/schema.h"
#include "spec/types/members.h"

#include <string.h>

static const gr_record *variant_with_key(const gr_record *record, const char *name) {
    for (const gr_record *const *variant = record->variants; variant && *variant; variant++)
        for (const gr_key *key = (*variant)->keys; key->name; key++)
            if (gr_same_word(key->name, name))
                return *variant;
    return NULL;
}

static grotto_status refuse_unknown(gr_reader *reader, const gr_members *list, const char *spelling) {
    const char *choices = "";
    gr_nearest_word nearest = {"", SIZE_MAX};
    for (size_t i = 0; i < list->count; i++) {
        gr_offer_word(&nearest, spelling, list->items[i].key->name);
        choices = gr_choices(reader, choices, list->items[i].key->name, i + 1 == list->count);
    }
    if (2 * nearest.distance < strlen(nearest.word))
        return gr_refuse(reader, "is not a known key. Did you mean %s?", nearest.word);
    return gr_refuse(reader, "is not a known key. The nearest is %s; use %s.", nearest.word, choices);
}

// Notes the current value in `given`, at the index of its member.
static grotto_status match_key(gr_reader *reader, const gr_record *record, const gr_members *list, gr_step *given) {
    const gr_step *step = &reader->path[reader->depth];
    for (size_t i = 0; i < list->count; i++) {
        if (!gr_same_word(step->key, list->items[i].key->name))
            continue;
        if (given[i].key)
            return gr_refuse(reader, "is given twice: %s is the same key.", gr_quoted(reader, given[i].key));
        given[i] = *step;
        return GROTTO_OK;
    }
    const gr_record *other = variant_with_key(record, step->key);
    if (!other)
        return refuse_unknown(reader, list, step->key);
    // A serialiser with one class for all variants writes the others' keys as null.
    if (json_is_null(step->json))
        return GROTTO_OK;
    return gr_refuse(reader, "belongs to another %s, such as %s.", record->keys->name, other->name);
}

static grotto_status match_keys(gr_reader *reader, const gr_record *record, const gr_members *list, json_t *json,
                                gr_step *given) {
    memset(given, 0, list->count * sizeof *given);
    const char *spelling = NULL;
    json_t *member = NULL;
    json_object_foreach(json, spelling, member) {
        gr_enter(reader, spelling, 0, member);
        GR_TRY(match_key(reader, record, list, given));
        gr_leave(reader);
    }
    return GROTTO_OK;
}

grotto_status gr_read_default(gr_reader *reader, const gr_key *key, const char *text, void *value) {
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json)
        return gr_no_memory(reader->error);
    gr_enter(reader, key->name, 0, json);
    const grotto_status status = key->type->read(reader, key, json, value);
    gr_leave(reader);
    json_decref(json);
    return status;
}

static grotto_status read_member(gr_reader *reader, gr_member member, gr_step given, void *value) {
    const gr_key *key = member.key;
    if (given.json && !json_is_null(given.json)) {
        gr_enter(reader, given.key, 0, given.json);
        GR_TRY(key->type->read(reader, key, given.json, value));
        gr_leave(reader);
        return GROTTO_OK;
    }
    if (key->required)
        return gr_refuse(reader, "needs the key \"%s\".", key->name);
    if (key->fallback)
        return gr_read_default(reader, key, gr_default_of(member, gr_document_generator(reader->spec)), value);
    if (key->type->leave_out)
        key->type->leave_out(key, value);
    return GROTTO_OK;
}

static const char *variant_choices(gr_reader *reader, const gr_record *record) {
    const char *choices = "";
    for (const gr_record *const *variant = record->variants; *variant; variant++)
        choices = gr_choices(reader, choices, (*variant)->name, !variant[1]);
    return choices;
}

// The tag decides which keys are known, so it is read before them.
static grotto_status choose_variant(gr_reader *reader, const gr_record *record, void *value) {
    const gr_key *tag = record->keys;
    json_t *json = gr_enter_key(reader, tag->name);
    if (json)
        GR_TRY(tag->type->read(reader, tag, json, value));
    gr_leave(reader);
    return json ? GROTTO_OK
                : gr_refuse(reader, "needs the key \"%s\": %s.", tag->name, variant_choices(reader, record));
}

grotto_status gr_read_record(gr_reader *reader, const gr_record *record, json_t *json, void *value) {
    if (!json_is_object(json))
        return gr_refuse_type(reader, json, "an object");
    if (record->variants)
        GR_TRY(choose_variant(reader, record, value));
    const gr_record *variant = gr_variant_of(record, value);
    gr_members list;
    gr_list_members(record, variant, &list);
    gr_step given[GR_MOST_KEYS];
    GR_TRY(match_keys(reader, record, &list, json, given));
    for (size_t i = 0; i < list.count; i++)
        GR_TRY(read_member(reader, list.items[i], given[i], value));
    if (variant && variant->check)
        GR_TRY(variant->check(reader, value));
    return record->check ? record->check(reader, value) : GROTTO_OK;
}

grotto_status gr_read_changes(gr_reader *reader, const gr_record *record, json_t *json, void *value, uint64_t *keys) {
    if (!json_is_object(json))
        return gr_refuse_type(reader, json, "an object");
    gr_members list;
    gr_list_members(record, NULL, &list);
    gr_step given[GR_MOST_KEYS];
    GR_TRY(match_keys(reader, record, &list, json, given));
    *keys = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (!given[i].json || json_is_null(given[i].json))
            continue;
        GR_TRY(read_member(reader, list.items[i], given[i], value));
        *keys |= UINT64_C(1) << i;
    }
    return GROTTO_OK;
}

static grotto_status read_object(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    return gr_read_record(reader, key->record, json, gr_slot(key, owner));
}

static void write_object(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_write_record(writer, key->record, gr_const_slot(key, owner));
}

void gr_describe_object(gr_schema *schema, const gr_key *key) {
    gr_describe_reference(schema, key->record);
}

const gr_type gr_object_type = {.read = read_object, .write = write_object, .describe = gr_describe_object};

static grotto_status read_defaults(gr_reader *reader, const gr_key *key, void *owner) {
    json_t *empty = json_object();
    const grotto_status status = empty ? read_object(reader, key, empty, owner) : gr_no_memory(reader->error);
    json_decref(empty);
    return status;
}

grotto_status gr_read_switch(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    if (json_is_boolean(json))
        return json_is_true(json) ? read_defaults(reader, key, owner) : GROTTO_OK;
    if (!json_is_object(json))
        return gr_refuse_type(reader, json, "an object, true or false");
    return read_object(reader, key, json, owner);
}

void gr_describe_switch(gr_schema *schema, const gr_key *key) {
    gr_describe_either(schema, key, gr_describe_object, gr_flag_type.describe);
}

static grotto_status read_enabled(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    *(bool *)gr_slot(key, owner) = !json_is_false(json);
    return gr_read_switch(reader, key, json, owner);
}

static void write_switch(gr_writer *writer, const gr_key *key, const void *owner) {
    if (*(const bool *)gr_const_slot(key, owner))
        write_object(writer, key, owner);
    else
        gr_buffer_text(&writer->text, "false");
}

const gr_type gr_switch_type = {.read = read_enabled, .write = write_switch, .describe = gr_describe_switch};

static grotto_status read_tag(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    const char *words[GR_MOST_KEYS] = {0};
    for (size_t i = 0; key->record->variants[i]; i++)
        words[i] = key->record->variants[i]->name;
    return gr_read_word(reader, words, json, gr_slot(key, owner));
}

static void write_tag(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_json_string(&writer->text, key->record->variants[*(const uint32_t *)gr_const_slot(key, owner)]->name);
}

// It needs no `describe`: the schema writes each variant separately, with its tag as a constant.
const gr_type gr_tag_type = {.read = read_tag, .write = write_tag};
