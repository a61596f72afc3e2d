#include "spec/schema.h"

#include "spec/keys/keys.h"
#include "spec/types/members.h"

#include <string.h>

// NULL past the last.
static const gr_record *referred_record(const gr_schema *schema, size_t index) {
    return index < schema->records.size / sizeof(void *) ? ((const gr_record **)schema->records.data)[index] : NULL;
}

void gr_describe_reference(gr_schema *schema, const gr_record *record) {
    char pointer[64];
    snprintf(pointer, sizeof pointer, "#/$defs/%s", record->name);
    gr_json_string(&schema->json, "$ref", pointer);
    for (size_t i = 0; referred_record(schema, i); i++)
        if (referred_record(schema, i) == record)
            return;
    gr_buffer_append(&schema->records, &record, sizeof(void *));
}

// A schema has one `default`, and strict validators refuse keywords of our own, so older defaults go in the words.
static void write_description(gr_schema *schema, gr_member member) {
    gr_buffer text = {0};
    gr_buffer_text(&text, member.key->about);
    for (uint32_t generator = GROTTO_GENERATOR; generator > 1; generator--) {
        const char *earlier = gr_default_of(member, generator - 1);
        if (earlier != gr_default_of(member, generator))
            gr_buffer_printf(&text, " Before generator %u, the default is `%s`.", generator, earlier);
    }
    gr_buffer_append(&text, "", 1);
    schema->json.text->failed |= text.failed;
    gr_json_string(&schema->json, "description", text.failed ? NULL : (const char *)text.data);
    gr_buffer_free(&text);
}

static void describe_property(gr_schema *schema, gr_member member, const gr_record *variant) {
    gr_json_object(&schema->json, member.key->name);
    write_description(schema, member);
    if (member.key->type == &gr_tag_type && variant)
        gr_json_string(&schema->json, "const", variant->name);
    else
        member.key->type->describe(schema, member.key);
    const char *newest = gr_default_of(member, GROTTO_GENERATOR);
    if (newest)
        gr_json_raw(&schema->json, "default", newest, strlen(newest));
    gr_json_end(&schema->json);
}

static void describe_required(gr_json *json, const gr_members *members) {
    bool any = false;
    for (const gr_member *member = members->items; member < members->items + members->count; member++) {
        if (!member->key->required)
            continue;
        if (!any)
            gr_json_list(json, "required");
        any = true;
        gr_json_string(json, NULL, member->key->name);
    }
    if (any)
        gr_json_end(json);
}

static void describe_object(gr_schema *schema, const gr_record *record, const gr_record *variant) {
    gr_members members;
    gr_list_members(record, variant, &members);
    gr_json_string(&schema->json, "type", "object");
    gr_json_bool(&schema->json, "additionalProperties", false);
    gr_json_object(&schema->json, "properties");
    for (size_t i = 0; i < members.count; i++)
        describe_property(schema, members.items[i], variant);
    gr_json_end(&schema->json);
    describe_required(&schema->json, &members);
}

static void describe_record(gr_schema *schema, const gr_record *record) {
    if (!record->variants) {
        describe_object(schema, record, NULL);
        return;
    }
    gr_json_list(&schema->json, "oneOf");
    for (const gr_record *const *variant = record->variants; *variant; variant++) {
        gr_json_object(&schema->json, NULL);
        gr_json_string(&schema->json, "title", (*variant)->name);
        describe_object(schema, record, *variant);
        gr_json_end(&schema->json);
    }
    gr_json_end(&schema->json);
}

static int append_text(const char *text, size_t size, void *buffer) {
    gr_buffer_append(buffer, text, size);
    return 0;
}

static grotto_status indent(const gr_buffer *compact, grotto_bytes *json, grotto_error *error) {
    gr_buffer indented = {0};
    json_t *document = compact->failed ? NULL : json_loadb((const char *)compact->data, compact->size, 0, NULL);
    if (!document || json_dump_callback(document, append_text, &indented, JSON_INDENT(2) | JSON_REAL_PRECISION(15)))
        indented.failed = true;
    json_decref(document);
    gr_buffer_text(&indented, "\n");
    return gr_buffer_finish(&indented, json, error);
}

grotto_status grotto_spec_schema(grotto_bytes *json, grotto_error *error) {
    gr_buffer text = {0};
    gr_schema schema = {.json = {.text = &text}};
    gr_json_object(&schema.json, NULL);
    gr_json_string(&schema.json, "$schema", "https://json-schema.org/draft/2020-12/schema");
    gr_json_string(&schema.json, "title", "Grotto spec");
    gr_json_string(
        &schema.json, "description",
        "A cave. Lengths are metres, angles are degrees and +Y is up. This is the canonical spelling; Grotto "
        "also reads keys and keywords in any letter case, and null as absent.");
    describe_record(&schema, &gr_spec_record);
    gr_json_object(&schema.json, "$defs");
    for (size_t i = 0; referred_record(&schema, i); i++) {
        gr_json_object(&schema.json, referred_record(&schema, i)->name);
        describe_record(&schema, referred_record(&schema, i));
        gr_json_end(&schema.json);
    }
    gr_json_end(&schema.json);
    gr_json_end(&schema.json);
    text.failed |= schema.records.failed;
    const grotto_status status = indent(&text, json, error);
    gr_buffer_free(&text);
    gr_buffer_free(&schema.records);
    return status;
}
