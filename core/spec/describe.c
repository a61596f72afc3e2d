// The pieces of JSON Schema from which the types describe themselves.
#include "spec/schema.h"

void gr_describe_string(gr_schema *schema, const gr_key *key) {
    (void)key;
    gr_json_string(&schema->json, "type", "string");
}

void gr_describe_range(gr_schema *schema, const char *type, const gr_key *key) {
    gr_json_string(&schema->json, "type", type);
    if (key->min < key->max) {
        gr_json_number(&schema->json, "minimum", key->min);
        gr_json_number(&schema->json, "maximum", key->max);
    }
}

void gr_describe_integer(gr_schema *schema, const gr_key *key) {
    gr_describe_range(schema, "integer", key);
}

static void describe_within(gr_schema *schema, const char *name, const gr_key *key, gr_describer *describe) {
    gr_json_object(&schema->json, name);
    describe(schema, key);
    gr_json_end(&schema->json);
}

void gr_describe_tuple(gr_schema *schema, const gr_key *key, int count, gr_describer *item) {
    gr_json_string(&schema->json, "type", "array");
    gr_json_integer(&schema->json, "minItems", count);
    gr_json_integer(&schema->json, "maxItems", count);
    describe_within(schema, "items", key, item);
}

void gr_describe_either(gr_schema *schema, const gr_key *key, gr_describer *first, gr_describer *second) {
    gr_json_list(&schema->json, "anyOf");
    describe_within(schema, NULL, key, first);
    describe_within(schema, NULL, key, second);
    gr_json_end(&schema->json);
}

void gr_describe_word_or(gr_schema *schema, const gr_key *key, const char *const *words, gr_describer *other) {
    gr_key with_words = *key;
    with_words.words = words;
    gr_describe_either(schema, &with_words, gr_keyword_type.describe, other);
}
