#include "spec/schema.h"

#include "base/error.h"
#include "base/number.h"
#include "base/quote.h"
#include "spec/keys/keys.h"

#include <string.h>

void gr_describe_key(gr_schema *schema, const gr_key *key) {
    if (key->type->describe)
        key->type->describe(schema, key);
    else
        gr_buffer_text(&schema->text, key->type->schema);
}

void gr_describe_range(gr_schema *schema, const char *type, const gr_key *key) {
    gr_buffer_printf(&schema->text, "\"type\":\"%s\"", type);
    if (key->min < key->max)
        gr_buffer_printf(&schema->text, ",\"minimum\":%s,\"maximum\":%s", gr_number(key->min).text,
                         gr_number(key->max).text);
}

void gr_describe_words(gr_schema *schema, const char *const *words) {
    gr_buffer_text(&schema->text, "\"enum\":[");
    for (size_t i = 0; words[i]; i++)
        gr_buffer_printf(&schema->text, "%s\"%s\"", i ? "," : "", words[i]);
    gr_buffer_text(&schema->text, "]");
}

// NULL past the last.
static const gr_record *referred_record(const gr_schema *schema, size_t index) {
    return index < schema->records.size / sizeof(void *) ? ((const gr_record **)schema->records.data)[index] : NULL;
}

void gr_describe_reference(gr_schema *schema, const gr_record *record) {
    gr_buffer_printf(&schema->text, "\"$ref\":\"#/$defs/%s\"", record->name);
    for (size_t i = 0; referred_record(schema, i); i++)
        if (referred_record(schema, i) == record)
            return;
    gr_buffer_append(&schema->records, &record, sizeof(void *));
}

static void describe_property(gr_schema *schema, const gr_key *key, const gr_record *variant) {
    gr_buffer_printf(&schema->text, "\"%s\":{\"description\":", key->name);
    gr_buffer_json_string(&schema->text, key->about);
    gr_buffer_text(&schema->text, ",");
    if (key->type == &gr_tag_type && variant)
        gr_buffer_printf(&schema->text, "\"const\":\"%s\"", variant->name);
    else
        gr_describe_key(schema, key);
    if (key->fallback)
        gr_buffer_printf(&schema->text, ",\"default\":%s", key->fallback);
    gr_buffer_text(&schema->text, "}");
}

static void describe_object(gr_schema *schema, const gr_record *record, const gr_record *variant) {
    const gr_key *tables[] = {record->keys, variant ? variant->keys : NULL, NULL};
    gr_buffer_text(&schema->text, "\"type\":\"object\",\"additionalProperties\":false,\"properties\":{");
    for (const gr_key **table = tables; *table; table++)
        for (const gr_key *key = *table; key->name; key++) {
            gr_buffer_text(&schema->text, key == record->keys ? "" : ",");
            describe_property(schema, key, variant);
        }
    gr_buffer_text(&schema->text, "}");
    size_t required = 0;
    for (const gr_key **table = tables; *table; table++)
        for (const gr_key *key = *table; key->name; key++)
            if (key->required)
                gr_buffer_printf(&schema->text, "%s\"%s\"", required++ ? "," : ",\"required\":[", key->name);
    gr_buffer_text(&schema->text, required ? "]" : "");
}

static void describe_record(gr_schema *schema, const gr_record *record) {
    if (!record->variants) {
        describe_object(schema, record, NULL);
        return;
    }
    gr_buffer_text(&schema->text, "\"oneOf\":[");
    for (size_t i = 0; record->variants[i]; i++) {
        gr_buffer_printf(&schema->text, "%s{\"title\":\"%s\",", i ? "," : "", record->variants[i]->name);
        describe_object(schema, record, record->variants[i]);
        gr_buffer_text(&schema->text, "}");
    }
    gr_buffer_text(&schema->text, "]");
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
    gr_schema schema = {0};
    gr_buffer_text(
        &schema.text,
        "{\"$schema\":\"https://json-schema.org/draft/2020-12/schema\",\"title\":\"Grotto spec\","
        "\"description\":\"A cave. Lengths are metres, angles are degrees and +Y is up. This is the "
        "canonical spelling; Grotto also reads keys and keywords in any letter case, and null as absent.\",");
    describe_record(&schema, &gr_spec_record);
    gr_buffer_text(&schema.text, ",\"$defs\":{");
    for (size_t i = 0; referred_record(&schema, i); i++) {
        const gr_record *record = referred_record(&schema, i);
        gr_buffer_printf(&schema.text, "%s\"%s\":{", i ? "," : "", record->name);
        describe_record(&schema, record);
        gr_buffer_text(&schema.text, "}");
    }
    gr_buffer_text(&schema.text, "}}");
    schema.text.failed |= schema.records.failed;
    const grotto_status status = indent(&schema.text, json, error);
    gr_buffer_free(&schema.text);
    gr_buffer_free(&schema.records);
    return status;
}
