#include "reading.h"
#include "spec/types/members.h"

static void expect_id(const char *text, const char *id) {
    grotto_spec *spec = read_spec(text);
    cr_expect_str_eq(grotto_spec_id(spec), id, "%s", text);
    grotto_spec_free(spec);
}

Test(generators, the_newest_is_the_default_and_each_has_its_own_defaults) {
    grotto_spec *old = read_spec("{'generator': 1}"), *newest = read_spec("{}");
    cr_expect(grotto_spec_generator(old) == 1 && !old->values.water.enabled);
    cr_expect_eq(grotto_spec_generator(newest), GROTTO_GENERATOR);
    cr_expect(newest->values.water.enabled && newest->values.water.pools == 1 && !newest->values.water.table);
    grotto_spec_free(old);
    grotto_spec_free(newest);
}

// Each is the start of the SHA-256 of the text above it.
Test(generators, an_id_leaves_out_its_own_generators_defaults) {
    // {"generator":1}
    expect_id("{'generator': 1, 'water': false}", "654abff2449840c0b689f2dbd29d3a98");
    // {"generator":1,"water":{"table":false}}
    expect_id("{'generator': 1, 'water': {'table': false}}", "f6222c1d1313aafa08d6fd08afd7bd79");
    // {"generator":2}
    expect_id("{'generator': 2, 'water': {'table': false}}", "184eb151579127f5d2eb1f08f38c5048");
    // {"generator":2,"water":false}
    expect_id("{'water': false, 'generator': 2.0}", "29909280dc2d8ea278e2df25d7f6a82b");
}

Test(generators, a_wrong_one_is_told_which_there_are) {
    expect_refusal("{'generator': 0}", GROTTO_INVALID, "/generator", "must be 1 or 2, not 0.");
    expect_refusal("{'generator': 1.5}", GROTTO_INVALID, "/generator", "must be 1 or 2, not 1.5.");
    expect_refusal("{'generator': '1'}", GROTTO_INVALID, "/generator", "must be 1 or 2, not text.");
}

// The release took a fraction in {"x": ...} and stored it as a list, where it refused one.
Test(generators, a_stored_spec_with_a_fractional_stride_opens) {
    expect_id(
        "{'generator': 1, 'grammar': {'stride': {'x': 1.5, 'y': 1, 'z': 1}, 'rules': [{'match': '*', 'write': '*'}]}}",
        "4747ab0c5549bff18409b10171160c23");
}

// The schema of the object that has this record's or variant's keys, or NULL.
static json_t *find_record(json_t *schema, const char *name) {
    if (strcmp(name, "spec") == 0)
        return schema;
    const char *defined = NULL;
    json_t *definition = NULL, *variant = NULL;
    json_object_foreach(json_object_get(schema, "$defs"), defined, definition) {
        size_t i = 0;
        json_array_foreach(json_object_get(definition, "oneOf"), i, variant) {
            if (strcmp(defined, name) == 0 || strcmp(json_string_value(json_object_get(variant, "title")), name) == 0)
                return variant;
        }
        if (strcmp(defined, name) == 0)
            return definition;
    }
    return NULL;
}

// A misspelt name would change nothing, in silence. And an upgrade can keep an old default only if it can write it.
Test(generators, change_only_defaults_that_exist) {
    grotto_bytes text;
    cr_assert_eq(grotto_spec_schema(&text, NULL), GROTTO_OK);
    json_t *schema = json_loadb((const char *)text.data, text.size, 0, NULL);
    for (uint32_t number = 1; number <= GROTTO_GENERATOR; number++)
        for (const gr_default *row = gr_generator_of(number)->defaults; row->key; row++) {
            json_t *key = json_object_get(json_object_get(find_record(schema, row->record), "properties"), row->key);
            cr_expect(json_object_get(key, "default"), "%s has no key %s with a fallback", row->record, row->key);
        }
    json_decref(schema);
    grotto_bytes_free(&text);
}

typedef struct sample {
    double old, added[3];
} sample;

static const gr_key sample_keys[] = {
    {GR_KEY("old", number, sample, old), .fallback = "0"},
    {GR_KEY("added", triple, sample, added), .fallback = "[0,0,0]", .since = 2},
    {0},
};

static void expect_written(uint32_t generator, sample value, const char *text) {
    gr_writer writer = {.generator = generator, .depth = 1};
    gr_write_record(&writer, &(gr_record){.name = "sample", .keys = sample_keys}, &value);
    char *written = as_string((grotto_bytes){writer.text.data, writer.text.size}), *expected = requote(text);
    cr_expect_str_eq(written, expected);
    free(written);
    free(expected);
}

Test(generators, a_later_key_is_written_for_an_earlier_generator_only_when_it_is_used) {
    expect_written(1, (sample){0}, "{'old': 0}");
    expect_written(1, (sample){.added = {0, 2, 0}}, "{'old': 0, 'added': [0, 2, 0]}");
    expect_written(2, (sample){0}, "{'old': 0, 'added': [0, 0, 0]}");
}

// Stored caves' ids are hashes of this text. If a new key of edits shows here, its row lacks `.since`.
Test(generators, the_canonical_text_of_edits_is_frozen) {
    char *given = requote("{'edits': [{'shape': 'sphere', 'center': [1, -2.5, 3e7], 'radius': 0.1},"
                          "{'op': 'fill', 'shape': 'capsule', 'from': [0, 0, 0], 'to': [1, 2, 3], 'radius': 2},"
                          "{'shape': 'box', 'center': [0, 0, 0], 'size': [1, 2, 3]}]}");
    char *frozen =
        requote("{\n  'edits': [\n"
                "    {'shape': 'sphere', 'op': 'dig', 'center': [1, -2.5, 30000000], 'radius': 0.1},\n"
                "    {'shape': 'capsule', 'op': 'fill', 'from': [0, 0, 0], 'to': [1, 2, 3], 'radius': 2},\n"
                "    {'shape': 'box', 'op': 'dig', 'center': [0, 0, 0], 'size': [1, 2, 3], 'rotation': [0, 0, 0]}\n"
                "  ]\n}\n");
    grotto_edits edits;
    grotto_bytes json;
    cr_assert_eq(grotto_edits_read(given, strlen(given), &edits, NULL), GROTTO_OK);
    cr_assert_eq(grotto_edits_write(edits, &json, NULL), GROTTO_OK);
    char *written = as_string(json);
    cr_expect_str_eq(written, frozen);
    grotto_edits_free(&edits);
    free(given);
    free(frozen);
    free(written);
}
